#include "core/curve/hash/hash_input.h"

#include <blst.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

namespace {

constexpr size_t kSeedBytes = 32;
constexpr int kSecurityBits = 128;

const uint8_t* Bytes(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

// Divides a big-endian integer in place, and returns the remainder.
int DivideInPlace(std::string& number, int divisor) {
  int remainder = 0;
  for (char& byte : number) {
    remainder = remainder << 8 | static_cast<uint8_t>(byte);
    byte = static_cast<char>(remainder / divisor);
    remainder %= divisor;
  }
  return remainder;
}

// Writes the coefficient whose digits, in base p, are those of `sample`.
void SampleCoefficient(const FieldShape& field, std::string sample,
                       std::span<uint8_t> out) {
  if (field.characteristic > 3) {
    const BigUint residue = BigUint::FromBytes(sample) % field.characteristic;
    std::ranges::copy(residue.ToBytes(out.size()), out.begin());
    return;
  }
  const int p = field.characteristic.word(0);
  const int digits_in_byte = p == 2 ? 8 : 5;
  for (size_t i = 0; i < out.size(); ++i) {
    const int digits =
        std::min<int>(digits_in_byte, field.m - i * digits_in_byte);
    int radix = 1;
    for (int j = 0; j < digits; ++j) radix *= p;
    out[out.size() - 1 - i] = DivideInPlace(sample, radix);
  }
}

}  // namespace

std::string ExpandMessageXmd(const HashInput& input, size_t size) {
  std::string out(size, 0);
  blst_expand_message_xmd(reinterpret_cast<uint8_t*>(out.data()), size,
                          Bytes(input.message), input.message.size(),
                          Bytes(input.dst), input.dst.size());
  return out;
}

HashCandidates::HashCandidates(const FieldShape& field, const HashInput& input)
    : field_(&field),
      dst_(input.dst),
      seed_(ExpandMessageXmd(input, kSeedBytes)) {
  const int bits =
      (BigUint::Power(field.characteristic, field.m) - 1).BitLength();
  sample_bytes_ = (bits + kSecurityBits + 7) / 8;
}

void HashCandidates::NextVartime(PointBytes* point) {
  const std::string uniform =
      ExpandMessageXmd({seed_ + BigUint(counter_++).ToBytes(4), dst_},
                       field_->degree * sample_bytes_ + 1);
  const size_t size = field_->coefficient_bytes;
  for (int i = 0; i < field_->degree; ++i) {
    SampleCoefficient(*field_, uniform.substr(i * sample_bytes_, sample_bytes_),
                      std::span(point->x).subspan(i * size, size));
  }
  point->y.fill(0);
  point->compressed = true;
  point->sign = uniform.back() & 1;
}

}  // namespace pairingd::core
