// Data that other projects publish, through the running server. It is not ours
// to commit, so these tests are skipped unless PAIRINGD_PUBLIC_VECTORS names
// its folder.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/client.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "openssl/sha.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/harness.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::Fixed;
using client::Generator;
using client::MakeFactor;
using client::MakeTerm;
using client::Pairing;
using ::nlohmann::json;

std::string Bytes(const json& hex) { return FromHex(hex.get<std::string>()); }

std::string Sha256(std::string_view data) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(data.data()), data.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

// `data` plus the start of the hash of `input`.
std::string Unmask(std::string data, std::string_view input) {
  const std::string mask = Sha256(input);
  for (size_t i = 0; i < data.size(); ++i) data[i] ^= mask.at(i);
  return data;
}

// The point that a drand chain signs in a round.
v1::Point RoundPoint(const json& beacon, uint64_t round) {
  std::string message = FromHex(beacon.value("previous_signature", ""));
  for (int shift = 56; shift >= 0; shift -= 8) {
    message.push_back(static_cast<char>(round >> shift));
  }
  return client::HashedPoint(Sha256(message),
                             beacon.at("dst").get<std::string>());
}

// The pairing of a point in the group of a chain's signatures with one in the
// group of its key.
v1::Base ChainPairing(const json& beacon, const v1::Point& as_signature,
                      const v1::Point& as_key) {
  return Bytes(beacon.at("signature")).size() == 48
             ? Pairing(as_signature, as_key)
             : Pairing(as_key, as_signature);
}

class PublicDataTest : public SuiteTest {
 protected:
  void SetUp() override {
    SuiteTest::SetUp();
    if (Folder().empty()) GTEST_SKIP() << "PAIRINGD_PUBLIC_VECTORS is not set";
  }

  static json Load(std::string_view name) {
    const std::string path = absl::StrCat(Folder(), "/", name);
    std::ifstream file(path);
    EXPECT_TRUE(file.is_open()) << "cannot read " << path;
    json data = json::parse(file);
    EXPECT_FALSE(data.empty());
    return data;
  }

 private:
  static std::string_view Folder() {
    const char* folder = std::getenv("PAIRINGD_PUBLIC_VECTORS");
    return folder == nullptr ? "" : folder;
  }
};

// Each kernel on those of `suites` that are served.
auto Served(std::vector<std::string> suites) {
  std::erase_if(suites, [](const std::string& suite) {
    return core::FindSuite(suite) == nullptr;
  });
  return testing::ValuesIn(OnEachKernel(suites));
}

// The pairing checks of EIP-197, EIP-2537, Ethereum's signatures, KZG, Groth16
// and drand.
using ChecksTest = PublicDataTest;

v1::CheckRequest CheckOf(const json& item, bool fixed) {
  const auto point = [&](const json& hex) {
    v1::Point point = EncodedPoint(Bytes(hex));
    if (item.at("source").get<std::string>().starts_with("eip2537")) {
      point.set_encoding(v1::POINT_ENCODING_EIP2537);
    }
    return point;
  };
  std::vector<v1::Factor> factors;
  for (const json& pair : item.at("pairs")) {
    v1::Point g2 = point(pair.at("g2"));
    g2.set_fixed(fixed);
    factors.push_back(MakeFactor(Pairing(point(pair.at("g1")), g2)));
  }
  auto request =
      client::MakeCheckRequest(item.at("suite").get<std::string>(), factors);
  request.mutable_allow()->set_identity(true);
  return request;
}

json Verdict(const v1::Result& result) {
  if (result.has_check()) return result.check().equal();
  const std::string& reason = result.error().reason();
  const bool bad_point =
      reason == "WRONG_LENGTH" || reason.starts_with("POINT_");
  return bad_point ? "invalid" : result.error().message();
}

TEST_P(ChecksTest, GiveTheStatedVerdicts) {
  std::vector<json> items;
  std::vector<v1::Operation> operations;
  for (const json& item : Load("checks.json")) {
    if (item.at("suite") != suite()) continue;
    for (const bool fixed : {false, true}) {
      items.push_back(item);
      operations.push_back(client::MakeOperation(CheckOf(item, fixed)));
    }
  }
  ASSERT_FALSE(items.empty());
  const std::vector<v1::Result> batch = server().Batch(operations);
  for (size_t i = 0; i < items.size(); ++i) {
    SCOPED_TRACE(items[i].at("name").get<std::string>());
    EXPECT_EQ(Verdict(batch[i]).dump(), items[i].at("expect").dump());
    EXPECT_EQ(Verdict(server().Alone(operations[i])).dump(),
              items[i].at("expect").dump());
  }
}

INSTANTIATE_TEST_SUITE_P(, ChecksTest, Served({"bls12-381", "bn254"}),
                         testing::PrintToStringParamName());

using Bls12Test = PublicDataTest;

