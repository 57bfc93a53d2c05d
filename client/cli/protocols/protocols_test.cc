// What the protocols' commands share: files, text and errors.

#include <filesystem>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "client/cli/protocols/command_test.h"
#include "client/protocols/test_server.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/subprocess.h"
#include "tests/support/terminal.h"

namespace pairingd::cli {
namespace {

namespace fs = std::filesystem;
using protocols::Ok;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

TEST_F(CommandTest, NeverReplacesAFile) {
  Write("key", "precious");
  fs::create_symlink("nowhere", "link");
  for (const char* command :
       {"ibe setup", "bls keygen",
        "ibe extract --master_key old/bf-g2.bn254.master --identity bob",
        "ibe encrypt --public_key old/bf-g2.bn254.public --identity bob"}) {
    EXPECT_EQ(Run(absl::StrCat(command, " --out key")),
              Refused("--out: \"key\" exists; remove it, or choose another "
                      "name"));
  }
  EXPECT_EQ(Read("key"), "precious");
  EXPECT_THAT(Run("bls keygen --out link"), HasSubstr("exists"));
  EXPECT_EQ(Run("bls keygen --out no/key"),
            Refused("--out: cannot write \"no/key\": No such file or "
                    "directory"));
}

TEST_F(CommandTest, AClosedDescriptorIsAnErrorAndNoFileTakesItsPlace) {
  const std::string keygen = "bls keygen --suite bn254 --seed seed --out ";
  Write("seed", std::string(64, '1'));
  redirections_ = ">&-";
  EXPECT_EQ(Run(keygen + "a"), "3 pairingctl: cannot write the result\n");
  EXPECT_EQ(Run("--help"), "3 pairingctl: cannot write the result\n");
  redirections_ = "<&- >&- 2>&-";
  EXPECT_EQ(Run(keygen + "b"), "3 ");
  EXPECT_EQ(Read("a"), Read("old/bls.bn254.secret"));
  EXPECT_EQ(Read("b"), Read("old/bls.bn254.secret"));

  redirections_ = "<&-";
  for (const char* command :
       {"batch", "batch /dev/stdin", "bls sign --secret_key a --message_file -",
        "ibe encrypt --public_key old/bf-g2.bn254.public --identity a --out "
        "c"}) {
    EXPECT_THAT(Run(command), MatchesRegex("2 pairingctl: .*cannot read .*"));
  }
  EXPECT_FALSE(fs::exists("c"));
}

TEST_F(CommandTest, ADecryptedMessageCannotCommandATerminal) {
  const test::Terminal terminal;
  if (!terminal.Unlock()) GTEST_SKIP() << "no terminals";
  ASSERT_EQ(Run("ibe encrypt --public_key old/bf-g2.bn254.public --identity "
                "alice --out sent",
                "a\tb\x1b[2J\x9b"),
            "");
  const auto process = Ok(test::Subprocess::Start(terminal.Attach(
      {"/bin/sh", "-c", R"(exec "$0" "$@" >&2)", root_ / "client/pairingctl",
       "--server", address_, "ibe", "decrypt", "--in=sent",
       "--private_key=old/bf-g2.bn254.private"})));
  EXPECT_EQ(process->Wait(absl::Minutes(2)), 0);
  EXPECT_EQ(terminal.Read(), "a\tb\\u001b[2J\\u009b");
}

// The parser of the command line has a syntax of its own for these.
TEST_F(CommandTest, TakesTextByteForByte) {
  const std::string sign = "bls sign --secret_key old/bls.bn254.secret ";
  const std::string extract =
      "ibe extract --master_key old/bf-g2.bn254.master --out - --identity ";
  for (const std::string text : {"[a]", "[1,2]", "[]", "[[]]", "[[aa]]", "{}",
                                 "%%", "--x=[a]", "--x="}) {
    const std::string signature = Run(sign + "--message_file -", text);
    ASSERT_THAT(signature, StartsWith("pairingd:v1:bls-signature:"));
    EXPECT_EQ(Run(absl::StrCat(sign, "--message ", text)), signature) << text;
    EXPECT_EQ(Run(absl::StrCat(sign, "--message=", text)), signature) << text;
    EXPECT_EQ(Part(Run(extract + text), 8), absl::BytesToHexString(text));
  }
  EXPECT_EQ(Run(sign + "--message "), Run(sign + "--message_file -", ""));
  for (const char* second : {"", "%%"}) {
    EXPECT_EQ(Run(sign + "--message {} --message " + second),
              Refused("sign takes one message"));
  }
}

// As from a shell variable that is not set.
TEST_F(CommandTest, AnEmptyFileNameIsNotAnAbsentOption) {
  EXPECT_EQ(Run("ibe decrypt --private_key old/bf-g2.bn254.private --in "
                "old/bf-g2.bn254.ciphertext --out "),
            Refused("--out: is empty; see --help"));
  EXPECT_EQ(Run("bls keygen --out key --seed "),
            Refused("--seed: is empty; see --help"));
  EXPECT_EQ(Run("bls keygen --out key --tls_ca "),
            Refused("--tls_ca: is empty; see --help"));
}

TEST_F(CommandTest, ReadsKeysAsPeopleSaveThem) {
  const std::string record = Read("old/bls.bn254.secret");
  EXPECT_EQ(Run("bls keygen --suite bn254 --seed - --out -",
                "0x" + std::string(64, '1')),
            record);
  const auto wrapped = [](const std::string& text) {
    return absl::StrJoin(absl::StrSplit(text, absl::ByLength(21)), "\r\n ");
  };
  std::string utf16 = "\xff\xfe";
  for (const char c : record) utf16 += {c, '\0'};
  for (const std::string& text :
       {"\xef\xbb\xbf" + wrapped(absl::AsciiStrToUpper(record)), utf16,
        "\xef\xbb\xbf 0X" + wrapped(absl::AsciiStrToUpper(Part(record, 4)))}) {
    EXPECT_EQ(Run("bls public_key --suite bn254 --secret_key -", text),
              Read("old/bls.bn254.public"));
  }
}

TEST_F(CommandTest, NamesTheOperandAndTheCause) {
  const std::string secret = Read("old/bls.bn254.secret");
  Write("cut", secret.substr(0, 60));
  Write("abcd", "");
  Write("short", "abcd");
  const std::string sign = "bls sign --message m --secret_key ";
  const std::string verify =
      "bls verify --message m --public_key old/bls.bn254.public --signature ";
  const std::string encrypt = "ibe encrypt --public_key old/bf-g2.bn254.public";
  const std::string cases[][2] = {
      {sign + "cut", "--secret_key: is truncated"},
      {sign + "short",
       "--secret_key: has 2 bytes, but one of bls12-381 has 32"},
      {sign + "old/bf-g2.bn254.master",
       "--secret_key: is of the kind ibe-master-key, not bls-secret-key"},
      {sign + "old/bls.bn254.secret --suite bls12-381",
       "--secret_key: is for bn254, but --suite says bls12-381"},
      {sign + secret,
       "--secret_key: takes a file or -, since others can see a command line"},
      {sign + Part(secret, 4),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {absl::StrCat(sign, Part(secret, 4), "x"),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {sign + "dec:1500",
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {sign + absl::Base64Escape(std::string(32, 'k')),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {absl::StrCat(sign, "\"", Part(secret, 4), "\""),
       "--secret_key: takes a file, and not what it holds: No such file or "
       "directory"},
      {verify + "{}",
       "--signature: is a JSON document; give only the field that is meant, or "
       "decrypt it first if it is a keystore"},
      {verify + "old/bls.ss3-97.signature",
       "--signature: is for ss3-97, but --public_key says bn254"},
      {verify + "old/bls.bn254.proof",
       "--signature: is of the kind bls-proof, not bls-signature"},
      {verify + "abcd",
       "--signature: is both hex and a file; write @FILE or 0xHEX"},
      {verify + "lost",
       "--signature: there is no such file, and as hex: "
       "character 1 is not a hex digit"},
      {verify + std::string(128, '0'), "--signature: is the point at infinity"},
      {verify + "00 --message_hex 00",
       "give one of --message, --message_hex and --message_file"},
      {"bls aggregate --signature old/bls.bn254.signature --signature 0xabcd",
       "--signature #2: has 2 bytes, but its encoding has 64"},
      {encrypt, "give one of --identity, --identity_hex and --round"},
      {encrypt + " --round -1", "--round: give a decimal number from 1"},
      {encrypt + " --identity bob --in . --out sent",
       "--in: cannot read \".\": Is a directory"},
      {"ibe encrypt --identity bob --public_key old/bf-g2.bn254.private",
       "--public_key: is of the kind ibe-private-key, not ibe-public-key"},
      {"ibe decrypt --private_key old/bf-g1.ss3-97.private --in "
       "old/bf-g2.bn254.ciphertext",
       "--in: is for bn254, but the private key is for ss3-97"},
  };
  for (const auto& [line, message] : cases) {
    EXPECT_EQ(Run(line), Refused(message));
  }
  EXPECT_EQ(Run("ibe decrypt --private_key -", Read("old/bf-g2.bn254.private")),
            Refused("--in: another operand has read standard input, so name a "
                    "file"));
  EXPECT_THAT(Run("ibe setup --suite bn255 --out key"),
              StartsWith("2 pairingctl: --suite: "));
}

TEST_F(CommandTest, AMessageThatTheServerCannotTakeIsBadInput) {
  Write("long", std::string(9'000'000, 'a'));
  for (const char* command : {"bls sign --secret_key old/bls.bn254.secret",
                              "bls verify --public_key old/bls.bn254.public "
                              "--signature old/bls.bn254.signature"}) {
    EXPECT_THAT(Run(absl::StrCat(command, " --message_file long")),
                MatchesRegex("2 pairingctl: .*max_message_bytes.*"));
  }
}

TEST_F(CommandTest, WithoutAServerThereIsNoVerdictAndNoFile) {
  address_ = "unix:absent.sock";
  for (const char* line :
       {"bls keygen --out key",
        "bls verify --public_key 00 --message m --signature 00"}) {
    EXPECT_THAT(Run(absl::StrCat(line, " --timeout 1s")),
                StartsWith("3 pairingctl: no answer from the server"));
  }
  EXPECT_FALSE(fs::exists("key"));
}

}  // namespace
}  // namespace pairingd::cli
