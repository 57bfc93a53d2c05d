// The pairingctl binary against a running server.

#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using ::nlohmann::json;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::StartsWith;
using Words = std::vector<std::string>;

std::string Hex(std::string_view bytes) {
  return absl::BytesToHexString(bytes);
}

const Server& TheServer() {
  return Server::Shared(core::SupportedKernels().back());
}

struct Outcome {
  std::optional<int> status;
  std::string out;
  std::string err;
};

Outcome Ctl(Words words, std::string_view input = "",
            const std::string& address = TheServer().process().address()) {
  words.insert(words.begin(), {"client/pairingctl", "--server", address});
  const auto process = Must(Subprocess::Start(words, input));
  const std::optional<int> status = process->Wait(absl::Minutes(1));
  return {status, process->Stdout(), process->Stderr()};
}

// The output of a command that must succeed, without its last line break.
std::string Output(const Words& words, std::string_view input = "") {
  Outcome outcome = Ctl(words, input);
  EXPECT_EQ(outcome.status, 0) << absl::StrJoin(words, " ");
  EXPECT_EQ(outcome.err, "");
  EXPECT_THAT(outcome.out, testing::EndsWith("\n"));
  return outcome.out.substr(0, outcome.out.size() - 1);
}

// The one line of a failure, without the program's name.
std::string Failure(const Outcome& outcome, int status) {
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, MatchesRegex("pairingctl: [^\n]+\n"));
  return outcome.err.substr(outcome.err.find(' ') + 1);
}

std::string Refusal(const Words& words) { return Failure(Ctl(words), 2); }

class PairingctlTest : public testing::Test {
 protected:
  const SuiteVectors bls_ = LoadVectors("bls12-381");
  const PairVector& pair_ = bls_.pair[1];
  const std::string p_ = Hex(pair_.g1);
  const std::string q_ = Hex(pair_.g2);
  const std::string value_ = Hex(pair_.value.t6);
};

TEST_F(PairingctlTest, FirstCallHashesWithTheDocumentedTag) {
  const auto expected = Must(TheServer().client().Pair(client::MakePairRequest(
      "bls12-381", client::Generator(),
      client::HashedPoint("hello", "PAIRINGCTL-V01-DEFAULT"))));
  const std::string value = Hex(expected.value());
  EXPECT_EQ(Output({"pair", "--g1", "generator", "--g2", "hash:hello"}), value);
  EXPECT_EQ(Output({"pair", "--g1=generator", "--g2=hash_hex:68656c6c6f"}),
            value);
  EXPECT_NE(Output({"pair", "--g1=generator", "--g2=hash:hello", "--dst=X"}),
            value);
}

TEST_F(PairingctlTest, ListsSuites) {
  EXPECT_THAT(Output({"suites"}),
              AllOf(ContainsRegex("\nbls12-381 +recommended [^\n]*t6 192"),
                    ContainsRegex("\nss3-97 +broken ")));
  const json list = json::parse(Output({"suites", "--json"}));
  EXPECT_EQ(list.at("suites").size(), SuitesWithVectors().size());
  EXPECT_EQ(list.at("suites").at(0).at("order"), Hex(bls_.order));
  EXPECT_EQ(list.at("suites").at(0).at("encodings").at("t2"), 288);
  EXPECT_EQ(
      list.at("suites").at(0).at("point_encodings").at("compressed").dump(),
      R"({"g1":48,"g2":96})");
  EXPECT_GT(list.at("limits").at("max_items"), 0);
}

TEST_F(PairingctlTest, TellsEachSuitesPointEncodingsByLength) {
  for (const std::string& name : SuitesWithVectors()) {
    const SuiteVectors suite = LoadVectors(name);
    std::string last_group;
    for (const MultiplyVector& vector : suite.multiply) {
      // One point of each group is enough.
      if (vector.group == last_group || vector.result.size() == 1) continue;
      if (!last_group.empty() && vector.group == "g1") break;
      last_group = vector.group;
      Words forms = {vector.result, vector.result_uncompressed};
      if (name == "bls12-381") forms.push_back(ToEip2537(forms.back()));
      for (const std::string& form : forms) {
        EXPECT_EQ(Output({"convert", "--suite", name, "--" + vector.group,
                          Hex(form)}),
                  Hex(vector.result));
      }
    }
    const std::string identity = Hex(IdentityPoint(suite, v1::GROUP_G2));
    EXPECT_EQ(Output({"--suite", name, "convert", "--g2", identity,
                      "--allow_identity"}),
              identity);
  }
}

