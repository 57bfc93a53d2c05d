// The curve over F_3^509 of Ahmadi, Hankerson and Menezes.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SS3_509_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SS3_509_H_

#include "core/suite/parameters/ss3.h"

namespace pairingd::core {

template <>
struct Ss3Params<509> {
  static constexpr SuiteDescription kDescription = {
      .name = "ss3-509",
      .description = "Supersingular curve over F_3^509 with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "7e212f5874c9b8a41522b57cf6febdba"};

  using Modulus = TernaryPentanomial509;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = 7;
  static constexpr std::string_view kGenerator =
      "0344956630a98928c7692a5f05756c766d345d5a94d97895de884f485db560a1"
      "c6395364169d5f740c844bd47fc33ce8e9308ed8c7978b83576223ae7496b14b"
      "3fb39d49c74069aa50a2777027ea713c64e2748b0c387528253a688ad2542755"
      "788a2f6785e36a";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SS3_509_H_
