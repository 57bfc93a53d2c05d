// BLS12-377, as gnark-crypto and arkworks have it.

#ifndef PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_377_H_
#define PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_377_H_

#include "core/curve/format/standard_formats.h"
#include "core/suite/parameters/block.h"

namespace pairingd::core {

struct Bls12377Params {
  static constexpr SuiteDescription kDescription = {
      .name = "bls12-377",
      .description = "BLS12-377 with the optimal ate pairing; about 126 bits",
      .security = Security::kRecommended,
      .known_answer = "278d959651408a2f48ff134309d92024"};

  // The seed.
  static constexpr BigUint kX = 0x8508c00000000001;
  static constexpr BigUint kPrime = BigUint::FromHex(
      "01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800"
      "170b5d44300000008508c00000000001");

  // u^2 = -5 and xi = u.
  static constexpr int kBeta = -5;
  static constexpr int kXi = 0;
  // The curve is y^2 = x^3 + 1, and its twist y^2 = x^3 + 1 / xi.
  static constexpr int kB = 1;
  static constexpr bool kMTypeTwist = false;

  using Format = ZcashAndArkworksFormat;
  static constexpr std::string_view kG1 =
      "a08848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5c"
      "d5481512ffcd394eeab9b16eb21be9ef";
  static constexpr std::string_view kG2 =
      "a0ea6040e700403170dc5a51b1b140d5532777ee6651cecbe7223ece0799c9de"
      "5cf89984bff76fe6b26bfefa6ea16afe018480be71c785fec89630a2a3841d01"
      "c565f071203e50317ea501f557db6b9b71889f52bb53540274e3e48f7c005196";
  static constexpr std::array kEncodings = {Encoding::kT6, Encoding::kFull,
                                            Encoding::kT2, Encoding::kGnark,
                                            Encoding::kArkworks};

  // The isogenies of gnark-crypto's maps, as Sswu takes them.
  struct G1Isogeny {
    static constexpr int kDegree = 2;
    static constexpr Fp2Constant kA = {BigUint::FromHex(
        "01ae3a4617c510ea34b3c4687866d1616212919cefb9b37e860f40fde03873fc"
        "0a0bf847bffffff8b9857ffffffffff2")};
    static constexpr Fp2Constant kB = {22};
    static constexpr Fp2Constant kZ = {5};
    static constexpr std::array<Fp2Constant, 1> kKernel = {{
        {BigUint::FromHex(
            "000000000000000013675e0bba29edd8c3355efa68b295578bda268f2e1bd800"
            "8a442f99200000010a11800000000004")},
    }};
    static constexpr Fp2Constant kScale = {2};
  };

