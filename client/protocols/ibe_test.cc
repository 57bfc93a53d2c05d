#include "client/protocols/ibe.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/client.h"
#include "client/protocols/hybrid.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/payload.h"
#include "client/protocols/test_support.h"
#include "client/protocols/timelock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/vectors.h"

namespace pairingd::protocols {
namespace {

constexpr IbeScheme kBf = IbeScheme::kBonehFranklin;
constexpr IbeScheme kSk = IbeScheme::kSakaiKasahara;

std::string Flipped(std::string bytes, size_t index) {
  bytes.at(index) ^= 1;
  return bytes;
}

using EverySuiteTest = testing::TestWithParam<std::string>;

TEST_P(EverySuiteTest, OnlyTheIdentitysKeyDecrypts) {
  const Ibe ibe(Server().Open(GetParam()));
  const test::SuiteVectors vectors = test::LoadVectors(GetParam());
  for (const IbeScheme scheme : {kBf, kSk}) {
    for (const v1::Group group : {v1::GROUP_G1, v1::GROUP_G2}) {
      if (group == v1::GROUP_G2 && vectors.g1 == vectors.g2) continue;
      SCOPED_TRACE(testing::Message() << SchemeName(scheme) << " G" << group);
      const IbeMasterKey master = Ok(ibe.SetUp(scheme, group));
      const IbePrivateKey alice = Ok(ibe.Extract(master, "alice"));
      IbePrivateKey bob = Ok(ibe.Extract(master, "bob"));
      const std::string sent =
          Ok(Encrypt(ibe, master.public_key, "alice", "hello"));

      EXPECT_EQ(Outcome(ibe.Validate(alice)), "OK");
      EXPECT_EQ(Ok(Decrypt(ibe, alice, sent)), "hello");
      EXPECT_EQ(Outcome(Decrypt(ibe, bob, sent)),
                "ciphertext DOES_NOT_DECRYPT");
      bob.identity = "alice";
      EXPECT_EQ(Outcome(ibe.Validate(bob)), "private_key DOES_NOT_VERIFY");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EverySuiteTest,
                         testing::ValuesIn(test::SuitesWithVectors()),
                         TestName);

// On keys that an earlier release stored, which cover every dialect.
class StoredKeysTest : public testing::TestWithParam<std::string> {
 protected:
  static std::string File(const char* kind) {
    return Fixture(GetParam() + "." + kind);
  }

  const IbeMasterKey master_ = Ok(ParseIbeMasterKey(File("master")));
  const IbePublicKey public_ = Ok(ParseIbePublicKey(File("public")));
  const IbePrivateKey alice_ = Ok(ParseIbePrivateKey(File("private")));
  const Ibe ibe_{Server().Open(public_.suite)};
  const Secret key_ = RandomBytes(Ibe::kKeyBytes);
};

TEST_P(StoredKeysTest, StillWork) {
  EXPECT_EQ(Ok(Decrypt(ibe_, alice_, File("ciphertext"))), "A stored message.");
  const IbeMasterKey again =
      Ok(ibe_.SetUp(public_.scheme, public_.group, master_.scalar));
  EXPECT_EQ(FormatKey(again.public_key) + "\n", File("public"));
  EXPECT_EQ(std::string(FormatKey(again).view()) + "\n", File("master"));
  EXPECT_EQ(
      std::string(FormatKey(Ok(ibe_.Extract(again, "alice"))).view()) + "\n",
      File("private"));
}

// No payload is there to catch these: only the repeated wrap does.
TEST_P(StoredKeysTest, AnAlteredWrapIsRefused) {
  const std::string wrapped = Ok(ibe_.WrapKey(public_, "alice", key_));
  ASSERT_EQ(Ok(ibe_.UnwrapKey(alice_, wrapped)).view(), key_.view());
  const size_t u_bytes = public_.point.size();
  for (const std::string& altered :
       {Flipped(wrapped, u_bytes), Flipped(wrapped, wrapped.size() - 1),
        public_.point + wrapped.substr(u_bytes)}) {
    EXPECT_EQ(Outcome(ibe_.UnwrapKey(alice_, altered)),
              "wrapped DOES_NOT_DECRYPT");
  }
  EXPECT_EQ(Outcome(ibe_.UnwrapKey(alice_, wrapped + "x")),
            "wrapped MALFORMED");
}

TEST_P(StoredKeysTest, ABadWrapInAListSparesTheOthers) {
  const std::vector<Secret> keys = {key_, RandomBytes(Ibe::kKeyBytes), key_};
  const std::vector<std::string> good =
      Ok(ibe_.WrapEach(public_, "alice", keys));
  // Each has its own sigma, of which SAKKE has none.
  EXPECT_EQ(good[0] == good[2], public_.suite == kSakkeSuite);
  EXPECT_EQ(Ok(ibe_.UnwrapKey(alice_, good[1])).view(), keys[1].view());
  const std::string no_point(good[0].size(), '\xff');
  const std::string altered = Flipped(good[0], good[0].size() - 1);
  const std::vector<std::string_view> list = {"short", good[0], no_point,
                                              altered, good[1]};
  IbePrivateKey bob = alice_;
  bob.identity = "bob";
  for (const auto key_is : {Ibe::KeyIs::kSecret, Ibe::KeyIs::kPublished}) {
    const auto opened = ibe_.UnwrapEach(alice_, list, key_is);
    ASSERT_EQ(opened.size(), list.size());
    EXPECT_EQ(Outcome(opened[0]), "wrapped MALFORMED");
    EXPECT_EQ(Ok(opened[1]).view(), keys[0].view());
    EXPECT_EQ(client::ErrorField(opened[2].status()), "wrapped");
    EXPECT_EQ(Outcome(opened[3]), "wrapped DOES_NOT_DECRYPT");
    EXPECT_EQ(Ok(opened[4]).view(), keys[1].view());
    EXPECT_TRUE(ibe_.UnwrapEach(alice_, {}, key_is).empty());
  }
  EXPECT_EQ(Outcome(ibe_.UnwrapEach(bob, list, Ibe::KeyIs::kPublished)[1]),
            "private_key DOES_NOT_VERIFY");
  EXPECT_TRUE(Ok(ibe_.WrapEach(public_, "alice", {})).empty());
  EXPECT_EQ(
      Outcome(ibe_.WrapEach(public_, "alice", std::vector{key_, Secret(15)})),
      "keys[1] MALFORMED");
}

TEST_P(StoredKeysTest, RoundTripsAreAsStated) {
  const auto& scheme = public_.scheme;
  EXPECT_EQ(RoundTrips([&] { return ibe_.SetUp(scheme); }), 1);
  EXPECT_EQ(RoundTrips([&] { return ibe_.Extract(master_, "bob"); }), 1);
  EXPECT_EQ(RoundTrips([&] { return ibe_.Validate(public_); }), 1);
  EXPECT_EQ(RoundTrips([&] { return ibe_.Validate(alice_); }), 1);
  EXPECT_EQ(RoundTrips([&] { return Encrypt(ibe_, public_, "bob", "hi"); }), 1);
  EXPECT_EQ(
      RoundTrips([&] { return Decrypt(ibe_, alice_, File("ciphertext")); }), 2);
}

// The server is on a loopback port, so the caller is anonymous.
TEST_P(StoredKeysTest, EncryptionCachesAnIdentityOnlyOnRequest) {
  const auto hits_on_repeat = [&](v1::CachePolicy cache) {
    const auto wrap = [&] {
      return Ibe(Server().Open(public_.suite), cache)
          .WrapKey(public_, "carol", RandomBytes(Ibe::kKeyBytes));
    };
    const std::string first = Ok(wrap());
    EXPECT_NE(Ok(wrap()), first);
    return Growth("pairingd_cache_hits_total", wrap);
  };
  // Sakai-Kasahara raises the pairing of the generators, whoever receives.
  EXPECT_EQ(hits_on_repeat(v1::CACHE_POLICY_UNSPECIFIED),
            public_.scheme == kBf ? 0 : 1);
  EXPECT_EQ(hits_on_repeat(v1::CACHE_POLICY_USE), 1);
  EXPECT_EQ(hits_on_repeat(v1::CACHE_POLICY_BYPASS), 0);
}

TEST_P(StoredKeysTest, ANewIdentityAddsNothingToTheCache) {
  const auto use = [&](std::string_view identity) {
    const IbePrivateKey key = Ok(ibe_.Extract(master_, identity));
    EXPECT_EQ(Outcome(ibe_.Validate(key)), "OK");
    EXPECT_EQ(
        Ok(Decrypt(ibe_, key, Ok(Encrypt(ibe_, public_, identity, "hi")))),
        "hi");
    return Server().Metric("pairingd_cache_entries");
  };
  const double public_entries = use("erin");
  EXPECT_EQ(use("frank"), public_entries);
}

TEST_P(StoredKeysTest, DecryptionLeavesNothingInTheCache) {
  // A key that the server has not seen. Wrapping caches all that is public.
  const IbePrivateKey dave = Ok(ibe_.Extract(master_, "dave"));
  const std::string wrapped = Ok(ibe_.WrapKey(public_, "dave", key_));
  const auto state = [] {
    return std::vector{Server().Metric("pairingd_cache_entries"),
                       Server().Metric("pairingd_cache_hits_total"),
                       Server().Metric("pairingd_cache_misses_total"),
                       Server().Metric("pairingd_cache_point_misses_total")};
  };
  const std::vector<double> before = state();
  for (int i = 0; i < 2; ++i) {
    // The only look-ups are of the generator and of the public key.
    EXPECT_EQ(Growth("pairingd_cache_point_hits_total",
                     [&] { return ibe_.UnwrapKey(dave, wrapped); }),
              public_.scheme == kBf ? 1 : 2);
  }
  EXPECT_EQ(state(), before);

  // Nor does validation keep the key: marked as fixed, it is a new entry.
  ASSERT_EQ(Outcome(ibe_.Validate(dave)), "OK");
  const v1::Point point = client::Fixed(client::EncodedPoint(
      dave.point.view(), public_.suite == kSakkeSuite
                             ? v1::POINT_ENCODING_UNCOMPRESSED
                             : v1::POINT_ENCODING_UNSPECIFIED));
  const auto probe = [&] {
    return Server().client().Multiply(client::MakeMultiplyRequest(
        public_.suite, OtherGroup(public_.group), {client::MakeTerm(point)}));
  };
  EXPECT_EQ(Growth("pairingd_cache_point_misses_total", probe), 1);
  EXPECT_EQ(Growth("pairingd_cache_point_misses_total", probe), 0);
}

INSTANTIATE_TEST_SUITE_P(, StoredKeysTest,
                         testing::Values("bf-g1.bls12-381", "bf-g2.bls12-381",
                                         "sk-g1.bls12-381", "bf-g2.bn254",
                                         "sk-g1.sakke-1024", "bf-g1.ss3-97"),
                         TestName);

class HybridTest : public testing::Test {
 protected:
  std::string Seal(std::string_view message) const {
    return Ok(Encrypt(ibe_, alice_.public_key, "alice", message));
  }
  std::string Error(std::string_view ciphertext) const {
    return std::string(Decrypt(ibe_, alice_, ciphertext).status().message());
  }

  const Ibe ibe_{Server().Open("bls12-381")};
  const IbeMasterKey master_ = Ok(ibe_.SetUp(kBf));
  const IbePrivateKey alice_ = Ok(ibe_.Extract(master_, "alice"));
};

TEST_F(HybridTest, TakesAnyLength) {
  // The last is over the server's limit for a message.
  for (const size_t size : {size_t{0}, size_t{1}, kChunkBytes - 1, kChunkBytes,
                            kChunkBytes + 1, 80 * kChunkBytes}) {
    const Secret message = RandomBytes(size);
    EXPECT_TRUE(Ok(Decrypt(ibe_, alice_, Seal(message.view()))) ==
                message.view())
        << size;
  }
}

TEST_F(HybridTest, RefusesEveryAlteredByteAndEveryPrefix) {
  const std::string sent = Seal("hello");
  for (size_t i = 0; i < sent.size(); ++i) {
    EXPECT_TRUE(Error(Flipped(sent, i)).starts_with("ciphertext: ")) << i;
    EXPECT_TRUE(Error(sent.substr(0, i))
                    .starts_with(i == 0 ? "ciphertext: is empty"
                                        : "ciphertext: is truncated"))
        << i;
  }
  EXPECT_EQ(Error(sent + "\n"), "ciphertext: is truncated, or was altered");
}

TEST_F(HybridTest, RefusesChunksThatAreDroppedOrMoved) {
  constexpr size_t kSealed = kChunkBytes + kTagBytes;
  const std::string sent = Seal(RandomBytes(2 * kChunkBytes).view());
  const size_t start = sent.size() - 2 * kSealed - kTagBytes;
  const auto part = [&](int i) {
    return sent.substr(start + i * kSealed, kSealed);
  };
  const std::string header = sent.substr(0, start);
  ASSERT_EQ(Error(header + part(0) + part(1) + part(2)), "");
  for (const std::string& payload : {part(0) + part(1), part(0) + part(2),
                                     part(1) + part(0) + part(2), part(2)}) {
    EXPECT_EQ(Outcome(Decrypt(ibe_, alice_, header + payload)),
              "ciphertext DOES_NOT_DECRYPT");
  }
}

TEST_F(HybridTest, SaysWhyACiphertextIsNotForTheKey) {
  EXPECT_EQ(Error(Fixture("bf-g2.bn254.ciphertext")),
            "ciphertext: is for bn254, but the private key is for bls12-381");
  EXPECT_EQ(Error(Fixture("sk-g1.bls12-381.ciphertext")),
            "ciphertext: is for the scheme sk, but the private key is for bf");
  EXPECT_EQ(Error(Fixture("bf-g1.bls12-381.ciphertext")),
            "ciphertext: is under another master key than the private key, or "
            "was altered");
  EXPECT_EQ(Error(Fixture("bf-g2.bn254.public")),
            "ciphertext: is of the kind ibe-public-key, not ibe-ciphertext");
  std::string sent = Seal("hello");
  EXPECT_EQ(Error("\xef\xbb\xbf" + sent),
            "ciphertext: was converted as text; copy it as a binary file");
  EXPECT_EQ(Error(sent.insert(sent.find('\n'), "\r")),
            "ciphertext: was converted as text; copy it as a binary file");
}

TEST_F(HybridTest, RefusesBadKeysAndIdentities) {
  const auto encrypt = [&](const IbePublicKey& key, std::string_view identity) {
    return Outcome(Encrypt(ibe_, key, identity, "hello"));
  };
  IbePublicKey key = master_.public_key;
  EXPECT_EQ(encrypt(key, ""), "identity MALFORMED");
  // With this key, every mask would be the same.
  key.point = "\xc0" + std::string(47, '\0');
  EXPECT_EQ(encrypt(key, "bob"), "public_key IDENTITY_NOT_ALLOWED");
  key.point.pop_back();
  EXPECT_EQ(encrypt(key, "bob"), "public_key WRONG_LENGTH");
  key.suite = "bn254";
  EXPECT_EQ(encrypt(key, "bob"), "public_key MISMATCH");
  EXPECT_EQ(Outcome(ibe_.Extract({master_.public_key, Secret(32)}, "bob")),
            "master_key MALFORMED");
  EXPECT_EQ(Outcome(ibe_.WrapKey(master_.public_key, "bob", Secret(32))),
            "key MALFORMED");
  EXPECT_EQ(Outcome(DrandPublicKey("pedersen-bls-chained", "")),
            "scheme MALFORMED");
  EXPECT_EQ(Outcome(RemoteSuite::Open(Server().client(), "bls12")),
            "suite UNKNOWN_SUITE");
}

// Reduced modulo the order, two such identities would share a private key.
TEST(SakkeTest, RefusesAnIdentityOutOfRange) {
  const Ibe ibe(Server().Open("sakke-1024"));
  const IbeMasterKey master = Ok(ibe.SetUp(kSk));
  for (const std::string& identity :
       {std::string(3, '\0'), std::string("\1"), std::string(129, 'a'),
        test::LoadVectors("sakke-1024").order}) {
    EXPECT_EQ(Outcome(ibe.Extract(master, identity)), "identity MALFORMED");
  }
  EXPECT_EQ(Outcome(ibe.Extract(master, std::string(127, '\xff'))), "OK");
}

// The digest is from Python's `cryptography`, following docs/protocols.md.
TEST(PayloadTest, KeepsItsFormatAcrossChunks) {
  std::string message(kChunkBytes + 5, 'a');
  std::string payload;
  const auto source = [&](size_t size) -> absl::StatusOr<std::string> {
    std::string bytes = message.substr(0, size);
    message.erase(0, size);
    return bytes;
  };
  const auto sink = [&](std::string_view bytes) {
    payload += bytes;
    return absl::OkStatus();
  };
  ASSERT_EQ(Outcome(SealPayload(Secret(std::string(32, 'k')), source, sink)),
            "OK");
  EXPECT_EQ(ToHex(Sha256({payload}).view()).view(),
            "9fdcbe5bf57da59a796a75ac386ccadaf30c3a417d0b7630717d6f9af313295a");
}

}  // namespace
}  // namespace pairingd::protocols