// From "0xC0" or "0xC0,0xC1" to the order of the ZCash form.
std::string Coordinate(const json& text) {
  std::string bytes;
  const std::string list = text;
  for (const std::string_view number : absl::StrSplit(list, ',')) {
    bytes.insert(0, FromHex(number.substr(2)));
  }
  return bytes;
}

TEST_P(Bls12Test, HashesAsRfc9380) {
  int groups = 0;
  for (const json& map : Load("rfc9380.json")) {
    if (!map.at("randomOracle").get<bool>()) continue;
    ++groups;
    ASSERT_FALSE(map.at("vectors").empty());
    for (const json& item : map.at("vectors")) {
      auto request = client::MakeMultiplyRequest(
          suite(),
          map.at("curve") == "BLS12-381 G1" ? v1::GROUP_G1 : v1::GROUP_G2,
          {MakeTerm(client::HashedPoint(item.at("msg").get<std::string>(),
                                        map.at("dst").get<std::string>()))});
      request.set_encoding(v1::POINT_ENCODING_UNCOMPRESSED);
      EXPECT_EQ(
          Must(client().Multiply(request)).point(),
          Coordinate(item.at("P").at("x")) + Coordinate(item.at("P").at("y")));
    }
  }
  EXPECT_EQ(groups, 2);
}

TEST_P(Bls12Test, VerifiesDrandBeaconsInOneCheck) {
  for (const json& beacon : Load("drand.json")) {
    const v1::Point key = Fixed(EncodedPoint(Bytes(beacon.at("public_key"))));
    const v1::Point signature = EncodedPoint(Bytes(beacon.at("signature")));
    const auto verifies = [&](uint64_t round) {
      return Must(client().Check(client::MakeCheckRequest(
                      suite(),
                      {MakeFactor(ChainPairing(
                          beacon, RoundPoint(beacon, round), key))},
                      {MakeFactor(
                          ChainPairing(beacon, signature, Generator()))})))
          .equal();
    };
    const uint64_t round = beacon.at("round");
    EXPECT_TRUE(verifies(round)) << beacon.dump();
    EXPECT_FALSE(verifies(round + 1)) << beacon.dump();
  }
}

TEST_P(Bls12Test, RecoversTlockFileKeys) {
  for (const json& file : Load("tlock.json")) {
    SCOPED_TRACE(file.at("name").get<std::string>());
    const v1::PointPair points =
        ChainPairing(file, EncodedPoint(Bytes(file.at("signature"))),
                     EncodedPoint(Bytes(file.at("u"))))
            .pairing();
    auto decryption =
        client::MakePairRequest(suite(), points.g1(), points.g2());
    decryption.set_encoding(v1::ENCODING_GNARK);
    const std::string value = Must(client().Pair(decryption)).value();
    const std::string sigma = Unmask(Bytes(file.at("v")), "IBE-H2" + value);
    EXPECT_EQ(Unmask(Bytes(file.at("w")), "IBE-H4" + sigma),
              Bytes(file.at("file_key")));

    // The sender reached the same value by blinding.
    auto encryption = client::MakeBlindRequest(
        suite(),
        ChainPairing(file, RoundPoint(file, file.at("round")),
                     EncodedPoint(Bytes(file.at("public_key")))),
        {Bytes(file.at("scalar"))});
    encryption.set_encoding(v1::ENCODING_GNARK);
    EXPECT_THAT(Must(client().Blind(encryption)).values(),
                testing::ElementsAre(value));
  }
}

INSTANTIATE_TEST_SUITE_P(, Bls12Test,
                         testing::ValuesIn(OnEachKernel({"bls12-381"})),
                         testing::PrintToStringParamName());

using SakkeTest = PublicDataTest;

TEST_P(SakkeTest, GivesTheValuesOfRfc6508) {
  const json example = Load("rfc6508.json");
  const auto point = [&](const std::string& name) {
    return EncodedPoint(
        "\4" + Bytes(example.at(name + "x")) + Bytes(example.at(name + "y")),
        v1::POINT_ENCODING_UNCOMPRESSED);
  };
  const auto pair = [&](const std::string& p, const std::string& q) {
    auto request = client::MakePairRequest(suite(), point(p), point(q));
    request.set_encoding(v1::ENCODING_RFC6508);
    return Must(client().Pair(request)).value();
  };
  const std::string g = Bytes(example.at("g"));
  const std::string g_to_r = Bytes(example.at("g_to_r"));
  EXPECT_EQ(pair("P", "P"), g);
  EXPECT_EQ(pair("Rb", "Kb"), g_to_r);

  auto blind = client::MakeBlindRequest(
      suite(), client::EncodedValue(g, v1::ENCODING_RFC6508),
      {Bytes(example.at("r"))});
  blind.set_encoding(v1::ENCODING_RFC6508);
  EXPECT_THAT(Must(client().Blind(blind)).values(),
              testing::ElementsAre(g_to_r));
}

INSTANTIATE_TEST_SUITE_P(, SakkeTest, Served({"sakke-1024"}),
                         testing::PrintToStringParamName());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(SakkeTest);

}  // namespace
}  // namespace pairingd::test
