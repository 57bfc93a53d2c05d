// BLS12-381, in the formats of ZCash and EIP-2537.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_381_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_381_H_

#include "core/curve/format/standard_formats.h"
#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Bls12381Params {
  static constexpr SuiteDescription kDescription = {
      .name = "bls12-381",
      .description = "BLS12-381 with the optimal ate pairing; about 126 bits",
      .security = Security::kRecommended,
      .known_answer = "ada484cf0e8b76b05682dde9bd054623"};

  // The seed.
  static constexpr BigUint kX = -BigUint(0xd201000000010000);
  static constexpr BigUint kPrime = BigUint::FromHex(
      "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f624"
      "1eabfffeb153ffffb9feffffffffaaab");

  // u^2 = -1 and xi = 1 + u.
  static constexpr int kBeta = -1;
  static constexpr int kXi = 1;
  // The curve is y^2 = x^3 + 4, and its twist y^2 = x^3 + 4 xi.
  static constexpr int kB = 4;
  static constexpr bool kMTypeTwist = true;

  using Format = ZcashFormat;
  static constexpr std::string_view kG1 =
      "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac58"
      "6c55e83ff97a1aeffb3af00adb22c6bb";
  static constexpr std::string_view kG2 =
      "93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049"
      "334cf11213945d57e5ac7d055d042b7e024aa2b2f08f0a91260805272dc51051"
      "c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8";
  static constexpr std::array kEncodings = {
      Encoding::kT6,    Encoding::kFull, Encoding::kT2,
      Encoding::kGnark, Encoding::kBlst, Encoding::kArkworks};

  // The isogenies of RFC 9380's maps (section 8.8), as Sswu takes them.
  // `kKernel` is the square root of x_den in the RFC's appendix E.
  struct G1Isogeny {
    static constexpr int kDegree = 11;
    static constexpr Fp2Constant kA = {BigUint::FromHex(
        "00144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac"
        "98936f8da0e0f97f5cf428082d584c1d")};
    static constexpr Fp2Constant kB = {BigUint::FromHex(
        "12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef5"
        "5a23215a316ceaa5d1cc48e98e172be0")};
    static constexpr Fp2Constant kZ = {11};
    static constexpr std::array<Fp2Constant, 5> kKernel = {{
        {BigUint::FromHex(
            "133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d5d1c3afb023a3409"
            "fcc0815fea66d8b02bbef9c8b5a66e07")},
        {BigUint::FromHex(
            "0264908af037bcede00d054cf5d4775e83eb6cf63c76b969f8ed174fb59fcff7"
            "8d201f46f6cfc4ed6552e59ce75177b0")},
        {BigUint::FromHex(
            "1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cfd606a5dae9f3c8e8"
            "1a4b3b69600129fabd307c69bf319d39")},
        {BigUint::FromHex(
            "094440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d58593de55ac237030"
            "42d609537eb3549aac234d896ca82944")},
        {BigUint::FromHex(
            "04afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81bbb6fa99cbc798e0a"
            "c98ba725a5bc328016b1c268b4766e85")},
    }};
    static constexpr Fp2Constant kScale = {11};
  };

  struct G2Isogeny {
    static constexpr int kDegree = 3;
    static constexpr Fp2Constant kA = {0, 240};
    static constexpr Fp2Constant kB = {1012, 1012};
    static constexpr Fp2Constant kZ = {-BigUint(2), -BigUint(1)};
    static constexpr std::array<Fp2Constant, 1> kKernel = {{{6, -BigUint(6)}}};
    static constexpr Fp2Constant kScale = {-BigUint(3)};
  };
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_381_H_
