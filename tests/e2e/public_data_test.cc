// Data that other projects publish, through the running server. The tests of
// examples/ verify drand's beacons, and the KZG and Groth16 proofs.

#include "tests/support/public_data.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "client/client.h"
#include "client/protocols/bls.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/timelock.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/harness.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::MakeFactor;
using client::MakeTerm;
using client::Pairing;
using ::nlohmann::json;
using protocols::Secret;

std::string Bytes(const json& hex) { return FromHex(hex.get<std::string>()); }

class PublicDataTest : public SuiteTest {
 protected:
  void SetUp() override {
    SuiteTest::SetUp();
    if (!HasPublicData()) GTEST_SKIP() << kNoPublicData;
  }

  protocols::RemoteSuite Remote() const {
    return Must(protocols::RemoteSuite::Open(client(), suite()));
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
  for (const json& item : LoadPublicData("checks.json")) {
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

// The item as a public check, with its stated verdict.
Case PublicCase(const json& item, bool fixed) {
  Case c = {item.at("name"), client::MakeOperation(CheckOf(item, fixed)),
            Refusal(kAnyPointReason, "left[")};
  if (item.at("expect") != "invalid") {
    c.expected.mutable_check()->set_equal(item.at("expect"));
  }
  return Public(c);
}

// From a true check, two that are false by errors that cancel, and one that is
// malformed.
Cases Spoiled(const Case& good) {
  Cases cases(3, good);
  const v1::Factor error =
      MakeFactor(Pairing(client::Generator(), client::Generator()));
  *cases[0].operation.mutable_check()->add_left() = error;
  *cases[1].operation.mutable_check()->add_right() = error;
  for (Case& c : cases) c.expected.mutable_check()->set_equal(false);
  *cases[2].operation.mutable_check()->add_right() =
      MakeFactor(Pairing(client::Generator(), EncodedPoint("short")));
  cases[2].expected = Refusal("WRONG_LENGTH", "right[0].base.pairing.g2");
  return cases;
}

TEST_P(ChecksTest, GiveTheStatedVerdictsTogether) {
  std::mt19937 random(GTEST_FLAG_GET(random_seed));
  Cases good;
  Cases bad;
  for (const json& item : LoadPublicData("checks.json")) {
    if (item.at("suite") != suite()) continue;
    (item.at("expect") == true ? good : bad)
        .push_back(PublicCase(item, /*fixed=*/random() % 2 == 0));
  }
  ASSERT_FALSE(good.empty());
  for (int i = 0; i < 3; ++i) {
    for (const Case& c : Spoiled(good[random() % good.size()])) {
      bad.push_back(c);
    }
  }
  // The true checks with none of the others, with a few, and with all.
  Cases cases;
  for (const size_t count : {size_t{0}, size_t{1}, size_t{4}, bad.size()}) {
    std::ranges::shuffle(bad, random);
    cases = good;
    cases.insert(cases.end(), bad.begin(), bad.begin() + count);
    std::ranges::shuffle(cases, random);
    ExpectInBatch(server(), cases);
  }
  ExpectResults(cases, server().Stream(Operations(cases)));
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
  for (const json& map : LoadPublicData("rfc9380.json")) {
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

protocols::IbePrivateKey TimelockKey(const json& beacon) {
  return {Must(protocols::DrandPublicKey(beacon.at("scheme").get<std::string>(),
                                         Bytes(beacon.at("public_key")))),
          protocols::RoundIdentity(beacon.at("round")),
          Secret(Bytes(beacon.at("signature")))};
}

// Each scheme's tag and group order, including one that has no tlock file.
TEST_P(Bls12Test, DrandBeaconsAreTimelockKeys) {
  const protocols::Ibe ibe(Remote());
  std::map<std::string, int> schemes;
  for (const json& beacon : LoadPublicData("drand.json")) {
    if (beacon.contains("previous_signature")) continue;
    const std::string scheme = beacon.at("scheme");
    ++schemes[scheme];
    EXPECT_EQ(ibe.Validate(TimelockKey(beacon)), absl::OkStatus()) << scheme;
  }
  EXPECT_EQ(schemes.size(), 3);
}

TEST_P(Bls12Test, OpensAndReproducesTlockStanzas) {
  const protocols::Ibe ibe(Remote());
  for (const json& file : LoadPublicData("tlock.json")) {
    SCOPED_TRACE(file.at("name").get<std::string>());
    const protocols::IbePrivateKey key = TimelockKey(file);
    const std::string body =
        Bytes(file.at("u")) + Bytes(file.at("v")) + Bytes(file.at("w"));
    const Secret file_key(Bytes(file.at("file_key")));
    EXPECT_EQ(Must(ibe.UnwrapKey(key, body)).view(), file_key.view());
    EXPECT_EQ(Must(ibe.WrapKeyWithSigma(key.public_key, key.identity, file_key,
                                        Secret(Bytes(file.at("sigma"))))),
              body);
  }
}

// The result of one of Ethereum's cases, as its `output` would state it.
json EthereumOutput(const protocols::Bls& bls, std::string_view function,
                    const json& input) {
  const auto bytes = [&](const char* name) { return Bytes(input.at(name)); };
  const auto list = [](const json& items) {
    std::vector<std::string> all;
    for (const json& item : items) all.push_back(Bytes(item));
    return all;
  };
  const auto verdict = [](const absl::Status& status) -> json {
    EXPECT_TRUE(status.ok() || absl::IsInvalidArgument(status)) << status;
    return status.ok();
  };
  const auto point = [&](const absl::StatusOr<std::string>& result) -> json {
    if (verdict(result.status()) == false) return nullptr;
    return absl::BytesToHexString(*result);
  };
  if (function == "sign") {
    return point(bls.Sign(Secret(bytes("privkey")), bytes("message")));
  }
  if (function == "aggregate") return point(bls.Aggregate(list(input)));
  if (function == "verify") {
    return verdict(
        bls.Verify(bytes("pubkey"), bytes("message"), bytes("signature")));
  }
  if (function == "aggregate_verify") {
    return verdict(bls.AggregateVerify(list(input.at("pubkeys")),
                                       list(input.at("messages")),
                                       bytes("signature")));
  }
  return verdict(bls.FastAggregateVerify(list(input.at("pubkeys")),
                                         bytes("message"), bytes("signature")));
}

TEST_P(Bls12Test, GivesTheOutputsOfEthereumsSignatureCases) {
  const protocols::Bls bls(Remote());
  std::map<std::string, int> functions;
  for (const json& item : LoadPublicData("ethereum-bls.json")) {
    const std::string name = item.at("name");
    // ChecksTest has these.
    if (name.starts_with("deserialization")) continue;
    const std::string function = name.substr(0, name.find('/'));
    ++functions[function];
    EXPECT_EQ(EthereumOutput(bls, function, item.at("input")).dump(),
              item.at("output").dump())
        << name;
  }
  EXPECT_EQ(functions.size(), 5);
}

INSTANTIATE_TEST_SUITE_P(, Bls12Test,
                         testing::ValuesIn(OnEachKernel({"bls12-381"})),
                         testing::PrintToStringParamName());

using SakkeTest = PublicDataTest;

std::string Uncompressed(const json& example, const std::string& name) {
  return "\4" + Bytes(example.at(name + "x")) + Bytes(example.at(name + "y"));
}

TEST_P(SakkeTest, ReproducesTheExampleOfRfc6508) {
  const json example = LoadPublicData("rfc6508.json");
  const protocols::RemoteSuite remote = Remote();
  const protocols::Ibe ibe(remote);
  const protocols::IbeMasterKey master =
      Must(ibe.SetUp(protocols::IbeScheme::kSakaiKasahara, v1::GROUP_G1,
                     remote.scalars().Reduce(Bytes(example.at("z")))));
  EXPECT_EQ(master.public_key.point, Uncompressed(example, "Z"));

  const std::string identity = Bytes(example.at("b"));
  const protocols::IbePrivateKey key = Must(ibe.Extract(master, identity));
  EXPECT_EQ(key.point.view(), Uncompressed(example, "Kb"));
  EXPECT_EQ(ibe.Validate(key), absl::OkStatus());

  // The RFC's H, which the file lacks.
  const std::string data =
      Uncompressed(example, "Rb") + FromHex("89e0bc661aa1e91638e6acc84e496507");
  const Secret ssv(Bytes(example.at("SSV")));
  EXPECT_EQ(Must(ibe.WrapKey(master.public_key, identity, ssv)), data);
  EXPECT_EQ(Must(ibe.UnwrapKey(key, data)).view(), ssv.view());
}

TEST_P(SakkeTest, GivesTheValuesOfRfc6508) {
  const json example = LoadPublicData("rfc6508.json");
  const auto point = [&](const std::string& name) {
    return EncodedPoint(Uncompressed(example, name),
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