TEST_F(PairingctlTest, ReadsAndWritesArkworksPointsByName) {
  const SuiteVectors suite = LoadVectors("bls12-377");
  const MultiplyVector& known = suite.multiply.front();
  const auto convert = [&](const std::string& point,
                           const std::string& option) {
    return Words{"convert", "--suite=bls12-377", "--" + known.group, point,
                 option};
  };
  for (const auto& [name, encoding] :
       {std::pair<std::string, v1::PointEncoding>(
            "arkworks_compressed", v1::POINT_ENCODING_ARKWORKS_COMPRESSED),
        {"arkworks-uncompressed", v1::POINT_ENCODING_ARKWORKS_UNCOMPRESSED}}) {
    const std::string theirs =
        Hex(FromUncompressed(suite, known.result_uncompressed, encoding));
    EXPECT_EQ(Output(convert(Hex(known.result), "--encoding=" + name)), theirs);
    for (const std::string& point : {theirs, "sum:" + theirs}) {
      EXPECT_EQ(Output(convert(point, "--point_encoding=" + name)),
                Hex(known.result));
    }
  }
  EXPECT_THAT(Refusal(convert("0102", "--json")),
              ContainsRegex("has 48 or 96 bytes"));
  EXPECT_THAT(Refusal(convert(Hex(known.result), "--point_encoding=eip2537")),
              ContainsRegex("^--point_encoding: .*UNSUPPORTED_ENCODING"));
}

TEST_F(PairingctlTest, PairsAndConverts) {
  const std::string gnark =
      Hex(EncodeValue(bls_, pair_.value, v1::ENCODING_GNARK));
  EXPECT_EQ(Output({"pair", "--g1", p_, "--g2", q_}), value_);
  EXPECT_EQ(Output({"pair", "--g1", p_, "--g2", q_, "--encoding", "GNARK"}),
            gnark);
  EXPECT_EQ(Output({"convert", "--value", value_, "--encoding", "full"}),
            Hex(pair_.value.full));
  EXPECT_EQ(Output({"convert", "--value", gnark, "--value_encoding", "gnark",
                    "--json"}),
            json({{"value", value_}}).dump());
}

TEST_F(PairingctlTest, ControlsTheCache) {
  const auto hit = [&](const std::string& g1, const std::string& g2,
                       const Words& options) {
    Words words = {"pair", "--json", "--g1", g1, "--g2", g2};
    words.insert(words.end(), options.begin(), options.end());
    return json::parse(Output(words)).at("cache_hit").get<bool>();
  };
  EXPECT_FALSE(hit("hash:a", q_, {"--cache", "use"}));
  EXPECT_TRUE(hit("hash:a", q_, {"--cache", "use"}));
  EXPECT_FALSE(hit("hash:a", q_, {"--cache", "bypass"}));
  EXPECT_FALSE(hit("fixed:hash:b", "fixed:" + q_, {}));
  EXPECT_TRUE(hit("fixed:hash:b", "fixed:" + q_, {}));
}

TEST_F(PairingctlTest, Blinds) {
  const BlindVector& blind = bls_.blind[0];
  EXPECT_EQ(Output({"blind", "--g1", Hex(blind.g1), "--g2", Hex(blind.g2),
                    "--exponent", Hex(blind.exponent)}),
            Hex(blind.value.t6));
  const std::string one(value_.size(), '0');
  EXPECT_EQ(
      Output({"blind", "--value", value_, "--exponent=1", "--exponent=0"}),
      absl::StrCat(value_, "\n", one));
  EXPECT_THAT(Refusal({"blind", "--value", value_, "--exponent", "[1,0]"}),
              StartsWith("--exponent: character 1 is not a hex digit"));
  EXPECT_EQ(
      json::parse(Output({"blind", "--value", value_, "--json", "--exponent",
                          Hex(bls_.order), "--allow_unreduced_scalars"}))
          .at("values")
          .dump(),
      json::array({one}).dump());
}

TEST_F(PairingctlTest, Multiplies) {
  const MultiplyVector& vector = bls_.multiply[0];
  EXPECT_EQ(Output({"multiply", "--g1", Hex(vector.point), "--scalar",
                    Hex(vector.scalar), "--encoding", "uncompressed"}),
            Hex(vector.result_uncompressed));
  const std::string sum = Output(
      {"multiply", "--g2", q_, "--scalar", "f", "--g2", q_, "--scalar", "1"});
  EXPECT_EQ(Output({"multiply", "--g2", q_, "--scalar", "0x10", "--json"}),
            json({{"point", sum}}).dump());
}

TEST_F(PairingctlTest, MultipliesPowers) {
  const BlindVector& blind = bls_.blind[0];
  const std::string g1 = Hex(blind.g1), g2 = Hex(blind.g2),
                    exponent = Hex(blind.exponent), power = Hex(blind.value.t6);
  EXPECT_EQ(Output({"product", "--factor", p_, q_}), value_);
  EXPECT_EQ(Output({"product", "--factor", g1, g2, "--exponent", exponent}),
            power);
  // The first and the last factor cancel.
  EXPECT_EQ(
      Output({"product", "--public", "--json", "--encoding=full", "--factor",
              power, "--exponent", "1", "--factor", p_, q_, "--exponent", "1",
              "--factor", g1, g2, "--exponent", "-" + exponent}),
      json({{"value", Hex(pair_.value.full)}}).dump());
}

