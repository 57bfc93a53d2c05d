#include "core/papers/granger_page_stam/served_suite.h"

#include <memory>
#include <string>

#include "core/base/encoding.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"

namespace pairingd::core::gps {
ServedSuite::ServedSuite(int m, bool avx512)
    : name_("ss3-" + std::to_string(m)),
      suite_(FindSuite(name_)->Create(avx512 ? Kernel::kAvx512
                                             : Kernel::kPortable)) {}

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
