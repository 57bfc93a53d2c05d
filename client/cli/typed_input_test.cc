// Operands as other tools print them: each case of testdata/typed-input.json,
// and then numbers, keys and suites' names wherever they can occur.

#include "client/cli/typed_input_test.h"

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using ::absl::BytesToHexString;
using ::absl::StrCat;
using ::nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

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

}  // namespace
}  // namespace pairingd::test
