// Points as other tools print them, wherever they can occur.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/test_support.h"
#include "client/cli/typed_input_test.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/public_data.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using ::absl::BytesToHexString;
using ::absl::StrCat;
using ::nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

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
