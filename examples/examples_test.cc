// Runs each example against a real server. All but Joux's need the public data.

#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/test_server.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "openssl/bn.h"
#include "openssl/crypto.h"
#include "tests/support/public_data.h"
#include "tests/support/subprocess.h"
#include "tests/support/vectors.h"

namespace pairingd::examples {
namespace {

using ::nlohmann::json;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::SizeIs;

// What follows the last colon of each line that the example prints.
std::vector<std::string> Answers(const std::string& example,
                                 const std::string& argument, int status) {
  const auto process = protocols::Ok(test::Subprocess::Start(
      {"examples/" + example, protocols::TestServer::Shared().address(),
       argument}));
  EXPECT_EQ(process->Wait(absl::Minutes(2)), status) << process->Stderr();
  std::vector<std::string> lines = absl::StrSplit(
      process->Stdout() + process->Stderr(), '\n', absl::SkipEmpty());
  for (std::string& line : lines) line.erase(0, line.rfind(": ") + 2);
  return lines;
}

TEST(JouxTest, ThreePartiesReachOneFreshKey) {
  const std::vector<std::string> keys = Answers("joux", "ssp-1536", 0);
  ASSERT_THAT(keys, ElementsAre(SizeIs(64), keys.at(0), keys.at(0)));
  EXPECT_NE(Answers("joux", "ssp-1536", 0), keys);
  EXPECT_THAT(Answers("joux", "bn254", 2),
              ElementsAre("bn254 is not a symmetric suite of this server"));
}

class VerifierTest : public testing::Test {
 protected:
  void SetUp() override {
    if (!test::HasPublicData()) GTEST_SKIP() << test::kNoPublicData;
  }

  static std::string Saved(const json& data) {
    std::string path = testing::TempDir() + "/altered.json";
    std::ofstream(path) << data;
    return path;
  }
};

TEST_F(VerifierTest, DrandBeaconsHoldForTheirRoundsAlone) {
  json beacons = test::LoadPublicData("drand.json");
  EXPECT_THAT(Answers("drand", test::PublicDataPath("drand.json"), 0),
              AllOf(SizeIs(beacons.size()), Each("valid")));
  for (json& beacon : beacons) {
    beacon["round"] = beacon.at("round").get<uint64_t>() + 1;
  }
  EXPECT_THAT(Answers("drand", Saved(beacons), 1),
              AllOf(SizeIs(beacons.size()), Each("invalid")));
}

TEST_F(VerifierTest, KzgCasesGiveTheStatedVerdicts) {
  const json cases = test::LoadPublicData("kzg.json").at("cases");
  std::vector<testing::Matcher<std::string>> expected;
  for (const json& item : cases) {
    const json& output = item.at("output");
    expected.push_back(testing::StartsWith(output.is_null() ? "refused"
                                           : output == true ? "valid"
                                                            : "invalid"));
  }
  EXPECT_THAT(Answers("kzg", test::PublicDataPath("kzg.json"), 1),
              testing::ElementsAreArray(expected));
}

// A decimal number plus a big-endian one, in decimal.
std::string Plus(const std::string& decimal, std::string_view bytes) {
  BIGNUM* sum = nullptr;
  BIGNUM* const addend =
      BN_bin2bn(protocols::Unsigned(bytes), bytes.size(), nullptr);
  EXPECT_TRUE(BN_dec2bn(&sum, decimal.c_str()) && BN_add(sum, sum, addend));
  char* const digits = BN_bn2dec(sum);
  std::string text = digits;
  OPENSSL_free(digits);
  BN_free(sum);
  BN_free(addend);
  return text;
}

TEST_F(VerifierTest, Groth16RefusesAnInputPlusTheOrder) {
  EXPECT_THAT(Answers("groth16", test::PublicDataPath("groth16.json"), 0),
              ElementsAre("valid", "valid"));
  for (const json& item : test::LoadPublicData("groth16.json")) {
    json altered = json::array({item, item});
    const std::string input = item.at("public").at(0);
    altered[0]["public"][0] = Plus(input, "\1");
    altered[1]["public"][0] = Plus(
        input, test::LoadVectors(item.at("suite").get<std::string>()).order);
    EXPECT_THAT(Answers("groth16", Saved(altered), 1),
                ElementsAre("invalid", "refused, SCALAR_NOT_REDUCED"));
  }
}

}  // namespace
}  // namespace pairingd::examples
