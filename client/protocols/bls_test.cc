#include "client/protocols/bls.h"

#include <csignal>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "client/client.h"
#include "client/protocols/bls_records.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/test_support.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/server_process.h"
#include "tests/support/vectors.h"

namespace pairingd::protocols {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using Strings = std::vector<std::string>;

constexpr char kFalse[] = "signature DOES_NOT_VERIFY";

Strings Outcomes(const std::vector<absl::Status>& verdicts) {
  Strings outcomes;
  for (const absl::Status& verdict : verdicts) {
    outcomes.push_back(Outcome(verdict));
  }
  return outcomes;
}

using BlsSuiteTest = testing::TestWithParam<std::string>;

TEST_P(BlsSuiteTest, SignsAggregatesAndProves) {
  const Bls bls(Server().Open(GetParam()));
  const Secret a = bls.KeyGen();
  const Secret b = Ok(bls.KeyGen(RandomBytes(32)));
  const Strings keys = {Ok(bls.SkToPk(a)), Ok(bls.SkToPk(b))};

  const std::string signature = Ok(bls.Sign(a, "one"));
  EXPECT_EQ(Outcome(bls.Verify(keys[0], "one", signature)), "OK");
  EXPECT_EQ(Outcome(bls.Verify(keys[0], "two", signature)), kFalse);
  EXPECT_EQ(Outcome(bls.Verify(keys[1], "one", signature)), kFalse);

  const std::string same =
      Ok(bls.Aggregate(Strings{signature, Ok(bls.Sign(b, "one"))}));
  EXPECT_EQ(Outcome(bls.FastAggregateVerify(keys, "one", same)), "OK");
  EXPECT_EQ(Outcome(bls.FastAggregateVerify(keys, "one", signature)), kFalse);

  const std::vector<Bls::CommitteeSignature> votes = {
      {"\3", "one", same}, {"\2", "one", signature}, {"\1", "one", signature}};
  EXPECT_THAT(Outcomes(bls.FastAggregateVerifyEach(keys, votes)),
              ElementsAre("OK", kFalse, "OK"));

  const std::string mixed =
      Ok(bls.Aggregate(Strings{signature, Ok(bls.Sign(b, ""))}));
  EXPECT_EQ(Outcome(bls.AggregateVerify(keys, Strings{"one", ""}, mixed)),
            "OK");
  EXPECT_EQ(Outcome(bls.AggregateVerify(keys, Strings{"", "one"}, mixed)),
            kFalse);

  EXPECT_EQ(Outcome(bls.PopVerify(keys[0], Ok(bls.PopProve(a)))), "OK");
  // A signature of the key is no proof: they have different tags.
  EXPECT_EQ(Outcome(bls.PopVerify(keys[0], Ok(bls.Sign(a, keys[0])))),
            "proof DOES_NOT_VERIFY");
}

TEST_P(BlsSuiteTest, SignsInG2WithTheKeyInFront) {
  const RemoteSuite suite = Server().Open(GetParam());
  const Bls bls(suite, {BlsScheme::kAug, v1::GROUP_G2});
  const Secret secret = bls.KeyGen();
  const std::string key = Ok(bls.SkToPk(secret));
  const std::string signature = Ok(bls.Sign(secret, "m"));
  EXPECT_EQ(Outcome(bls.Verify(key, "m", signature)), "OK");
  EXPECT_EQ(Outcome(bls.Verify(key, "n", signature)), kFalse);

  // As the manual defines it.
  const bool symmetric = suite.listing().symmetric();
  const std::string tag =
      "BLS_SIG_PAIRINGD-V1-" + GetParam() + (symmetric ? "_AUG_" : "-G2_AUG_");
  const std::string message = key + "m";
  const Point hash = {.kind = Point::Kind::kHashed,
                      .bytes = message,
                      .dst = GetParam() == kBls12Suite
                                 ? "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_"
                                 : std::string_view(tag)};
  EXPECT_EQ(Ok(suite.Multiply({v1::GROUP_G2, {{hash, secret.view()}}})).view(),
            signature);
  // pairingctl tells the groups apart by their lengths.
  EXPECT_EQ(key.size() == signature.size(), symmetric);
}

INSTANTIATE_TEST_SUITE_P(, BlsSuiteTest,
                         testing::ValuesIn(test::SuitesWithVectors()),
                         TestName);

using StoredBlsTest = testing::TestWithParam<std::string>;

TEST_P(StoredBlsTest, StillWorks) {
  const auto read = [](BlsKind kind, const std::string& extension) {
    const std::string text = Fixture("bls." + GetParam() + extension);
    const BlsRecord record = Ok(ParseBlsRecord(kind, text));
    const Secret again = FormatBlsRecord(kind, GetParam(), record.bytes.view());
    EXPECT_EQ(std::string(again.view()) + "\n", text);
    EXPECT_EQ(record.suite, GetParam());
    return record.bytes;
  };
  const Bls bls(Server().Open(GetParam()));
  const Secret key = read(BlsKind::kSecretKey, ".secret");
  EXPECT_EQ(Ok(bls.KeyGen(Secret(std::string(32, '\x11')))).view(), key.view());
  EXPECT_EQ(Ok(bls.SkToPk(key)), read(BlsKind::kPublicKey, ".public").view());
  EXPECT_EQ(Ok(bls.Sign(key, "A stored message.")),
            read(BlsKind::kSignature, ".signature").view());
  EXPECT_EQ(Ok(bls.PopProve(key)), read(BlsKind::kProof, ".proof").view());
}

INSTANTIATE_TEST_SUITE_P(, StoredBlsTest, testing::Values("bn254", "ss3-97"),
                         TestName);

TEST(BlsRecordTest, ASecretKeyMayNameItsSchemeAndGroup) {
  const std::string text = Fixture("bls.basic-g1.bls12-381.secret");
  const BlsRecord key = Ok(ParseBlsRecord(BlsKind::kSecretKey, text));
  EXPECT_EQ(key.options, (BlsOptions{BlsScheme::kBasic, v1::GROUP_G1}));
  const Secret again = FormatBlsRecord(BlsKind::kSecretKey, key.suite,
                                       key.bytes.view(), key.options);
  EXPECT_EQ(std::string(again.view()) + "\n", text);

  for (const auto& [scheme, group] : {std::pair{"nul", "g1"}, {"pop", "g3"}}) {
    const Secret line =
        FormatRecord("bls-secret-key",
                     {"bn254", {Secret("01"), Secret(scheme), Secret(group)}});
    EXPECT_EQ(ParseBlsRecord(BlsKind::kSecretKey, line.view()).status(),
              absl::InvalidArgumentError("names an unknown scheme or group"));
  }
}

class Bls12Test : public testing::Test {
 protected:
  const RemoteSuite suite_ = Server().Open("bls12-381");
  const Bls bls_{suite_};
  const Secret secret_ = bls_.KeyGen();
  const std::string public_ = Ok(bls_.SkToPk(secret_));
  const std::string signature_ = Ok(bls_.Sign(secret_, "m"));
};

TEST_F(Bls12Test, IsEthereumsByDefault) {
  EXPECT_EQ(bls_.options(), (BlsOptions{BlsScheme::kPop, v1::GROUP_G2}));
}

TEST_F(Bls12Test, RoundTripsAreAsStated) {
  const Strings keys(3, public_);
  const Strings signatures(3, signature_);
  const std::string sum = Ok(bls_.Aggregate(signatures));
  const std::string proof = Ok(bls_.PopProve(secret_));
  EXPECT_EQ(RoundTrips([&] { return bls_.KeyGen(Secret(32)); }), 0);
  EXPECT_EQ(RoundTrips([&] { return bls_.SkToPk(secret_); }), 1);
  EXPECT_EQ(RoundTrips([&] { return bls_.Sign(secret_, "m"); }), 1);
  EXPECT_EQ(RoundTrips([&] { return bls_.Verify(public_, "m", signature_); }),
            1);
  EXPECT_EQ(RoundTrips([&] { return bls_.PopProve(secret_); }), 2);
  EXPECT_EQ(RoundTrips([&] { return bls_.PopVerify(public_, proof); }), 1);
  EXPECT_EQ(RoundTrips([&] { return bls_.Aggregate(signatures); }), 1);
  EXPECT_EQ(RoundTrips([&] { return bls_.AggregateKeys(keys); }), 1);
  EXPECT_EQ(RoundTrips([&] {
              return bls_.AggregateVerify(keys, Strings(3, "m"), sum);
            }),
            1);
  EXPECT_EQ(
      RoundTrips([&] { return bls_.FastAggregateVerify(keys, "m", sum); }), 1);
}

TEST_F(Bls12Test, GivesEachOfAListItsOwnVerdict) {
  const Secret secret = bls_.KeyGen();
  const std::string key = Ok(bls_.SkToPk(secret));
  const std::string signature = Ok(bls_.Sign(secret, "m"));
  const std::string zero = "\xc0" + std::string(95, '\0');
  const std::string zero_key = zero.substr(0, 48);
  const std::string unflagged(96, '\0');
  const std::string huge(5 << 20, 'm');
  // The two that are swapped have the right sum.
  const std::vector<Bls::SignedMessage> list = {
      {public_, "m", signature_}, {public_, "m", signature},
      {key, "m", signature_},     {key, "m", ""},
      {key, "m", unflagged},      {zero_key, "m", zero},
      {key, huge, signature},     {key, "m", signature}};
  const Strings outcomes = Outcomes(bls_.VerifyEach(list));
  EXPECT_THAT(outcomes,
              ElementsAre("OK", kFalse, kFalse, "signature WRONG_LENGTH",
                          "signature POINT_MALFORMED",
                          "public_key IDENTITY_NOT_ALLOWED",
                          " MESSAGE_TOO_LARGE", "OK"));
  EXPECT_THAT(bls_.VerifyEach({}), ElementsAre());

  const std::string proof = Ok(bls_.PopProve(secret));
  const std::vector<Bls::Possession> proofs = {
      {public_, proof}, {key, proof}, {key, ""}};
  EXPECT_THAT(Outcomes(bls_.PopVerifyEach(proofs)),
              ElementsAre("proof DOES_NOT_VERIFY", "OK", "proof WRONG_LENGTH"));
}

TEST_F(Bls12Test, VerifiesTheSignersOfACommittee) {
  Strings keys(10, Ok(bls_.SkToPk(bls_.KeyGen())));
  keys[0] = keys[9] = public_;
  const std::string both = Ok(bls_.Aggregate(Strings(2, signature_)));
  const std::string nobody(2, '\0');
  const std::vector<Bls::CommitteeSignature> votes = {
      {"\1\2", "m", both}, {"\1\1", "m", both}, {"\1\6", "m", both},
      {"\1", "m", both},   {"", "m", both},     {nobody, "m", both}};
  EXPECT_THAT(
      Outcomes(bls_.FastAggregateVerifyEach(keys, votes)),
      ElementsAre("OK", kFalse, "signers WRONG_LENGTH", "signers WRONG_LENGTH",
                  "signers WRONG_LENGTH", "public_keys IDENTITY_NOT_ALLOWED"));
  keys[4].pop_back();
  EXPECT_THAT(Outcomes(bls_.FastAggregateVerifyEach(keys, votes)),
              Each("public_keys[4] WRONG_LENGTH"));
}

TEST_F(Bls12Test, WorksWithinSmallLimitsAndFailsAllWithoutAServer) {
  test::ServerProcess small = Ok(test::ServerProcess::Start(
      test::kServerBinary, {"--max_items=30", "--max_message_bytes=4000"}));
  const Bls bls(Ok(
      RemoteSuite::Open(Ok(client::Client::Create(
                            small.address(), {.retry = {.max_attempts = 1}})),
                        "bls12-381")));
  std::vector<Bls::SignedMessage> list(45, {public_, "m", signature_});
  list[33].message = "n";
  Strings expected(list.size(), "OK");
  expected[33] = kFalse;
  EXPECT_EQ(Outcomes(bls.VerifyEach(list)), expected);

  const Strings keys(100, public_);
  const std::string sum = Ok(bls_.Aggregate(Strings(100, signature_)));
  EXPECT_EQ(Outcome(bls.FastAggregateVerify(keys, "m", sum)), "OK");
  EXPECT_EQ(Outcome(bls.FastAggregateVerify(keys, "n", sum)), kFalse);

  small.Stop(SIGKILL);
  EXPECT_THAT(Outcomes(bls.VerifyEach(list)),
              testing::AllOf(testing::SizeIs(list.size()),
                             Each(testing::StartsWith("UNAVAILABLE"))));
}

// The draft accepts them one by one, but not their sum as a key.
TEST_F(Bls12Test, KeysThatCancel) {
  Strings keys(2, public_);
  keys[1][0] ^= 0x20;  // ZCash's sign flag.
  const std::string zero = "\xc0" + std::string(95, '\0');
  EXPECT_EQ(Outcome(bls_.AggregateVerify(keys, Strings{"m", "m"}, zero)), "OK");
  EXPECT_EQ(Outcome(bls_.AggregateVerify(keys, Strings{"m", "n"}, zero)),
            kFalse);
  EXPECT_EQ(Outcome(bls_.FastAggregateVerify(keys, "m", zero)),
            "public_keys IDENTITY_NOT_ALLOWED");
  keys[1] = zero.substr(0, 48);
  EXPECT_EQ(Outcome(bls_.AggregateVerify(keys, Strings{"m", "m"}, zero)),
            "public_keys[1] IDENTITY_NOT_ALLOWED");
  // The equation holds, since the identity adds nothing.
  EXPECT_EQ(Outcome(bls_.FastAggregateVerify(keys, "m", signature_)),
            "public_keys[1] IDENTITY_NOT_ALLOWED");
  keys[1] = std::string(1, '\0');
  EXPECT_EQ(Outcome(bls_.FastAggregateVerify(keys, "m", signature_)),
            "public_keys[1] IDENTITY_NOT_ALLOWED");
}

TEST_F(Bls12Test, NamesTheOperandAtFault) {
  EXPECT_EQ(Outcome(bls_.Verify(signature_, "m", signature_)),
            "public_key WRONG_LENGTH");
  EXPECT_EQ(Outcome(bls_.Verify(public_, "m", "")), "signature WRONG_LENGTH");
  Strings signatures(12, signature_);
  signatures[11].pop_back();
  EXPECT_EQ(Outcome(bls_.Aggregate(signatures)), "signatures[11] WRONG_LENGTH");
  EXPECT_EQ(Outcome(bls_.AggregateVerify(Strings{public_}, {}, signature_)),
            "messages MALFORMED");
  // End to end, these would pass for two keys.
  const Strings shifted = {public_.substr(0, 47), public_.back() + public_};
  const std::string both = Ok(bls_.Aggregate(Strings(2, signature_)));
  EXPECT_EQ(Outcome(bls_.FastAggregateVerify(shifted, "m", both)),
            "public_keys[0] WRONG_LENGTH");
  EXPECT_EQ(Outcome(bls_.FastAggregateVerify({}, "m", both)),
            "public_keys MALFORMED");
  EXPECT_EQ(Outcome(bls_.KeyGen(Secret(31))), "seed MALFORMED");
  EXPECT_EQ(Outcome(bls_.KeyGen(Secret(32), std::string(1023, 'i'))),
            "key_info MALFORMED");
  for (const Secret& key : {Secret(), Secret(32), Secret("\1"),
                            Secret(test::LoadVectors("bls12-381").order)}) {
    EXPECT_EQ(Outcome(bls_.Sign(key, "m")), "secret_key MALFORMED");
  }
}

}  // namespace
}  // namespace pairingd::protocols