TEST_F(PairingctlTest, ChecksASignature) {
  const std::string key = Output({"multiply", "--g1=generator", "--scalar=2a"});
  const std::string signature =
      Output({"multiply", "--g2=hash:a, b", "--scalar=2a"});
  EXPECT_EQ(Output({"check", "--left", key, "hash:a, b", "--right", "generator",
                    signature}),
            "true");
  const Outcome forged = Ctl({"check", "--json", "--left", key, "hash:c",
                              "--right", "generator", signature});
  EXPECT_EQ(forged.status, 1);
  EXPECT_EQ(forged.out, "{\"equal\":false}\n");
  EXPECT_EQ(Output({"check", "--left", p_, q_, "--left", value_, "--right",
                    value_, "--right", p_, q_}),
            "true");
}

TEST_F(PairingctlTest, ReadsPastedHexFilesAndStandardInput) {
  const std::string pasted =
      absl::StrCat(" 0x", absl::AsciiStrToUpper(p_.substr(0, 33)), "\r\n ",
                   p_.substr(33), "\n");
  const std::string path = testing::TempDir() + "/point.hex";
  std::ofstream(path) << pasted;
  EXPECT_EQ(Output({"pair", "--g1", pasted, "--g2", q_}), value_);
  EXPECT_EQ(Output({"pair", "--g1", "@" + path, "--g2", "@-"}, q_), value_);
  EXPECT_THAT(Failure(Ctl({"pair", "--g1", "@-", "--g2", "@-"}, p_), 2),
              StartsWith("--g2: only one operand"));
  EXPECT_THAT(
      Refusal({"convert", "--value", "@" + path + "x"}),
      AllOf(StartsWith("--value: cannot read"), HasSubstr("No such file")));
  EXPECT_THAT(Refusal({"convert", "--value", "@" + testing::TempDir()}),
              HasSubstr("Is a directory"));
}

TEST_F(PairingctlTest, NamesTheOperandAtFault) {
  const std::string outside = Hex(bls_.invalid[1].bytes);
  const std::string identity = Hex(IdentityPoint(bls_, v1::GROUP_G1));
  const struct {
    Words words;
    std::string pattern;
  } cases[] = {
      {{"pair", "--g1", outside, "--g2", q_}, "^--g1: .*POINT_NOT_IN_SUBGROUP"},
      {{"pair", "--g1", p_, "--g2", p_},
       "^--g2: a G2 point of bls12-381 has 96, 192 or 256 bytes, not 48"},
      {{"pair", "--g1", "hello", "--g2", q_}, "^--g1: .*hash:TEXT"},
      {{"pair", "--g1", identity, "--g2", q_}, "^--g1: .*--allow_identity"},
      {{"pair", "--g1", p_, "--g2", "hash:a", "--dst", ""}, "^--dst: "},
      {{"pair", "--g1", p_, "--g2", q_, "--suite", "x"}, "^--suite: .*ss3-97"},
      {{"pair", "--g1", p_, "--g2", q_, "--encoding", "x"},
       "^--encoding: .*t6"},
      {{"pair", "--g1", p_, "--g2", q_, "--encoding", "rfc6508"},
       "^--encoding: .*UNSUPPORTED_ENCODING"},
      {{"pair", "--g1", p_}, "--g2"},
      {{"blind", "--value", value_, "--exponent=1", "--exponent",
        Hex(bls_.order)},
       "^--exponent #2: .*--allow_unreduced_scalars"},
      {{"blind", "--value", value_, "--exponent", "12", "34"},
       "^a word is neither[^3]*$"},
      {{"pair", "--g1", p_, "--g2", q_, "--fast=1"}, "^unknown option --fast;"},
      {{"multiply", "--g1", "hash:x", "--dst=", "--json"},
       "^--dst= has no value"},
      {{"blind", "--g1", outside, "--g2", q_, "--exponent=1"}, "^--g1: "},
      {{"check", "--left", value_, "--right", value_, "--right", outside, q_},
       "^--right #2, G1 point: "},
      {{"check", "--left", p_, q_, p_},
       "^--left takes two points or one value"},
      {{"check", "--left", "generator"}, "^--left, value: .*two points"},
      {{"product"}, "^product needs a --factor"},
      {{"product", "--factor", p_}, "^--factor, value: .*two points"},
      {{"product", "--factor", value_, "--factor", outside, q_},
       "^--factor #2, G1 point: "},
      {{"product", "--factor", value_, "--factor", value_, "--exponent=1"},
       "one --exponent for each"},
      {{"product", "--factor", value_, "--exponent", Hex(bls_.order)},
       "^--exponent: .*SCALAR_NOT_REDUCED"},
      {{"blind", "--value", value_, "--exponent=-1"},
       "^--exponent: can be negative only"},
      {{"bls", "public_key", "--secret-key", "file"},
       "^unknown option --secret-key;"},
      {{"multiply", "--g1", p_, "--g1", outside}, "^--g1 #2: "},
      {{"multiply", "--g1", p_, "--g1", p_, "--scalar=1"},
       "one --scalar for each"},
      {{"multiply", "--g1", p_, "--scalar=0"}, "--allow_identity"},
      {{"convert", "--value", value_ + "00"}, "^--value: .*WRONG_LENGTH"},
      {{"suites", "--timeout", "soon"}, "^--timeout: "},
      {{}, "name a command"},
  };
  for (const auto& [words, pattern] : cases) {
    EXPECT_THAT(Refusal(words),
                AllOf(ContainsRegex(pattern), Not(HasSubstr(outside))));
  }
}

