// `pairingctl sm9`.

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "client/cli/protocols/command_test.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/public_data.h"

namespace pairingd::cli {
namespace {

namespace fs = std::filesystem;
using ::testing::StartsWith;

TEST_F(CommandTest, SignsBySm9) {
  Write("public", Run("sm9 setup --scheme sign --out master"));
  EXPECT_EQ(Run("sm9 public_key --master_key master"), Read("public"));
  EXPECT_THAT(
      Run("sm9 public_key --master_key master --json"),
      StartsWith(
          R"({"public_key":"-----BEGIN SM9 SIGN MASTER PUBLIC KEY-----\nMI)"));
  EXPECT_EQ(
      Run("sm9 extract --master_key master --identity bob --hid 7 --out bob"),
      "");
  EXPECT_TRUE(IsPrivate("master") && IsPrivate("bob"));
  Write("signature", Run("sm9 sign --private_key bob --message hello"));
  const std::string verify =
      "sm9 verify --public_key public --signature signature --message hello "
      "--identity_hex 626f62";
  EXPECT_EQ(Run(verify + " --hid 7"), "true\n");
  EXPECT_EQ(Run(verify), "1 false\n");
  EXPECT_EQ(Run(verify + " --hid 256"),
            Refused("--hid: give a decimal number from 0 to 255"));
  EXPECT_EQ(Run(verify + " --suite bn254"),
            Refused("this command: is for sm9, but --suite says bn254"));
}

TEST_F(CommandTest, EncryptsBySm9) {
  const std::string encrypt =
      "sm9 encrypt --public_key old/sm9.encrypt.public.pem --identity alice";
  const std::string decrypt =
      "sm9 decrypt --private_key old/sm9.encrypt.alice.pem --identity ";
  EXPECT_EQ(Run(decrypt + "alice --in old/sm9.ciphertext.der"),
            "A stored message.");
  const std::string message = std::string(100'000, '\0') + "\r\n\xff";
  const std::string sent = Run(encrypt, message);
  EXPECT_TRUE(Run(decrypt + "alice", sent) == message);
  EXPECT_EQ(Run(decrypt + "alice --raw", Run(encrypt + " --raw", "a")), "a");
  EXPECT_EQ(Run(decrypt + "bob --out got", sent),
            Refused("--in: was altered, or is for another key or identity"));
  EXPECT_FALSE(fs::exists("got"));
  EXPECT_EQ(Run(encrypt),
            Refused("--in: must be from 1 byte to 256 MiB, not 0 bytes"));
}

TEST_F(CommandTest, ReadsSm9FilesAsPeopleSaveThem) {
  const std::string pem = Read("old/sm9.sign.public.pem");
  const std::string der = Read("old/sm9.signature.der");
  const auto verify = [&](std::string_view key, std::string_view signature) {
    Write("key", key);
    Write("signature", signature);
    return Run(
        "sm9 verify --public_key key --identity alice --signature signature "
        "--message_file -",
        "A stored message.");
  };
  std::string utf16 = "\xff\xfe";
  for (const char c : pem) utf16 += {c, '\0'};
  for (const std::string& key :
       {pem, utf16, "\xef\xbb\xbfOur key:\n\n" + pem + "Regards\n",
        absl::StrReplaceAll(pem, {{"\n", " \r\n\r\n  "}}),
        absl::StrReplaceAll(pem, {{"\n", ""}})}) {
    EXPECT_EQ(verify(key, der), "true\n") << key;
  }
  EXPECT_EQ(verify(pem, "0x" + absl::BytesToHexString(der) + "\r\n"), "true\n");

  EXPECT_EQ(verify(pem, der + "\n"),
            Refused("--signature: is not the DER of an SM9 signature, which "
                    "has 104 bytes"));
  EXPECT_EQ(verify(pem + pem, der),
            Refused("--public_key: has several PEM blocks; keep only one"));
  EXPECT_EQ(
      verify(pem.substr(0, 100), der),
      Refused("--public_key: its PEM has no END line to match the BEGIN line"));
  EXPECT_EQ(verify(absl::StrReplaceAll(pem, {{"SIGN", "ENC"}}), der),
            Refused("--public_key: its PEM label does not fit its contents"));
  EXPECT_EQ(verify(Read("old/sm9.sign.master.pem"), der),
            Refused("--public_key: is a master key, not a public key"));
  EXPECT_EQ(verify(Read("old/sm9.encrypt.public.pem"), der),
            Refused("--public_key: is for encryption, not signing"));
  EXPECT_EQ(Run("sm9 extract --master_key old/sm9.sign.master.pem --identity "
                "alice --out -"),
            Read("old/sm9.sign.alice.pem"));
}

}  // namespace
}  // namespace pairingd::cli
