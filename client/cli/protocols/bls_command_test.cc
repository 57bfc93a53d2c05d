// `pairingctl bls`.

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "client/cli/protocols/command_test.h"
#include "client/protocols/local/primitives.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/public_data.h"

namespace pairingd::cli {
namespace {

namespace fs = std::filesystem;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST_F(CommandTest, SignsAndAggregates) {
  for (const std::string name : {"a", "b"}) {
    Write(name + ".public", Run("bls keygen --out " + name));
    EXPECT_TRUE(IsPrivate(name));
    Write(name + ".m", Run("bls sign --message m --secret_key " + name));
    Write(name + ".proof", Run("bls prove --secret_key " + name));
  }
  // The standard's own form.
  EXPECT_THAT(Read("a.public"), MatchesRegex("[0-9a-f]{96}\n"));
  EXPECT_EQ(Run("bls public_key --secret_key a"), Read("a.public"));

  const std::string one = "bls verify --public_key a.public --signature a.m ";
  EXPECT_EQ(Run(one + "--message_hex 6d"), "true\n");
  EXPECT_EQ(Run(one + "--message_file - --json", "m"), "{\"valid\":true}\n");
  EXPECT_EQ(Run(one + "--message n"), "1 false\n" + NotVerified("--signature"));

  const std::string keys =
      " --public_key a.public --public_key b.public --proof a.proof --proof "
      "b.proof";
  const std::string both = "bls verify --signature - --message m" + keys;
  const std::string add = "bls aggregate --signature a.m --signature ";
  EXPECT_EQ(Run(both, Run(add + "b.m")), "true\n");
  EXPECT_EQ(Run(both, Read("a.m")), "1 false\n" + NotVerified("--signature"));
  EXPECT_EQ(Run(both + " --message n",
                Run(add + "-", Run("bls sign --secret_key b --message n"))),
            "true\n");
  Write("sum", Run("bls aggregate" + keys));
  EXPECT_EQ(Run("bls verify --public_key sum --message m --signature -",
                Run(add + "b.m")),
            "true\n");

