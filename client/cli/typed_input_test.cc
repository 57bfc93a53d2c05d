// Operands as other tools print them. testdata/typed-input.json has a case of
// each kind, and the tests after those try each kind wherever it can occur.

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/public_data.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

namespace fs = std::filesystem;
using ::absl::BytesToHexString;
using ::absl::StrCat;
using ::nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Each test runs pairingctl in an empty folder, where old/ holds stored keys.
class TypedInputTest : public testing::Test {
 protected:
  TypedInputTest() {
    fs::remove_all(folder_);
    fs::create_directory(folder_);
    fs::create_symlink(fs::absolute("client/protocols/testdata"),
                       folder_ / "old");
  }

  Outcome Run(const Words& words, std::string_view input = "") const {
    static const auto* const kServer =
        new ServerProcess(ServerProcess::Start(kServerBinary).value());
    const Words program = {"/usr/bin/env", "--chdir",
                           folder_,        fs::absolute("client/pairingctl"),
                           "--server",     kServer->address()};
    return Finish(*Subprocess::Start(program + words, input).value());
  }

  std::string Output(const Words& words, std::string_view input = "") const {
    const Outcome outcome = Run(words, input);
    EXPECT_EQ(outcome.status, 0) << absl::StrJoin(words, " ") << outcome.err;
    return absl::StrJoin(outcome.lines, "\n");
  }

  std::string Refusal(const Words& words, std::string_view input = "") const {
    const Outcome outcome = Run(words, input);
    EXPECT_EQ(outcome.status, 2) << absl::StrJoin(words, " ");
    EXPECT_EQ(outcome.lines, Words{});
    return std::string(absl::StripPrefix(outcome.err, "pairingctl: "));
  }

  // The point, value, verdict or error that a line of a batch gets.
  std::string Line(const json& line, const Words& options = {}) const {
    const json result =
        json::parse(Run(Words{"batch"} + options, line.dump()).lines.at(0));
    if (result.contains("error")) return result["error"]["message"];
    const json& answer = result.back();
    return answer.is_string() ? answer.get<std::string>() : answer.dump();
  }

  void Write(const std::string& name, std::string_view bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
  }

  std::string Stored(const std::string& name) const {
    std::string line;
    std::ifstream(folder_ / "old" / name) >> line;
    return line;
  }

  const fs::path folder_ = fs::path(testing::TempDir()) / "typed";
};

class TypedCaseTest : public TypedInputTest,
                      public testing::WithParamInterface<json> {
 protected:
  void Expect(const Words& words) const {
    const json& expected = GetParam();
    const std::string input = expected.value("stdin", "");
    EXPECT_THAT(expected.contains("prints") ? Output(words, input)
                                            : Refusal(words, input),
                HasSubstr(Expected()));
  }

  static std::string Expected() {
    return GetParam().value("prints", GetParam().value("refused", ""));
  }

  // Each point, value and number goes into a file, as Notepad would save it.
  Words WithFiles(Words words) const {
    const std::set<std::string> options = {
        "--g1",    "--value",     "--scalar",      "--left",   "--public_key",
        "--point", "--signature", "--message_hex", "--dst_hex"};
    for (size_t i = 1; i < words.size(); ++i) {
      if (options.contains(words[i - 1]) && words[i] != "generator" &&
          !words[i].starts_with("hash")) {
        Write(StrCat(i), StrCat("\xef\xbb\xbf", words[i], "\r\n"));
        words[i] = StrCat("@", i);
      }
    }
    return words;
  }

  // The same call as a line of a batch, or null if it cannot be one.
  static json AsLine(const Words& words) {
    json line;
    std::string key = "op";
    for (const std::string& word : words) {
      if (word == "bls" || word == "ibe" || word.starts_with('@')) return {};
      if (word.starts_with("--")) {
        const Words parts = absl::StrSplit(word.substr(2), '=');
        key = parts[0];
        line[key] = parts.size() == 1 ? json(true) : json(parts[1]);
      } else {
        line[key] = word;
        key = "op";
      }
    }
    return line;
  }
};

TEST_P(TypedCaseTest, HoldsAsTypedInFilesAndInABatch) {
  ASSERT_NE(Expected(), "");
  const json files = GetParam().value("files", json::object());
  for (const auto& [name, text] : files.items()) {
    Write(name, text.get<std::string>());
  }
  const Words words = GetParam().at("args");
  Expect(words);
  if (const Words others = WithFiles(words); others != words) Expect(others);
  if (const json line = AsLine(words); !line.is_null()) {
    EXPECT_THAT(Line(line), HasSubstr(absl::StripPrefix(Expected(), "--")));
  }
}

