// y^2 = x^3 - 3 x, with parameter set 1 of RFC 6509, appendix A.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_SAKKE_1024_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_SAKKE_1024_H_

#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Sakke1024Params {
  static constexpr SuiteDescription kDescription = {
      .name = "sakke-1024",
      .description =
          "The supersingular curve of RFC 6509 with the Tate pairing; at most "
          "112 "
          "bits",
      .security = Security::kLegacy,
      .known_answer = "30233ef5440b0c9bcc89ce59857fd628"};

  static constexpr BigUint kPrime = BigUint::FromHex(
      "997abb1f0a563fda65c61198dad0657a416c0ce19cb48261be9ae358b3e01a2e"
      "f40aab27e2fc0f1b228730d531a59cb0e791b39ff7c88a19356d27f4a666a6d0"
      "e26c6487326b4cd4512ac5cd65681ce1b6aff4a831852a82a7cf3c521c3c09aa"
      "9f94d6af56971f1ffce3e82389857db080c5df10ac7ace87666d807afea85feb");
  static constexpr BigUint kOrder = (kPrime + 1) >> 2;
  static constexpr int kA = -3;
  static constexpr std::string_view kGenerator =
      "0353fc09ee332c29ad0a7990053ed9b52a2b1a2fd60aec69c698b2f204b6ff7c"
      "bfb5edb6c0f6ce2308ab10db9030b09e1043d5f22cdb9dfa55718bd9e7406ce8"
      "909760af765dd5bccb337c86548b72f2e1a702c3397a60de74a7c1514dba6691"
      "0dd5cfb4cc80728d87ee9163a5b63f73ec80ec46c4967e0979880dc8abeae638"
      "95";
  static constexpr std::array kEncodings = {Encoding::kT2, Encoding::kFull,
                                            Encoding::kRfc6508};
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_SAKKE_1024_H_