  const std::string check = "bls verify_proof --proof a.proof --public_key ";
  EXPECT_EQ(Run(check + "a.public"), "true\n");
  EXPECT_EQ(Run(check + "b.public"),
            "1 false\n" + NotVerified("--proof", "POP"));
}

TEST_F(CommandTest, EachBlsSchemeHasItsRuleForAggregates) {
  for (const std::string scheme : {"pop", "basic", "aug"}) {
    for (const std::string group : {"g1", "g2"}) {
      const std::string folder = scheme + group;
      SCOPED_TRACE(folder);
      fs::create_directory(folder);
      fs::current_path(folder);
      const std::string choices =
          absl::StrCat(" --scheme ", scheme, " --signature_group ", group);
      for (const std::string name : {"a", "b"}) {
        Write(name + ".public",
              Run(absl::StrCat("bls keygen --out ", name, choices)));
      }
      // A key remembers the choices, and a bare one needs them again.
      EXPECT_EQ(Run("bls public_key --secret_key a"), Read("a.public"));
      Write("a.m", Run("bls sign --secret_key a --message m"));
      EXPECT_EQ(fs::file_size("a.m"), group == "g1" ? 97 : 193);
      EXPECT_EQ(Run("bls sign --secret_key - --message m" + choices,
                    Part(Read("a"), 4)),
                Read("a.m"));

      const auto with_b = [&](const std::string& message) {
        return Run("bls aggregate --signature a.m --signature -",
                   Run("bls sign --secret_key b --message " + message));
      };
      const std::string one =
          "bls verify --scheme " + scheme +
          " --public_key a.public --signature - --message m";
      const std::string both = one + " --public_key b.public" +
                               (scheme == "pop" ? " --proofs_checked" : "");
      EXPECT_EQ(Run(one, Read("a.m")), "true\n");
      EXPECT_THAT(Run(one, with_b("m")),
                  StartsWith("1 false\npairingctl: --signature: does not "
                             "verify under the scheme " +
                             scheme));
      EXPECT_EQ(Run(both + " --message n", with_b("n")), "true\n");
      EXPECT_EQ(Run(both + " --message m", with_b("m")),
                scheme == "basic"
                    ? Refused("message #2: is a repeated message, which the "
                              "scheme basic forbids")
                    : "true\n");
      EXPECT_THAT(
          Run(both, with_b("m")),
          StartsWith(scheme == "basic" ? "2 pairingctl: --scheme: basic forbids"
                                       : "true\n"));
      fs::current_path("..");
    }
  }
}

TEST_F(CommandTest, RefusesBlsChoicesThatDoNotFit) {
  const std::string key = " --secret_key old/bls.basic-g1.bls12-381.secret";
  EXPECT_EQ(
      Run("bls keygen --scheme basic --signature_group g1 --seed - --out -",
          std::string(64, '1')),
      Read("old/bls.basic-g1.bls12-381.secret"));
  Write("g2.public", Run("bls public_key" + key));
  Write("g1.signature", Run("bls sign --message m" + key));
  Write("g2.signature", Run("bls sign --message m --signature_group G2" + key));
  Write("long", std::string(3 << 20, 'm'));
  const std::string verify = "bls verify --public_key g2.public --signature ";
  std::string crowd = verify + "g1.signature --scheme aug --message_file long";
  for (int i = 0; i < 100; ++i) crowd += " --public_key g2.public";
  const std::string no_proofs = ", but only pop has proofs of possession";
  const std::string cases[][2] = {
      {"bls prove" + key, "--scheme: is basic" + no_proofs},
      {verify + "g1.signature --message m --proof g1.signature --scheme aug",
       "--scheme: is aug" + no_proofs},
      {"bls aggregate --scheme aug --public_key g2.public",
       "--scheme: is aug, but only pop has aggregate keys"},
      {verify + "g2.signature --message m",
       "--signature: has the form of a point of G2, but --public_key puts "
       "signatures in G1"},
      {verify + "g1.signature --message m --signature_group g2",
       "--public_key: has the form of a point of G2, but --signature_group "
       "puts keys in G1"},
      {"bls aggregate --signature g2.signature --signature g1.signature",
       "--signature #2: has the form of a point of G1, but --signature #1 puts "
       "signatures in G2"},
      {crowd, "the message, once for each --public_key, is over 256 MiB"}};
  for (const auto& [line, message] : cases) {
    EXPECT_EQ(Run(line), Refused(message));
  }
  EXPECT_THAT(Run("bls keygen --out key --scheme nul"),
              MatchesRegex("2 pairingctl: --scheme: .*pop, basic or aug.*"));
}

// A proof and the scheme aug sign the key's default form, whichever is given.
TEST_F(CommandTest, TakesUncompressedBlsPoints) {
  const struct {
    const char* suite;
    const char* signatures;
    const char* keys;
    const char* encoding;
  } cases[] = {{"bls12-381", "g2", "g1", "uncompressed"},
               {"bls12-381", "g1", "g2", "uncompressed"},
               {"bls12-381", "g1", "g2", "eip2537"},
               {"bls12-377", "g1", "g2", "uncompressed"},
               {"bn254", "g2", "g1", "uncompressed"},
               {"sm9", "g2", "g1", "uncompressed"},
               {"ss3-97", "g2", "g1", "uncompressed"}};
  for (const auto& c : cases) {
    SCOPED_TRACE(absl::StrCat(c.suite, " ", c.signatures, " ", c.encoding));
    const auto run = [&](const std::string& line, std::string_view input = "") {
      return Run(absl::StrCat(line, " --suite ", c.suite), input);
    };
    const std::string secret = run(
        absl::StrCat("bls keygen --out - --signature_group ", c.signatures));
    // Writes what `command` prints to `file`, and its other form to
    // `file`.long.
    const auto make = [&](const std::string& file, const std::string& command,
                          std::string_view group) {
      const std::string text = run(command + " --secret_key -", secret);
      Write(file, text);
      Write(
          file + ".long",
          run(absl::StrCat("convert --", group, " @- --encoding ", c.encoding),
              text.starts_with("pairingd") ? Part(text, 4) : text));
    };
    make("key", "bls public_key", c.keys);
    make("proof", "bls prove", c.signatures);
    make("signature", "bls sign --scheme aug --message m", c.signatures);
    for (const char* operands :
         {"key.long --signature signature", "key --signature signature.long"}) {
      EXPECT_EQ(
          run(absl::StrCat("bls verify --scheme aug --message m --public_key ",
                           operands)),
          "true\n");
    }
    EXPECT_EQ(run("bls verify_proof --public_key key.long --proof proof.long"),
              "true\n");
    EXPECT_EQ(run("bls aggregate --signature signature.long"),
              Read("signature"));
  }
  EXPECT_THAT(Run("bls aggregate --signature " + std::string(191, '0') + "1"),
              StartsWith("2 pairingctl: --signature: "));
}

TEST_F(CommandTest, TakesOtherLibrariesBlsPointsOnlyByName) {
  Write("message", "A stored message.");
  const std::string verify =
      "bls verify --suite bn254 --message_file message --signature signature "
      "--public_key ";
  for (const std::string form :
       {"compressed", "arkworks_compressed", "arkworks_uncompressed"}) {
    SCOPED_TRACE(form);
    const std::string convert = "convert --suite bn254 --encoding " + form;
    Write("key",
          Run(convert + " --g2 " + Part(Read("old/bls.bn254.public"), 4)));
    Write("signature",
          Run(convert + " --g1 " + Part(Read("old/bls.bn254.signature"), 4)));
    EXPECT_THAT(Run(verify + "key"),
                MatchesRegex("2 pairingctl: --.*, give --point_encoding\n"));
    // A record is always in the default form.
    for (const char* key : {"key", "old/bls.bn254.public"}) {
      EXPECT_EQ(Run(absl::StrCat(verify, key, " --point_encoding ", form)),
                "true\n");
    }
  }
  EXPECT_EQ(Run(verify + "key --point_encoding eip2537"),
            Refused("--public_key: has 128 bytes, and no point of bn254 has so "
                    "many in that --point_encoding"));
}

TEST_F(CommandTest, ReadsBlsCoordinatesInTheSuiteOfALaterOperand) {
  const std::string record = Read("old/bls.bn254.signature");
  const std::string point = Part(record, 4);
  const std::string list =
      absl::StrCat("[0x", point.substr(0, 64), ",0x", point.substr(64), "]");
  const std::string sum = "bls aggregate --signature ";
  const std::string other = " --signature old/bls.bn254.signature";
  const std::string twice = Run(sum + "old/bls.bn254.signature" + other);
  ASSERT_THAT(twice, StartsWith("pairingd:v1:bls-signature:bn254:"));
  EXPECT_EQ(Run(sum + list + other), twice);
  EXPECT_EQ(Run(sum + list + other + " --point_encoding compressed"), twice);
}

TEST_F(CommandTest, VerifiesDrandsBeaconsAsBasicSignatures) {
  if (!test::HasPublicData()) GTEST_SKIP() << test::kNoPublicData;
  int quicknet = 0;
  for (const auto& beacon : test::LoadPublicData("drand.json")) {
    // The retired fastnet hashes to G1 under G2's tag, and evmnet uses Keccak.
    const std::string scheme = beacon.at("scheme");
    if (scheme.ends_with("unchained-on-g1")) continue;
    quicknet += beacon.at("chain") == "quicknet";
    std::string previous;
    ASSERT_TRUE(absl::HexStringToBytes(beacon.value("previous_signature", ""),
                                       &previous));
    const std::string verify =
        absl::StrCat("bls verify --message_file - --public_key ",
                     beacon.value("public_key", ""), " --signature ",
                     beacon.value("signature", ""));
    const protocols::Secret message = protocols::Sha256(
        {previous, protocols::BigEndian(beacon.at("round"), 8)});
    EXPECT_EQ(Run(verify + " --scheme basic", message.view()), "true\n")
        << scheme;
    EXPECT_THAT(Run(verify, message.view()), StartsWith("1 false\n"));
  }
  EXPECT_GT(quicknet, 0);
}

// Mallory publishes her key minus Alice's, so that the two add up to her own.
TEST_F(CommandTest, RefusesAnAggregateUnderARogueKey) {
  for (const std::string name : {"alice", "mallory"}) {
    Write(name + ".public", Run("bls keygen --out " + name));
    Write(name + ".proof", Run("bls prove --secret_key " + name));
  }
  const std::string minus_one =
      "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000000";
  Write("rogue", Run("multiply --g1 @mallory.public --scalar 1 --g1 "
                     "@alice.public --scalar " +
                     minus_one));
  Write("forged", Run("bls sign --secret_key mallory --message m"));

  const std::string keys = " --public_key alice.public --public_key rogue";
  const std::string verify = "bls verify --message m --signature forged" + keys;
  const std::string add = "bls aggregate" + keys;
  // The forgery is real, and only proofs stop it.
  EXPECT_EQ(Run(verify + " --proofs_checked"), "true\n");
  EXPECT_EQ(Run(add + " --proofs_checked"), Read("mallory.public"));

  for (const std::string& command : {verify, verify + " --message m", add}) {
    EXPECT_EQ(Run(command),
              Refused("--proof: give one for each --public_key, or "
                      "--proofs_checked if every key has passed verify_proof"));
    EXPECT_EQ(Run(command + " --proof alice.proof"),
              Refused("--proof: give one for each --public_key, not 1 for 2"));
    EXPECT_THAT(Run(command + " --proof alice.proof --proof 00"),
                StartsWith("2 pairingctl: --proof #2: "));
    for (const char* proof :
         {"mallory.proof", "alice.proof --proofs_checked"}) {
      EXPECT_EQ(Run(command + " --proof alice.proof --proof " + proof),
                absl::StrCat(command == add ? "2 " : "1 false\n",
                             NotVerified("--proof #2", "POP")));
    }
  }
}

TEST_F(CommandTest, ChecksEveryProofOfALargeSet) {
  Write("key", Run("bls keygen --out secret"));
  Write("proof", Run("bls prove --secret_key secret"));
  Write("other", Run("bls sign --secret_key secret --message m"));
  std::string add = "bls aggregate --public_key key";
  for (int i = 1; i < 70; ++i) add += " --proof proof --public_key key";
  EXPECT_EQ(Run(add + " --proof proof"),
            Run("multiply --g1 @key --scalar 0x46"));
  EXPECT_EQ(Run(add + " --proof other"),
            "2 " + NotVerified("--proof #70", "POP"));
}

}  // namespace
}  // namespace pairingd::cli
