// What a parameter block says of its suite, apart from the mathematics.

#ifndef PAIRINGD_CORE_SUITE_DESCRIPTION_H_
#define PAIRINGD_CORE_SUITE_DESCRIPTION_H_

#include <string_view>

namespace pairingd::core {

enum class Security { kBroken, kLegacy, kRecommended };

struct SuiteDescription {
  std::string_view name;
  std::string_view description;
  Security security;
  // For the self-test: the first half of the SHA-256 of e(g1, g2) in T2, in
  // hex. That value is the first `pair` in the suite's file in tests/vectors.
  std::string_view known_answer;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_DESCRIPTION_H_