  struct G2Isogeny {
    static constexpr int kDegree = 23;
    static constexpr Fp2Constant kA = {
        BigUint::FromHex(
            "0152964189f4c623685ae0423eb10294ce6458c064f093208504005b37d04d5d"
            "336dc9d66a97093f84d62e778f8c82be"),
        BigUint::FromHex(
            "00735c455387ab435839e5a5dbc1a30510070300f4becac797642fe56985064e"
            "95f7d6521a1a6e71004047f835c1f957")};
    static constexpr Fp2Constant kB = {
        BigUint::FromHex(
            "019e38372e0d4bf401d2fa5f2261e1e3fc95d51a3857fc23b1385d51ea9c973a"
            "89c22148a93dff96447700bf1c3aebac"),
        BigUint::FromHex(
            "0001579ddb5c1c595b7c08c3a3cef5626143c25757c6b67d0a2677b22fc0c890"
            "d8b2b1a17895d047a98c49047069f725")};
    static constexpr Fp2Constant kZ = {12, 1};
    static constexpr std::array<Fp2Constant, 11> kKernel = {{
        {BigUint::FromHex(
             "00dadc65db8f60cc8de2ed254c8da13bff2ee1b3e76ac7a5618bd0f75a60b28b"
             "180c032968640cdcf7af1a72f9c4ce19"),
         BigUint::FromHex(
             "0166b4174e36d626c0120935fa5290ec52014359ffe937e94d03258966671365"
             "03c6bbfa7578da947c0074ce7ae201b6")},
        {BigUint::FromHex(
             "000a7c516498c0056e0a07052dcd188e6f7c8413f5a64df03022b132ac2c02f7"
             "36ba46d9da6180da759b25bf55e3c47f"),
         BigUint::FromHex(
             "00f8b0c80c3e1ed7063689f43e3c08c377fd516cc83d71921bfef1615e035d62"
             "016adb1c65404f36f12740a638ed0633")},
        {BigUint::FromHex(
             "01483b20a7441c73c5cd1609fc54eb2df5b5ec706903e172760eba9d6935037d"
             "3818b952b48530277bb717239df994c0"),
         BigUint::FromHex(
             "00340049687ba2d961f65b6f9356bafbe1e7c23c2960fe7b8efe571c8b9c07a0"
             "ff5710703eed14e4b329eeb805c83fb1")},
        {BigUint::FromHex(
             "01576dd29bff335f0fe03e7d545c769316bb472024f7f95560d2c6cc183dbc77"
             "378fc274ba46545c40375e5edb8ba0ab"),
         BigUint::FromHex(
             "0189fb2b630c3ecc19112628480fb86ba7cecf21d526de8da9bf31cdfa72a12a"
             "744bb7d9aaaaa7594234155f35369892")},
        {BigUint::FromHex(
             "006b24c45c1b82502ce4dd813dba4681b92f4ec8a5e1ec92dde11ccc125f5fdf"
             "494c35335266294f080329e65b5eb93b"),
         BigUint::FromHex(
             "00012b9067c489e2e7101c96e4fb5173c30c118b5adbb7c39c96602174662f46"
             "3e8ff734f4ed9fefedd382e28c94bb9b")},
        {BigUint::FromHex(
             "003d434f3132edb97eaa1a2dd5ffb107e555a5f2e9decdc7ae2a12d27da7b22f"
             "3c8555b368103cb7999a23e4a66b1dc1"),
         BigUint::FromHex(
             "009d6b7c26b79f9eaf1024752869bda75325832b34b8670f82f5b602d23138b8"
             "6436e811b25d52935160a38f8f1b3d82")},
        {BigUint::FromHex(
             "006e3ff02e96b81db1a2afa123e20cf6e14f6f03c40b7e888e0a4e026346b910"
             "4d138a8f00bda538b6d9ddd89e1bf02d"),
         BigUint::FromHex(
             "0003919283c7b408c11aa4270ef9d2db54e3d346993f74b7dfcfef370790984c"
             "2f8d87f7b6366ab536a8dbf60df0c17e")},
        {BigUint::FromHex(
             "007f792b0212b6cf0fd82b8e112446205e597c1b7aa2fc7f12bbed6e1bdb8e98"
             "a426713b8dfcacc163720b6a92bc99bc"),
         BigUint::FromHex(
             "00699c245c990490f1c25eab4ace502bae8e7dc6c9270a2c01ed2ce58b386bd1"
             "8405ad609ea38b8fdb293d3129131e02")},
        {BigUint::FromHex(
             "014586cbdefd8e47e2eb94807cacf75f751c7e8bfdb287214133fa2595c69c05"
             "0664ef6443147454ac08198bcc30300e"),
         BigUint::FromHex(
             "00e41e40bca116eb99530b70a286796e2f98f32e7bc83f05fc1cc5098b4f460e"
             "373c070d6bde3b3da50c5f14b3cbf94e")},
        {BigUint::FromHex(
             "008062067aee0a928605c9d8d7ac260444a76f39c9c6778d0ae904e56cbdce1f"
             "5421bfd4cb2f517c8a4fbb7e618f8480"),
         BigUint::FromHex(
             "0098f19f02ccb8ead4389712e37db4bb99e47fe91d16c1a2b44b4f4116008092"
             "24dcab7bf564b838039f221d5bf0d78e")},
        {BigUint::FromHex(
             "005f714a29ef329c2c59d9be69dc2f3ca08bbe4a6f13d5bc0e5c7530cd0dcb34"
             "50586ee8098c5b34cde2c1028e11eec5"),
         BigUint::FromHex(
             "0193bc2c5776a2ac135ec5888ced5390a16be74f1523e84ed9f9cf33f2fa8e4e"
             "e0a9e56e27da8ef74da3568fd9026850")},
    }};
    static constexpr Fp2Constant kScale = {23};
  };
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_PARAMETERS_BLS12_377_H_
