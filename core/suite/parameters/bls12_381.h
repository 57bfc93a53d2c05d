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
  // `kKernel` holds the x-coordinates of the isogeny's kernel, which are the
  // distinct roots of x_den in the RFC's appendix E.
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
            "010ef325dd1e98bdf0d97a4c6b7f968ed7f31f2fbff088acb39d5319cfc261ea"
            "18773405f325612742f0c5d90634bcf4")},
        {BigUint::FromHex(
            "0d7f2d0d03ae035321eed4c1479d13251abf0e9a96479623eb5380b575e31985"
            "1fb5e5a8b43b9c1a46880f54bf2b2f7c")},
        {BigUint::FromHex(
            "105249b4cac630ce5aa18e6c1189a18c82019b4e12e491fbac012c259ca3a67f"
            "638560b8bb416af02a4724385ed0fc8e")},
        {BigUint::FromHex(
            "140d41735b10ce710727cd9356905701a2b866b803baa468948b7f423ddcc560"
            "c9a8f1cd5f8ed4297c37464fb8bfe4a7")},
        {BigUint::FromHex(
            "1665a9c648e78314490a94f654d9b1039ab85847223bfaed9aa54f0f07736d12"
            "2d1ceca1ac0e9123e753fde16e97c3d7")},
    }};
    static constexpr Fp2Constant kScale = {11};
  };

  struct G2Isogeny {
    static constexpr int kDegree = 3;
    static constexpr Fp2Constant kA = {0, 240};
    static constexpr Fp2Constant kB = {1012, 1012};
    static constexpr Fp2Constant kZ = {-BigUint(2), -BigUint(1)};
    static constexpr std::array<Fp2Constant, 1> kKernel = {{{-BigUint(6), 6}}};
    static constexpr Fp2Constant kScale = {-BigUint(3)};
  };
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_381_H_