std::vector<json> Cases() {
  return json::parse(std::ifstream("client/cli/testdata/typed-input.json"))
      .at("cases");
}

INSTANTIATE_TEST_SUITE_P(
    Vectors, TypedCaseTest, testing::ValuesIn(Cases()), [](const auto& info) {
      const std::string kind = info.param.at("kind");
      return StrCat(absl::StrReplaceAll(kind, {{"-", "_"}}), "_", info.index);
    });

TEST_F(TypedInputTest, AnExponentIsReadAsAScalarIs) {
  const auto paired = [&](const std::string& scalar) {
    return Output({"pair", "--g2=generator", "--g1",
                   Output({"multiply", "--g1=generator", "--scalar", scalar})});
  };
  const std::string power = paired("0x5dc");
  const Words blind = {"blind", "--g1=generator", "--g2=generator",
                       "--exponent"};
  const Words product = {"product", "--factor", "generator", "generator",
                         "--exponent"};
  for (const Words& command : {blind, product}) {
    EXPECT_EQ(Output(command + Words{"dec:1500"}), power);
    EXPECT_EQ(Output(command + Words{"@-"}, "le:dc05\n"), power);
    EXPECT_THAT(Refusal(command + Words{"1500"}),
                StartsWith("--exponent: could be hex or decimal"));
  }
  EXPECT_EQ(Line(json::parse(R"({"op": "product", "exponent": ["dec:3", "-5df"],
          "factor": [["generator", "generator"], ["generator", "generator"]]})")),
            paired("-dec:1500"));
}

TEST_F(TypedInputTest, ImportsABareMasterSecret) {
  for (const std::string name :
       {"bf-g1.bls12-381", "bf-g2.bn254", "sk-g1.sakke-1024"}) {
    const std::string record = Stored(name + ".master");
    const Words part = absl::StrSplit(record, ':');
    const Words import = {
        "ibe",   "import_master_key", "--suite", part[3],      "--scheme",
        part[4], "--group",           part[5],   "--scalar=-", "--out"};
    std::string reversed = FromHex(part[8]);
    std::ranges::reverse(reversed);
    EXPECT_EQ(Output(import + Words{"-"}, "le:" + BytesToHexString(reversed)),
              record);
    EXPECT_EQ(Output(import + Words{name}, part[8]), Stored(name + ".public"));
    EXPECT_EQ(Output({"ibe", "extract", "--master_key", name,
                      "--identity=alice", "--out=-"}),
              Stored(name + ".private"));
    for (const std::string& bad :
         Words{part[8].substr(1), part[8].substr(2), "dec:0", "1500", record}) {
      EXPECT_THAT(Refusal(import + Words{"-"}, bad), StartsWith("--scalar: "));
    }
    EXPECT_THAT(Refusal({"ibe", "public_key", "--master_key=-"}, part[8]),
                HasSubstr("import_master_key"));
  }
}

TEST_F(TypedInputTest, RefusesJsonInPlaceOfAnyKey) {
  for (const char* command :
       {"bls prove --secret_key", "bls keygen --out key --seed",
        "bls aggregate --public_key", "ibe public_key --master_key",
        "ibe import_master_key --out key --scalar", "ibe decrypt --private_key",
        "ibe encrypt --round 1 --public_key",
        "ibe import_public_key --standard sakke --point",
        "sm9 public_key --master_key"}) {
    const Words words = absl::StrSplit(command, ' ');
    EXPECT_THAT(Refusal(words + Words{"-"}, "\n{\"key\": \"c0ffee\"}\n"),
                AllOf(StartsWith(words.back() + ": is a JSON document"),
                      Not(HasSubstr("c0ffee"))));
  }
}

// The point's integers in 0x, in the order of its uncompressed form.
Words Integers(std::string_view uncompressed, size_t count) {
  uncompressed.remove_prefix(uncompressed.size() % 2);
  Words integers;
  for (const std::string_view bytes : absl::StrSplit(
           uncompressed, absl::ByLength(uncompressed.size() / count))) {
    integers.push_back("0x" + BytesToHexString(bytes));
  }
  return integers;
}

json Solidity(const Words& n) {
  if (n.size() == 2) return n;
  return json::array({Words{n[0], n[1]}, Words{n[2], n[3]}});
}

json Snarkjs(const Words& n) {
  if (n.size() == 2) return n + Words{"1"};
  return json::array({Words{n[1], n[0]}, Words{n[3], n[2]}, Words{"1", "0"}});
}

