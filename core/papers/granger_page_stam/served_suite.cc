#include "core/papers/granger_page_stam/served_suite.h"

#include <memory>
#include <string>

#include "absl/log/absl_check.h"
#include "core/base/encoding.h"
#include "core/suite/ss3_factories.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"

namespace pairingd::core::gps {
namespace {

template <int kM, int... kOthers>
std::unique_ptr<Suite> Create(int m, bool avx512) {
  if constexpr (sizeof...(kOthers) > 0) {
    if (m != kM) return Create<kOthers...>(m, avx512);
  }
  ABSL_CHECK_EQ(m, kM);
  return avx512 ? CreateAvx512Ss3<kM>() : CreatePortableSs3<kM>();
}

}  // namespace

ServedSuite::ServedSuite(int m, bool avx512)
    : name_("ss3-" + std::to_string(m)),
      suite_(Create<79, 97, 163, 167, 193, 239, 313, 353>(m, avx512)) {}

std::string ServedSuite::Uncompressed(const std::string& p) const {
  const Group& g1 = suite_->g1();
  return EncodeAll(g1, DecodeAll(g1, {p}), Encoding::kUncompressed).front();
}

std::string ServedSuite::Pair(const std::string& p, const std::string& q,
                              Encoding encoding) const {
  const Group& g1 = suite_->g1();
  const auto values = PairAll(*suite_, DecodeAll(g1, {p}), DecodeAll(g1, {q}));
  return EncodeAll(suite_->gt(), values, encoding).front();
}

}  // namespace pairingd::core::gps
