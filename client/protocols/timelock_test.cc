#include "client/protocols/timelock.h"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "client/protocols/age/age.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/protocols/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/public_data.h"

namespace pairingd::protocols {
namespace {

using ::nlohmann::json;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr uint64_t kRound = 1'000'000'000;

template <typename T>
std::string Message(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

// Its hash is from Python's hashlib.
json ChainInfo() { return json::parse(Fixture("timelock.chain.json")); }

TEST(DrandChainTest, ARoundIsNeverDueBeforeItsTime) {
  const DrandChain chain = Ok(ParseDrandChain(ChainInfo().dump()));
  const absl::Time genesis = absl::FromUnixSeconds(1'700'000'000);
  EXPECT_EQ(chain.TimeOf(1), genesis);
  EXPECT_EQ(chain.TimeOf(11), genesis + absl::Seconds(30));
  EXPECT_EQ(chain.TimeOf(std::numeric_limits<uint64_t>::max()),
            absl::InfiniteFuture());
  EXPECT_EQ(Ok(chain.RoundAt(genesis)), 1);
  EXPECT_EQ(Ok(chain.RoundAt(genesis + absl::Seconds(30))), 11);
  EXPECT_EQ(Ok(chain.RoundAt(genesis + absl::Milliseconds(30'001))), 12);
  for (const absl::Time time : {genesis - absl::Seconds(1),
                                absl::InfiniteFuture(), absl::InfinitePast()}) {
    EXPECT_EQ(Outcome(chain.RoundAt(time)), "time MALFORMED");
  }
}

TEST(DrandChainTest, ReadsTheKeysOfTheSecondApi) {
  json info = ChainInfo();
  info["beacon_id"] = "test";
  info.erase("metadata");
  const std::string second =
      absl::StrReplaceAll(info.dump(), {{"\"hash", "\"chain_hash"},
                                        {"groupHash", "genesis_seed"},
                                        {"schemeID", "scheme"}});
  EXPECT_EQ(absl::BytesToHexString(Ok(ParseDrandChain(second)).hash),
            info.value("hash", ""));
}

TEST(DrandChainTest, NamesWhatIsWrongWithADocument) {
  const std::string key = ChainInfo().at("public_key");
  const struct {
    const char* key;
    json value;
    const char* cause;
  } cases[] = {{"period", 30, "was altered"},
               {"genesis_time", 1, "was altered"},
               {"public_key", "b" + key.substr(1), "was altered"},
               {"groupHash", "00", "was altered"},
               {"metadata", 7, "was altered"},
               {"hash", nullptr, "has no \"hash\""},
               {"hash", "xyz", "hex digits"},
               {"period", 0, "\"period\" must be a whole number"},
               {"period", -3, "\"period\" must be a whole number"},
               {"period", "3", "\"period\" must be a whole number"},
               {"period", (int64_t{1} << 32) + 3, "\"period\" must be"},
               {"schemeID", "pedersen-bls-chained", "a chained scheme"},
               {"schemeID", nullptr, "a chained scheme"},
               {"schemeID", "bls-bn254-unchained-on-g1", "drand's schemes"},
               {"schemeID", "pedersen-bls-unchained", "wrong length"}};
  for (const auto& c : cases) {
    json info = ChainInfo();
    info.merge_patch({{c.key, c.value}});
    EXPECT_EQ(Outcome(ParseDrandChain(info.dump())), "chain MALFORMED");
    EXPECT_THAT(Message(ParseDrandChain(info.dump())), HasSubstr(c.cause));
  }
  for (const std::string& text :
       {std::string(), std::string("[]"), std::string(100'000, '['),
        std::string(R"({"round": 1})"), std::string(R"({"round": 1e999})"),
        std::string(R"({"round": 1.5, "signature": "00"})")}) {
    EXPECT_EQ(Outcome(ParseDrandBeacon(text)), "beacon MALFORMED");
  }
}

class TimelockTest : public testing::Test {
 protected:
  DrandBeacon BeaconOf(uint64_t round) const {
    const IbeMasterKey master =
        Ok(ParseIbeMasterKey(Fixture("bf-g2.bls12-381.master")));
    return {round,
            std::string(
                Ok(ibe_.Extract(master, RoundIdentity(round))).point.view())};
  }

  age::Stanza StanzaFor(uint64_t round) const {
    return {{"tlock", std::to_string(round), ChainInfo().at("hash")},
            Ok(timelock_.WrapEach(round, {&file_key_, 1}))[0]};
  }

  std::string FileWith(const std::vector<age::Stanza>& stanzas) const {
    return Ok(InMemory("hello", [&](Source source, Sink sink) {
      return age::Encrypt(file_key_, stanzas, age::Form::kBinary, source, sink);
    }));
  }

  const Ibe ibe_{Server().Open("bls12-381")};
  const Timelock timelock_{ibe_, Ok(ParseDrandChain(ChainInfo().dump()))};
  const DrandBeacon beacon_ =
      Ok(ParseDrandBeacon(Fixture("timelock.beacon.json")));
  const Secret file_key_ = RandomBytes(age::kFileKeyBytes);
};

TEST_F(TimelockTest, OpensStoredFiles) {
  for (const char* name : {"timelock.binary.tle", "timelock.armored.tle"}) {
    EXPECT_EQ(Ok(timelock_.Decrypt(beacon_, Fixture(name))),
              "A stored message.");
  }
}

TEST_F(TimelockTest, OpensDrandsOwnFiles) {
  if (!test::HasPublicData()) GTEST_SKIP() << test::kNoPublicData;
  int opened = 0;
  for (const json& info : test::LoadPublicData("drand-chains.json")) {
    const Timelock timelock(ibe_, Ok(ParseDrandChain(info.dump())));
    for (const json& file : test::LoadPublicData("tlock.json")) {
      const absl::StatusOr<std::string> message = timelock.Decrypt(
          Ok(ParseDrandBeacon(file.dump())), file.value("age_file", ""));
      if (file.at("chain_hash") == info.at("hash")) {
        EXPECT_EQ(Ok(message), file.value("plaintext", ""));
        ++opened;
      } else {
        EXPECT_THAT(Message(message),
                    StartsWith("ciphertext: is for the chain " +
                               file.value("chain_hash", "")));
      }
    }
    // Every scheme, with the beacons that its chain has published.
    for (const json& published : test::LoadPublicData("drand.json")) {
      if (published.at("public_key") != info.at("public_key")) continue;
      const DrandBeacon beacon = Ok(ParseDrandBeacon(published.dump()));
      EXPECT_EQ(Ok(timelock.Decrypt(beacon,
                                    Ok(timelock.Encrypt(beacon.round, "hi")))),
                "hi");
      ++opened;
    }
  }
  EXPECT_EQ(opened, 2 + 7);
}

TEST_F(TimelockTest, AWrongBeaconsErrorNamesTheRound) {
  const std::string file = Ok(timelock_.Encrypt(kRound, "hello"));
  DrandBeacon beacon = BeaconOf(7);
  EXPECT_EQ(Message(timelock_.Decrypt(beacon, file)),
            "beacon: is of round 7, but the file needs round 1000000000");
  beacon.round = kRound;
  for (int i = 0; i < 2; ++i) {
    EXPECT_THAT(Message(timelock_.Decrypt(beacon, file)),
                StartsWith("beacon: its signature is not that of round "
                           "1000000000 of this chain"));
    beacon.signature += beacon.signature;
  }
}

// Its sender could otherwise make a file that only a false beacon opens.
TEST_F(TimelockTest, RefusesAFalseBeaconThatWouldOpenTheFile) {
  age::Stanza stanza = StanzaFor(7);
  stanza.arguments[1] = "8";
  EXPECT_EQ(Outcome(timelock_.Decrypt({8, BeaconOf(7).signature},
                                      FileWith({stanza}))),
            "beacon DOES_NOT_VERIFY");
}

TEST_F(TimelockTest, FindsItsStanzaAmongOthers) {
  const age::Stanza stranger = {{"X25519", "share"}, std::string(32, 'x')};
  const age::Stanza unknown = {{"tlock", "of", "another", "shape"}, ""};
  const age::Stanza other_chain = {{"tlock", "7", std::string(64, 'a')}, "x"};
  const std::string file = FileWith(
      {stranger, unknown, other_chain, StanzaFor(kRound), StanzaFor(7)});
  EXPECT_EQ(Ok(timelock_.Decrypt(beacon_, file)), "hello");
  EXPECT_EQ(Ok(timelock_.Decrypt(BeaconOf(7), file)), "hello");
  EXPECT_EQ(Message(timelock_.Decrypt(BeaconOf(8), file)),
            "beacon: is of round 8, but the file needs round 7");
  EXPECT_EQ(Message(timelock_.Decrypt(beacon_, FileWith({stranger}))),
            "ciphertext: is an age file with no tlock stanza");
  EXPECT_EQ(Outcome(timelock_.Decrypt(beacon_, FileWith({other_chain}))),
            "ciphertext MISMATCH");
  for (const char* round : {"0", "+7", "0x7", "18446744073709551616"}) {
    age::Stanza stanza = StanzaFor(7);
    stanza.arguments[1] = round;
    EXPECT_EQ(Outcome(timelock_.Decrypt(beacon_, FileWith({stanza}))),
              "ciphertext MALFORMED");
  }
}

TEST_F(TimelockTest, RefusesEveryAlteredByte) {
  const std::string file = Fixture("timelock.binary.tle");
  for (size_t i = 0; i < file.size(); ++i) {
    std::string altered = file;
    altered[i] ^= 1;
    EXPECT_THAT(Outcome(timelock_.Decrypt(beacon_, altered)),
                testing::AnyOf(StartsWith("ciphertext "), "beacon MISMATCH"))
        << i;
  }
}

TEST_F(TimelockTest, AListTakesTheRoundTripsOfOneKey) {
  std::vector<Secret> keys(100);
  for (Secret& key : keys) key = RandomBytes(Ibe::kKeyBytes);
  std::vector<std::string> wrapped;
  EXPECT_EQ(RoundTrips([&] {
              wrapped = Ok(timelock_.WrapEach(kRound, keys));
              return absl::OkStatus();
            }),
            1);
  const std::vector<std::string_view> views(wrapped.begin(), wrapped.end());
  std::vector<absl::StatusOr<Secret>> opened;
  EXPECT_EQ(RoundTrips([&] {
              opened = timelock_.UnwrapEach(beacon_, views);
              return absl::OkStatus();
            }),
            2);
  for (size_t i = 0; i < keys.size(); ++i) {
    EXPECT_EQ(Ok(opened.at(i)).view(), keys[i].view());
  }
  for (const auto& key : timelock_.UnwrapEach({7, beacon_.signature}, views)) {
    EXPECT_EQ(Outcome(key), "beacon DOES_NOT_VERIFY");
  }
  EXPECT_EQ(Outcome(timelock_.WrapEach(0, keys)), "round MALFORMED");
}

TEST_F(TimelockTest, AListMayBeOverTheServersLimits) {
  const std::vector<Secret> keys(4200, file_key_);
  const std::vector<std::string> wrapped = Ok(timelock_.WrapEach(kRound, keys));
  ASSERT_EQ(wrapped.size(), keys.size());
  const std::vector<std::string_view> ends = {wrapped.front(), wrapped.back()};
  for (const auto& key : timelock_.UnwrapEach(beacon_, ends)) {
    EXPECT_EQ(Ok(key).view(), file_key_.view());
  }
}

}  // namespace
}  // namespace pairingd::protocols