TEST_F(TypedInputTest, ReadsCoordinatesOnEverySuite) {
  for (const std::string suite :
       {"bls12-381", "bls12-377", "bn254", "sm9", "ssp-1536", "sakke-1024"}) {
    const SuiteVectors vectors = LoadVectors(suite);
    for (const std::string group : {"g1", "g2"}) {
      SCOPED_TRACE(StrCat(suite, " ", group));
      const bool symmetric = vectors.g1 == vectors.g2;
      const MultiplyVector& known = *std::ranges::find(
          vectors.multiply, symmetric ? "g1" : group, &MultiplyVector::group);
      const size_t count = group == "g2" && !symmetric ? 4 : 2;
      const Words integers = Integers(known.result_uncompressed, count);
      const std::string point = BytesToHexString(known.result);
      const Words convert = {"convert", "--suite", suite, "--allow_identity",
                             "--" + group};
      EXPECT_EQ(Output(convert + Words{Snarkjs(integers).dump(2)}), point);
      EXPECT_EQ(Line({{"op", "convert"},
                      {"suite", suite},
                      {group, Solidity(integers)}}),
                point);

      const std::string identity =
          Output({"multiply", "--suite", suite, "--" + group, "generator",
                  "--scalar=0", "--allow_identity"});
      EXPECT_EQ(Output(convert + Words{Solidity(Words(count, "0")).dump()}),
                identity);
      const std::string listed = count == 2 ? "[0,1,0]" : "[[0,0],[1,0],[0,0]]";
      EXPECT_EQ(Output(convert + Words{listed}), identity);
      EXPECT_EQ(Line({{"op", "multiply"},
                      {"suite", suite},
                      {"allow_identity", true},
                      {group, json::parse(listed)}}),
                identity);
    }
  }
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

TEST_F(TypedInputTest, RefusesAListThatIsNoPoint) {
  const std::string cases[][2] = {
      {"[1]", "a list of coordinates is"},
      {"[1,2,1,1]", "a list of coordinates is"},
      {"[1,2,]", "a list of coordinates is"},
      {"[1,2][1,2]", "a list of coordinates is"},
      {"[1,[2,0]]", "a list of coordinates is"},
      {"[1,-2]", "a list of coordinates is"},
      {"[1,2a]", "a list of coordinates is"},
      {"[\"1,2]", "a list of coordinates is"},
      {"[1,2,2]", "its third coordinate is not 1"},
      {"[1,2,0]", "its third coordinate is not 1"},
      {"[0,0,1]", "is not a point"},
      {"[1,3]", "is not on the curve"},
      {"[[1,2],[3,4]]", "each coordinate of a G1 point is one number"},
      {"[1,0x1" + std::string(63, '0') + "2]", "a coordinate is too large"},
  };
  for (const auto& [list, cause] : cases) {
    EXPECT_THAT(Refusal({"convert", "--suite=bn254", "--g1", list}),
                StartsWith("--g1: " + cause));
  }
  // Its top bits would be the flag of the identity.
  EXPECT_THAT(Refusal({"convert", "--allow_identity", "--g1",
                       "[0x4" + std::string(95, '0') + ",0]"}),
              HasSubstr("too large"));
}

// The generator of bn254's G1 is (1, 2).
TEST_F(TypedInputTest, TellsCoordinatesFromAListOfPoints) {
  const Words multiply = {"multiply", "--suite=bn254", "--g1"};
  const std::string thrice =
      Output(multiply + Words{"generator", "--scalar=3"});
  const std::string base64 =
      "base64:" + absl::Base64Escape(LoadVectors("bn254").g1);
  Write("points", StrCat("[\r\n \"1\",\r\n \"2\"\r\n]\r\n", base64, "\r\n"));
  EXPECT_EQ(Output(multiply + Words{"sum:[1, 2],['1','2','1']," + base64}),
            thrice);
  EXPECT_EQ(Output(multiply + Words{"sum:@points,scalars=1,2"}), thrice);
  for (const char* keys :
       {R"("g1": ["1", "2", "1"], "scalar": "3")",
        R"("g1": [[1, 2]], "scalar": "3")",
        R"("g1": [["1", "2", "1"], "generator", ["0x1", "0x2"]])"}) {
    EXPECT_EQ(Line(json::parse(StrCat(R"({"op": "multiply", )", keys, "}")),
                   {"--suite=bn254"}),
              thrice);
  }
}

TEST_F(TypedInputTest, TheProtocolsTakeEveryFormOfAPoint) {
  const auto forms = [&](const std::string& suite, const std::string& group,
                         const std::string& hex) {
    const Words integers =
        Integers(FromHex(Output({"convert", "--suite", suite, group, hex,
                                 "--encoding=uncompressed"})),
                 group == "--g1" ? 2 : 4);
    Words list = {"base64:" + absl::Base64Escape(FromHex(hex)),
                  Snarkjs(integers).dump(), Solidity(integers).dump(1)};
    if (suite == "sakke-1024") list.push_back(hex.substr(2));
    return list;
  };
  const std::string cases[][3] = {
      {"bls-unchained-g1-rfc9380", "bf-g2.bls12-381", "--g2"},
      {"sakke", "sk-g1.sakke-1024", "--g1"}};
  for (const auto& [standard, name, group] : cases) {
    const std::string record = Stored(name + ".private");
    const Words part = absl::StrSplit(record, ':');
    for (const std::string& point : forms(part[3], group, part[7])) {
      EXPECT_EQ(Output({"ibe", "import_public_key", "--standard", standard,
                        "--point", point}),
                Stored(name + ".public"));
    }
    for (const std::string& point : forms(part[3], "--g1", part[9])) {
      EXPECT_EQ(Output({"ibe", "import_private_key", "--identity=alice",
                        "--public_key=old/" + name + ".public", "--point=-",
                        "--out=-"},
                       point),
                record);
    }
  }
  const std::string key = Output({"bls", "keygen", "--out=key"});
  const std::string signature =
      Output({"bls", "sign", "--secret_key=key", "--message=m"});
  const Words keys = forms("bls12-381", "--g1", key);
  const Words signatures = forms("bls12-381", "--g2", signature);
  for (size_t i = 0; i < keys.size(); ++i) {
    EXPECT_EQ(Output({"bls", "verify", "--message=m", "--public_key", keys[i],
                      "--signature", signatures[i]}),
              "true");
  }
}

TEST_F(TypedInputTest, NamesTheOtherEncodingsOfARefusedOperand) {
  const std::string theirs =
      Output({"convert", "--suite=bls12-377", "--g1=generator",
              "--encoding=arkworks_uncompressed"});
  for (const std::string& point : {theirs, "sum:" + theirs}) {
    EXPECT_THAT(Refusal({"convert", "--suite=bls12-377", "--g1", point}),
                HasSubstr("fits --point_encoding arkworks_uncompressed ("));
  }
  EXPECT_THAT(Refusal({"convert", "--suite=bls12-377", "--g1", theirs,
                       "--point_encoding=compressed"}),
              HasSubstr("--point_encoding uncompressed or arkworks_unc"));
  const std::string value =
      Output({"pair", "--g1=generator", "--g2=generator", "--encoding=blst"});
  EXPECT_THAT(Refusal({"blind", "--exponent=1", "--value", value}),
              HasSubstr("fits --value_encoding gnark, blst or arkworks ("));
  // Its encoding is not what is wrong with it.
  EXPECT_THAT(
      Refusal({"convert", "--suite=bn254", "--g1", std::string(128, '0')}),
      Not(HasSubstr("_encoding")));
}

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

TEST_F(TypedInputTest, EveryCommandKnowsASuitesOtherNames) {
  EXPECT_EQ(Output({"convert", "--suite=BLS12_381", "--g1=generator"}),
            BytesToHexString(LoadVectors("bls12-381").g1));
  EXPECT_EQ(Output({"bls", "public_key", "--suite=alt_bn128",
                    "--secret_key=old/bls.bn254.secret"}),
            Stored("bls.bn254.public"));
  EXPECT_THAT(Output({"load", "--suite=BN128", "--duration=100ms",
                      "--warmup=0s", "--json"}),
              HasSubstr("\"bn254\""));
}

// Each of snarkjs's fields goes in as its file has it.
TEST_F(TypedInputTest, ChecksPublishedGroth16Proofs) {
  if (!HasPublicData()) GTEST_SKIP() << kNoPublicData;
  for (const json& item : LoadPublicData("groth16.json")) {
    const json &key = item.at("verification_key"), &proof = item.at("proof");
    std::string sum = "sum:";
    for (const json& point : key.at("IC")) sum += point.dump() + ",";
    sum += "scalars=1";
    for (const std::string input : item.at("public")) sum += ",dec:" + input;
    const auto pairing = [](const json& p, const json& q) {
      return json::array({p, q});
    };
    json line = {
        {"op", "check"},
        {"suite", item.at("suite")},
        {"allow_identity", true},
        {"left", json::array({pairing(proof.at("pi_a"), proof.at("pi_b"))})},
        {"right",
         json::array({pairing(key.at("vk_alpha_1"), key.at("vk_beta_2")),
                      pairing(proof.at("pi_c"), key.at("vk_delta_2")),
                      pairing(sum, key.at("vk_gamma_2"))})}};
    EXPECT_EQ(Line(line), "true") << item.at("name");
    line["left"][0][0] = proof.at("pi_c");
    EXPECT_EQ(Line(line), "false") << item.at("name");
  }
}

}  // namespace
}  // namespace pairingd::test
