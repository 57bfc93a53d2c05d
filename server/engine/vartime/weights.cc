#include "server/engine/vartime/weights.h"

#include <openssl/rand.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/suite/suite.h"

namespace pairingd::server {
namespace {

using core::BigUint;
using core::PublicScalar;

constexpr int kSecurityBits = 128;
constexpr int kWeightBits = 132;

PublicScalar Residue(const core::Order& order, const BigUint& residue) {
  core::Scalar scalar;
  std::copy_n(residue.data(), order.words(), scalar.words.begin());
  return PublicScalar::Declassify(order, scalar);
}

}  // namespace

Weights::Weights(const core::Suite& suite) : order_(suite.order()) {
  const core::Splitter& splitter = suite.g1().splitter();
  const bool wide = order_.value().BitLength() > kWeightBits;
  max_tests_ = wide ? 1 << (kWeightBits - kSecurityBits) : 1;
  const int short_bits = (kWeightBits - 1) / splitter.parts() + 1;
  const bool in_parts = wide && splitter.Separates(short_bits);
  part_bits_ =
      in_parts ? short_bits : std::min(kWeightBits, order_.value().BitLength());
  const int parts = in_parts ? splitter.parts() : 1;
  for (int i = 0; i < parts; ++i) {
    std::vector<BigUint> unit(parts);
    unit[i] = 1;
    units_.push_back(Residue(order_, splitter.Join(unit)));
  }
  const BigUint half = BigUint(1) << (part_bits_ - 1);
  offset_ = Residue(order_, splitter.Join(std::vector(parts, -half)));
}

std::vector<PublicScalar> Weights::Draw(size_t count) const {
  const size_t bytes = (part_bits_ + 7) / 8;
  std::string pool;
  // Draws again until the part is below r, which only a small r makes it do.
  const auto draw_part = [&] {
    core::Scalar part;
    for (bool valid = false; !valid; pool.resize(pool.size() - bytes)) {
      if (pool.empty()) {
        pool.resize(count * units_.size() * bytes);
        ABSL_CHECK(RAND_bytes(reinterpret_cast<unsigned char*>(pool.data()),
                              pool.size()) == 1);
      }
      char* const top = &pool[pool.size() - bytes];
      *top &= static_cast<char>(0xff >> (8 * bytes - part_bits_));
      valid = order_.Parse({top, bytes}, /*allow_unreduced=*/false, &part) ==
              core::Verdict::kOk;
    }
    return PublicScalar::Declassify(order_, part);
  };
  std::vector<PublicScalar> weights(count, offset_);
  for (PublicScalar& weight : weights) {
    for (const PublicScalar& unit : units_) {
      weight = PublicScalar::MultiplyAdd(order_, draw_part(), unit, weight);
    }
  }
  return weights;
}

}  // namespace pairingd::server
