// Messages, identities and tags that could be meant in another way.

#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "client/cli/test_support.h"
#include "client/cli/typed_input_test.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"

namespace pairingd::test {
namespace {

using ::absl::BytesToHexString;
using ::absl::StrCat;
using ::nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST_F(TypedInputTest, TextThatHasAnotherFormNeedsLiteral) {
  Write("order.txt", "ship 12 crates");
  Write("seed", std::string(64, '1'));
  const struct {
    Words command;
    // What goes before the text, and before its hex.
    std::string text, hex;
  } places[] = {
      {{"convert"}, "--g1=hash:", "--g1=hash_hex:"},
      {{"convert", "--g1=hash:a"}, "--dst=", "--dst_hex="},
      {{"bls", "sign", "--secret_key=old/bls.bn254.secret"},
       "--message=",
       "--message_hex="},
      {{"bls", "keygen", "--seed=seed", "--out=-"},
       "--key_info=",
       "--key_info_hex="},
      {{"ibe", "extract", "--master_key=old/bf-g2.bn254.master", "--out=-"},
       "--identity=",
       "--identity_hex="},
      {{"sm9", "extract", "--master_key=old/sm9.sign.master.pem", "--out=-"},
       "--identity=",
       "--identity_hex="},
  };
  for (const auto& [command, text_option, hex_option] : places) {
    for (const std::string text : {"0xC0ffee", "@order.txt", "-", "a\\0"}) {
      const Words words = command + Words{text_option + text};
      EXPECT_THAT(Refusal(words),
                  AllOf(HasSubstr("--literal"), Not(HasSubstr("C0ffee"))));
      EXPECT_EQ(Output(words + Words{"--literal"}),
                Output(command + Words{hex_option + BytesToHexString(text)}));
    }
  }
  EXPECT_THAT(Refusal({"sm9", "sign", "--private_key=old/sm9.sign.alice.pem",
                       "--message=-"}),
              HasSubstr("--message_file"));
  for (const std::string text : {"", "c0ffee", "0xygen", "@alice", "-1"}) {
    EXPECT_EQ(Output({"convert", "--g1=hash:" + text}),
              Output({"convert", "--g1=hash_hex:" + BytesToHexString(text)}));
  }
}

TEST_F(TypedInputTest, ALineOfABatchHasItsOwnTextAndTag) {
  Write("order.txt", "");
  for (const std::string text : {"0x2a", "@order.txt", "@/absent"}) {
    json line = {{"op", "convert"}, {"g1", "hash:" + text}};
    const std::string point =
        Output({"convert", "--g1=hash_hex:" + BytesToHexString(text)});
    EXPECT_THAT(Line(line), HasSubstr("or literal"));
    EXPECT_EQ(Line(line, {"--literal"}), point);
    line["literal"] = true;
    EXPECT_EQ(Line(line), point);
  }
  const std::string point = Output({"convert", "--g1=hash:@alice", "--dst=A"});
  EXPECT_EQ(Line({{"op", "convert"}, {"g1", "hash:@alice"}, {"dst_hex", "41"}},
                 {"--dst=B"}),
            point);
  EXPECT_THAT(Refusal({"convert", "--g1=hash:a", "--dst=A", "--dst_hex=41"}),
              StartsWith("--dst_hex: cannot go with --dst"));
}

TEST_F(TypedInputTest, ATagThatNamesKeccakNeedsAHash) {
  const Words convert = {"convert", "--g1=hash:a", "--dst=XMD:KECCAK-256"};
  EXPECT_THAT(Refusal(convert + Words{"--literal"}), StartsWith("--hash: "));
  EXPECT_THAT(Refusal(convert + Words{"--hash=keccak256"}),
              StartsWith("--hash: "));
  EXPECT_NE(Output(convert + Words{"--suite=bn254", "--hash=SHA-256"}),
            Output(convert + Words{"--suite=bn254", "--hash=Keccak-256"}));
}

TEST_F(TypedInputTest, NoticesKeccakInATagHoweverItIsSpelt) {
  for (const std::string name : {"KECCAK-256", "Keccak256", "KECCAK_256"}) {
    EXPECT_THAT(Line({{"op", "convert"},
                      {"suite", "bn254"},
                      {"g1", "hash:a"},
                      {"dst", StrCat("BN254G1_XMD:", name, "_SVDW_RO_")}}),
                HasSubstr("the tag names KECCAK-256"));
  }
}

}  // namespace
}  // namespace pairingd::test