// A script with an empty list or an unset variable makes such words.
TEST_F(PairingctlTest, NeverDropsAWord) {
  for (const std::string word : {"[]", "[ ]", "[,]", "[1,]", "{}", "%%", ""}) {
    SCOPED_TRACE(word);
    EXPECT_THAT(Refusal({"multiply", "--g1", p_, "--scalar", word}),
                HasSubstr("--scalar"));
    EXPECT_THAT(Refusal({"multiply", "--g1", p_, "--g1", word}),
                StartsWith("--g1"));
    EXPECT_THAT(Refusal({"blind", "--value", value_, "--exponent=1",
                         "--exponent", word}),
                StartsWith("--exponent"));
    EXPECT_THAT(Refusal({"check", "--left", value_, word, "--right", value_}),
                StartsWith("--left"));
    EXPECT_THAT(Refusal({"check", "--left", value_, word, value_}),
                StartsWith("--left"));
    for (const char* option : {"--cache", "--encoding"}) {
      EXPECT_THAT(Refusal({"pair", "--g1", p_, "--g2", q_, option, word}),
                  StartsWith(option));
    }
  }
}

TEST_F(PairingctlTest, EscapesControlCharactersInErrors) {
  const std::string text = "\x1b[2J\r\x7f\xc2\x9b\x9b\xe2\x9b€";
  const std::string shown =
      "\\u001b[2J\\u000d\\u007f\\u009b\\u009b\xe2\\u009b€";
  for (const Words& words :
       {Words{"convert", "--value", "@" + text}, Words{"suites", "--x" + text},
        Words{"suites", "--json=" + text}, Words{"batch", text}}) {
    const Outcome outcome = Ctl(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(shown));
  }
}

TEST_F(PairingctlTest, SaysHowToEnableABrokenSuite) {
  const auto server = Must(ServerProcess::Start(kServerBinary));
  EXPECT_THAT(
      Failure(Ctl({"convert", "--suite=ss3-97", "--g1=generator"}, "",
                  server.address()),
              2),
      AllOf(StartsWith("--suite: "), HasSubstr("--allow_broken_suites")));
}

TEST_F(PairingctlTest, NamesAServerThatDoesNotAnswer) {
  auto server = Must(ServerProcess::Start(kServerBinary));
  const std::string& address = server.address();
  server.process().Pause();
  EXPECT_THAT(Failure(Ctl({"suites", "--timeout=100ms"}, "", address), 3),
              AllOf(HasSubstr(address), HasSubstr("--timeout")));
  const std::string socket = "unix:no-server.sock";
  EXPECT_THAT(Failure(Ctl({"pair", "--g1", p_, "--g2", q_}, "", socket), 3),
              AllOf(HasSubstr(socket), HasSubstr("--server")));
}

TEST_F(PairingctlTest, HasTheServersVersion) {
  const auto server = Must(Subprocess::Start({kServerBinary, "--version"}));
  ASSERT_EQ(server->Wait(absl::Minutes(1)), 0);
  EXPECT_EQ(
      Output({"--version"}) + "\n",
      absl::StrReplaceAll(server->Stdout(), {{"pairingd", "pairingctl"}}));
}

TEST_F(PairingctlTest, ExplainsItself) {
  EXPECT_THAT(Output({"--help"}),
              AllOf(HasSubstr("multiply"), HasSubstr("Exit status")));
  EXPECT_THAT(Output({"blind", "--help"}),
              AllOf(HasSubstr("--exponent"), HasSubstr("@FILE")));
}

}  // namespace
}  // namespace pairingd::test
