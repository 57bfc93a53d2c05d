// Cesena's trace-zero variety over F_2^103.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_TZ2_103_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_TZ2_103_H_

#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Tz2103Params {
  static constexpr SuiteDescription kDescription = {
      .name = "tz2-103",
      .description = "Trace-zero variety over F_2^103 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "3163f21e08c18a6aea72baf158dcf4ae"};

  // The field is F_2[t] / (t^m + t^j + 1).
  static constexpr int kM = 103;
  static constexpr int kJ = 9;
  // The group is the kernel of A + Bσ, and kCofactor is its index in the
  // variety.
  static constexpr BigUint kA = BigUint::FromHex("ea556c6d55a162cfcfdc15f8");
  static constexpr BigUint kB = -BigUint::FromHex("2aca97238c4c5b8137c40403");
  static constexpr BigUint kCofactor = 13 * 1237;
  static constexpr std::string_view kGenerator =
      "0a291045a22521af2c93e0847cbe1c0fa91a4ae32d5377611ab46a";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_TZ2_103_H_
