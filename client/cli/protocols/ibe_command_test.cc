// `pairingctl ibe`.

#include <cstddef>
#include <filesystem>
#include <iterator>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/cli/protocols/command_test.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::cli {
namespace {

namespace fs = std::filesystem;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST_F(CommandTest, EncryptsToAnIdentity) {
  Write("public", Run("ibe setup --scheme sk --suite bn254 --out master"));
  EXPECT_THAT(Read("public"),
              StartsWith("pairingd:v1:ibe-public-key:bn254:sk:g1::"));
  EXPECT_EQ(Run("ibe public_key --master_key master"), Read("public"));
  EXPECT_EQ(Run("ibe extract --master_key - --identity bob --out bob",
                Read("master")),
            "");

  const std::string message = std::string(200'000, '\0') + "\r\n\xff";
  Write("sent",
        Run("ibe encrypt --public_key public --identity_hex 626F62", message));
  EXPECT_TRUE(Run("ibe decrypt --private_key bob", Read("sent")) == message);
  EXPECT_EQ(Run("ibe decrypt --private_key bob --in sent --out got"), "");
  EXPECT_TRUE(Read("got") == message);
  for (const char* file : {"master", "bob", "got"}) {
    EXPECT_TRUE(IsPrivate(file)) << file;
  }
}

TEST_F(CommandTest, AFailedDecryptionWritesNothing) {
  ASSERT_EQ(Run("ibe encrypt --public_key old/bf-g2.bn254.public --identity "
                "alice --out sent",
                std::string(200'000, 'a')),
            "");
  // The chunks before the last are intact.
  fs::resize_file("sent", fs::file_size("sent") - 1);
  const std::string decrypt =
      "ibe decrypt --private_key old/bf-g2.bn254.private --in sent";
  EXPECT_EQ(Run(decrypt), Refused("--in: is truncated, or was altered"));
  EXPECT_EQ(Run(decrypt + " --out got"),
            Refused("--in: is truncated, or was altered"));
  EXPECT_EQ(std::distance(fs::directory_iterator("."), {}), 2);
}

TEST_F(CommandTest, ImportsTheStandardsKeysAndWrapsWithThem) {
  const struct {
    const char* standard;
    std::string fixture;
    size_t wrapped_bytes;
  } cases[] = {{"bls-unchained-g1-rfc9380", "old/bf-g2.bls12-381", 96 + 32},
               {"pedersen-bls-unchained", "old/bf-g1.bls12-381", 48 + 32},
               {"sakke", "old/sk-g1.sakke-1024", 257 + 16}};
  const std::string key = "00112233445566778899aabbccddeeff\n";
  for (const auto& [standard, fixture, wrapped_bytes] : cases) {
    const std::string stored = Read(fixture + ".private");
    Write("public", Run(absl::StrCat("ibe import_public_key --standard ",
                                     standard, " --point ", Part(stored, 7))));
    EXPECT_EQ(Read("public"), Read(fixture + ".public"));
    const std::string import =
        "ibe import_private_key --public_key public --point - --out - ";
    EXPECT_EQ(Run(import + "--identity alice", Part(stored, 9)), stored);
    EXPECT_EQ(Run(import + "--round 7", Part(stored, 9)),
              Refused("--point: is not the key of this identity under this "
                      "public key"));

    Write("wrapped",
          Run("ibe wrap --public_key public --identity alice --key -", key));
    EXPECT_EQ(fs::file_size("wrapped"), 2 * wrapped_bytes + 1);
    EXPECT_EQ(Run("ibe unwrap --private_key - --wrapped wrapped", stored), key);
  }
}

TEST_F(CommandTest, ImportsIbeKeysFromEveryEncoding) {
  const std::string drand = Read("old/bf-g2.bls12-381.public");
  const std::string import_public =
      "ibe import_public_key --standard bls-unchained-g1-rfc9380 --point -";
  for (const std::string form : {"uncompressed", "eip2537"}) {
    EXPECT_EQ(Run(import_public,
                  Run("convert --g2 @- --encoding " + form, Part(drand, 7))),
              drand);
  }
  EXPECT_EQ(
      Run(import_public, "[1,2]"),
      Refused("--point: each coordinate of a G2 point is a pair of numbers"));

  const std::string stored = Read("old/bf-g2.bn254.private");
  const std::string import_private =
      "ibe import_private_key --public_key old/bf-g2.bn254.public --identity "
      "alice --point - --out -";
  for (const std::string form :
       {"compressed", "arkworks_compressed", "arkworks_uncompressed"}) {
    SCOPED_TRACE(form);
    const std::string point = Run(
        "convert --suite bn254 --g1 @- --encoding " + form, Part(stored, 9));
    EXPECT_THAT(Run(import_private, point),
                MatchesRegex("2 pairingctl: --point: .*--point_encoding .*" +
                             form + ".*"));
    EXPECT_EQ(
        Run(absl::StrCat(import_private, " --point_encoding ", form), point),
        stored);
  }
}

TEST_F(CommandTest, ARoundIsDecimal) {
  const std::string extract =
      "ibe extract --master_key old/bf-g2.bn254.master --out - --round ";
  EXPECT_THAT(Run(extract + "0100"), StartsWith("pairingd:v1:"));
  EXPECT_EQ(Run(extract + "0100"), Run(extract + "100"));
  EXPECT_EQ(Run(extract + "0x64"),
            Refused("--round: give a decimal number from 1"));
}

}  // namespace
}  // namespace pairingd::cli
