// The curve of the PBC library's d159.param: y^2 = x^3 + kA x + kB, with 3 r
// points, from its seed u.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_MNT6_159_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_MNT6_159_H_

#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Mnt6159Params {
  static constexpr SuiteDescription kDescription = {
      .name = "mnt6-159",
      .description =
          "MNT curve over a 159-bit prime field with the Tate pairing",
      .security = Security::kBroken,
      .known_answer = "ff4e1bb986b9387700bb7ad733574aa9"};

  static constexpr BigUint kU = BigUint::FromHex("37d75c6348845c114fbb");
  static constexpr BigUint kPrime = 9 * kU * kU + 6 * kU + 2;
  static constexpr BigUint kOrder = 3 * kU * kU + 3 * kU + 1;
  static constexpr BigUint kA =
      BigUint::FromHex("65dfa826975b157456b945212232495cdfdb6414");
  static constexpr BigUint kB =
      BigUint::FromHex("5ab866d9182c02198991b78327d0b22844c045c2");
  static constexpr std::string_view kG1 =
      "03283e836bb98ba0bbf472d980a0cecbb0eadfe7e2";
  static constexpr std::string_view kG2 =
      "024dcf53f68035f72350a3ce1252700720b8e40efa5b36e69c9b5f23c6f93c40"
      "6905f113d4931c4ed75abc26763c2b28ea38734906f0fdaf39d68811ee";
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_MNT6_159_H_
