// The draft's six ciphersuites against blst: each side verifies or refuses what
// the other makes.

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "blst.h"
#include "client/protocols/bls.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/test_support.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

using Strings = std::vector<std::string>;

struct Ciphersuite {
  BlsOptions options;
  // From section 4.2 of the draft.
  std::string_view tag;
  std::string_view proof_tag = {};

  friend void PrintTo(const Ciphersuite& suite, std::ostream* out) {
    *out << SchemeName(suite.options.scheme) << "_G"
         << suite.options.signature_group;
  }
};

constexpr Ciphersuite kCiphersuites[] = {
    {{BlsScheme::kBasic, v1::GROUP_G1},
     "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"},
    {{BlsScheme::kBasic, v1::GROUP_G2},
     "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_"},
    {{BlsScheme::kAug, v1::GROUP_G1},
     "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_"},
    {{BlsScheme::kAug, v1::GROUP_G2},
     "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_"},
    {{BlsScheme::kPop, v1::GROUP_G1},
     "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_",
     "BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_"},
    {{BlsScheme::kPop, v1::GROUP_G2},
     "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_",
     "BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"},
};

// blst's names for one group. `kSign` and `kAddPair` are for signatures in it.
struct G1 {
  using Point = blst_p1;
  using Affine = blst_p1_affine;
  static constexpr size_t kBytes = 48;
  static constexpr auto kCompress = blst_p1_compress;
  static constexpr auto kUncompress = blst_p1_uncompress;
  static constexpr auto kAdd = blst_aggregate_in_g1;
  static constexpr auto kHash = blst_hash_to_g1;
  static constexpr auto kSkToPk = blst_sk_to_pk_in_g1;
  static constexpr auto kSign = blst_sign_pk_in_g2;
  static constexpr auto kAddPair = blst_pairing_chk_n_aggr_pk_in_g2;
};

struct G2 {
  using Point = blst_p2;
  using Affine = blst_p2_affine;
  static constexpr size_t kBytes = 96;
  static constexpr auto kCompress = blst_p2_compress;
  static constexpr auto kUncompress = blst_p2_uncompress;
  static constexpr auto kAdd = blst_aggregate_in_g2;
  static constexpr auto kHash = blst_hash_to_g2;
  static constexpr auto kSkToPk = blst_sk_to_pk_in_g2;
  static constexpr auto kSign = blst_sign_pk_in_g1;
  static constexpr auto kAddPair = blst_pairing_chk_n_aggr_pk_in_g1;
};

template <typename G>
std::string Compress(const typename G::Point& point) {
  std::string bytes(G::kBytes, '\0');
  G::kCompress(reinterpret_cast<uint8_t*>(bytes.data()), &point);
  return bytes;
}

template <typename G>
bool Uncompress(const std::string& bytes, typename G::Affine& point) {
  return bytes.size() == G::kBytes &&
         G::kUncompress(&point, Unsigned(bytes)) == BLST_SUCCESS;
}

template <typename G>
std::string Add(const Strings& points) {
  typename G::Point sum = {};
  for (const std::string& point : points) {
    EXPECT_EQ(G::kAdd(&sum, &sum, Unsigned(point)), BLST_SUCCESS);
  }
  return Compress<G>(sum);
}

// A point of the curve that is outside the group, as nearly all are.
template <typename G>
std::string Outsider() {
  std::string bytes = "\x80" + std::string(G::kBytes - 1, '\0');
  typename G::Affine point;
  for (bytes.back() = 1; bytes.back() < 100; ++bytes.back()) {
    if (Uncompress<G>(bytes, point)) break;
  }
  EXPECT_TRUE(Uncompress<G>(bytes, point));
  return bytes;
}

// blst, with keys in the group `K` and signatures in `S`.
template <typename K, typename S>
struct Blst {
  using KeyGroup = K;
  using SignatureGroup = S;

  static std::string SkToPk(const blst_scalar& secret) {
    typename K::Point point;
    K::kSkToPk(&point, &secret);
    return Compress<K>(point);
  }

  std::string Sign(const blst_scalar& secret, std::string_view message) const {
    const std::string prefix = augments ? SkToPk(secret) : "";
    typename S::Point point;
    S::kHash(&point, Unsigned(message), message.size(), Unsigned(tag),
             tag.size(), Unsigned(prefix), prefix.size());
    S::kSign(&point, &point, &secret);
    return Compress<S>(point);
  }

  // It leaves the rule against repeated messages to its caller.
  bool Verify(const Strings& keys, const Strings& messages,
              const std::string& signature) const {
    typename S::Affine point;
    if (!Uncompress<S>(signature, point)) return false;
    std::vector<uint64_t> memory(blst_pairing_sizeof() / sizeof(uint64_t) + 1);
    auto* const pairing = reinterpret_cast<blst_pairing*>(memory.data());
    blst_pairing_init(pairing, true, Unsigned(tag), tag.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      typename K::Affine key;
      if (!Uncompress<K>(keys[i], key) ||
          S::kAddPair(pairing, &key, true, i == 0 ? &point : nullptr, true,
                      Unsigned(messages[i]), messages[i].size(),
                      Unsigned(keys[i]),
                      augments ? keys[i].size() : 0) != BLST_SUCCESS) {
        return false;
      }
    }
    blst_pairing_commit(pairing);
    return blst_pairing_finalverify(pairing);
  }

  std::string_view tag;
  bool augments = false;
};

class BlsCiphersuiteTest : public testing::TestWithParam<Ciphersuite> {
 protected:
  static constexpr size_t kSigners = 3;

  BlsCiphersuiteTest() {
    for (size_t i = 0; i < kSigners; ++i) {
      const Secret seed = RandomBytes(32 + i);
      const std::string info(i, 'i');
      blst_keygen(&scalars_[i], Unsigned(seed.view()), seed.size(),
                  Unsigned(info), info.size());
      secrets_.push_back(Ok(bls_.KeyGen(seed, info)));
      keys_.push_back(Ok(bls_.SkToPk(secrets_[i])));
    }
  }

  // Calls `test` with the Blst of this ciphersuite.
  static void WithBlst(const auto& test) {
    const bool augments = Is(BlsScheme::kAug);
    if (GetParam().options.signature_group == v1::GROUP_G1) {
      test(Blst<G2, G1>{GetParam().tag, augments});
    } else {
      test(Blst<G1, G2>{GetParam().tag, augments});
    }
  }

  static bool Is(BlsScheme scheme) {
    return GetParam().options.scheme == scheme;
  }

  // Signer i signs `messages[i]`.
  Strings Signatures(const Strings& messages) const {
    Strings signatures;
    for (size_t i = 0; i < kSigners; ++i) {
      signatures.push_back(Ok(bls_.Sign(secrets_[i], messages[i])));
    }
    return signatures;
  }

  const Bls bls_{Server().Open("bls12-381"), GetParam().options};
  const Strings messages_ = {"", "one", std::string(300, '\0')};
  blst_scalar scalars_[kSigners];
  std::vector<Secret> secrets_;
  Strings keys_;
};

TEST_P(BlsCiphersuiteTest, Signatures) {
  WithBlst([&](const auto& blst) {
    const Strings ours = Signatures(messages_);
    for (size_t i = 0; i < kSigners; ++i) {
      Secret scalar(32);
      blst_bendian_from_scalar(scalar.data(), &scalars_[i]);
      EXPECT_EQ(secrets_[i].view(), scalar.view());
      EXPECT_EQ(keys_[i], blst.SkToPk(scalars_[i]));
      const std::string theirs = blst.Sign(scalars_[i], messages_[i]);
      EXPECT_EQ(ours[i], theirs);
      EXPECT_TRUE(blst.Verify({keys_[i]}, {messages_[i]}, ours[i]));
      EXPECT_EQ(Outcome(bls_.Verify(keys_[i], messages_[i], theirs)), "OK");
    }
  });
}

TEST_P(BlsCiphersuiteTest, RefusalsAloneAndInAList) {
  WithBlst([&]<typename Peer>(const Peer& blst) {
    const std::string& key = keys_[0];
    const std::string good = blst.Sign(scalars_[0], "m");
    const auto identity = [](const std::string& like) {
      return "\xc0" + std::string(like.size() - 1, '\0');
    };
    const auto flipped = [](std::string point, int flag) {
      point[0] ^= flag;
      return point;
    };
    constexpr char kFalse[] = "signature DOES_NOT_VERIFY";
    struct Case {
      std::string key, message, signature, outcome;
    };
    std::vector<Case> cases = {
        {key, "m", good, "OK"},
        {key, "n", good, kFalse},
        {keys_[1], "m", good, kFalse},
        {key, "m", flipped(good, 0x20), kFalse},
        {key, "m", flipped(good, 0x80), "signature POINT_MALFORMED"},
        {key, "m", key, "signature WRONG_LENGTH"},
        {key, "m", identity(good), "signature IDENTITY_NOT_ALLOWED"},
        {identity(key), "m", good, "public_key IDENTITY_NOT_ALLOWED"},
        {key, "m", Outsider<typename Peer::SignatureGroup>(),
         "signature POINT_NOT_IN_SUBGROUP"},
        {Outsider<typename Peer::KeyGroup>(), "m", good,
         "public_key POINT_NOT_IN_SUBGROUP"},
        // The key is signed when it should not be, or the reverse.
        {key, "m", Peer{blst.tag, !blst.augments}.Sign(scalars_[0], "m"),
         kFalse}};
    for (const Ciphersuite& other : kCiphersuites) {
      cases.push_back({key, "m",
                       Peer{other.tag, blst.augments}.Sign(scalars_[0], "m"),
                       other.tag == blst.tag ? "OK" : kFalse});
    }
    std::vector<Bls::SignedMessage> list;
    list.reserve(cases.size());
    for (const Case& c : cases) list.push_back({c.key, c.message, c.signature});
    const std::vector<absl::Status> verdicts = bls_.VerifyEach(list);
    for (size_t i = 0; i < cases.size(); ++i) {
      SCOPED_TRACE(i);
      const Case& c = cases[i];
      EXPECT_EQ(blst.Verify({c.key}, {c.message}, c.signature),
                c.outcome == "OK");
      EXPECT_EQ(Outcome(bls_.Verify(c.key, c.message, c.signature)), c.outcome);
      EXPECT_EQ(Outcome(verdicts.at(i)), c.outcome);
    }
  });
}

TEST_P(BlsCiphersuiteTest, AggregatesOfDistinctMessages) {
  WithBlst([&]<typename Peer>(const Peer& blst) {
    const Strings signatures = Signatures(messages_);
    const std::string theirs = Add<typename Peer::SignatureGroup>(signatures);
    EXPECT_EQ(Ok(bls_.Aggregate(signatures)), theirs);
    EXPECT_TRUE(blst.Verify(keys_, messages_, theirs));
    EXPECT_EQ(Outcome(bls_.AggregateVerify(keys_, messages_, theirs)), "OK");

    const Strings reversed(messages_.rbegin(), messages_.rend());
    EXPECT_FALSE(blst.Verify(keys_, reversed, theirs));
    EXPECT_EQ(Outcome(bls_.AggregateVerify(keys_, reversed, theirs)),
              "signature DOES_NOT_VERIFY");
  });
}

TEST_P(BlsCiphersuiteTest, OnlyBasicRefusesARepeatedMessage) {
  WithBlst([&](const auto& blst) {
    const Strings messages = {"m", "n", "m"};
    const std::string sum = Ok(bls_.Aggregate(Signatures(messages)));
    EXPECT_TRUE(blst.Verify(keys_, messages, sum));
    EXPECT_EQ(Outcome(bls_.AggregateVerify(keys_, messages, sum)),
              Is(BlsScheme::kBasic) ? "messages[2] MALFORMED" : "OK");
  });
}

// The second key is the signer's own minus the first, whose owner signed
// nothing. Under kPop, it is the proof that the signer could not make.
TEST_P(BlsCiphersuiteTest, ARogueKeyPassesOnlyWhereProofsAreNeeded) {
  WithBlst([&]<typename Peer>(const Peer& blst) {
    std::string negated = keys_[0];
    negated[0] ^= 0x20;
    const Strings keys = {keys_[0],
                          Add<typename Peer::KeyGroup>({keys_[1], negated})};
    EXPECT_EQ(
        bls_.AggregateVerify(keys, Strings(2, "m"), blst.Sign(scalars_[1], "m"))
            .ok(),
        Is(BlsScheme::kPop));
  });
}

TEST_P(BlsCiphersuiteTest, OnlyPopAddsUpKeys) {
  WithBlst([&]<typename Peer>(const Peer& blst) {
    const Strings signatures = Signatures(Strings(kSigners, "m"));
    const std::string sum = Add<typename Peer::SignatureGroup>(signatures);
    const std::vector<Bls::CommitteeSignature> votes = {
        {"\7", "m", sum}, {"\3", "m", sum}, {"\4", "m", signatures[2]}};
    const std::vector<absl::Status> verdicts =
        bls_.FastAggregateVerifyEach(keys_, votes);
    const auto fast = [&] { return bls_.FastAggregateVerify(keys_, "m", sum); };
    if (!Is(BlsScheme::kPop)) {
      EXPECT_EQ(Outcome(verdicts.at(2)), "scheme MISMATCH");
      EXPECT_EQ(Outcome(fast()), "scheme MISMATCH");
      EXPECT_EQ(Outcome(bls_.AggregateKeys(keys_)), "scheme MISMATCH");
      return;
    }
    const std::string key = Ok(bls_.AggregateKeys(keys_));
    EXPECT_EQ(key, Add<typename Peer::KeyGroup>(keys_));
    EXPECT_TRUE(blst.Verify({key}, {"m"}, sum));
    EXPECT_EQ(RoundTrips(fast), 1);
    EXPECT_EQ(Outcome(verdicts.at(0)), "OK");
    EXPECT_EQ(Outcome(verdicts.at(1)), "signature DOES_NOT_VERIFY");
    EXPECT_EQ(Outcome(verdicts.at(2)), "OK");
  });
}

TEST_P(BlsCiphersuiteTest, OnlyPopHasProofs) {
  WithBlst([&]<typename Peer>(const Peer& blst) {
    const std::string& key = keys_[0];
    // A signature of the key is no proof: they have different tags.
    const std::string signature = blst.Sign(scalars_[0], key);
    const std::string refusal =
        Is(BlsScheme::kPop) ? "proof DOES_NOT_VERIFY" : "scheme MISMATCH";
    const Bls::Possession claims[] = {{key, signature}};
    EXPECT_EQ(Outcome(bls_.PopVerify(key, signature)), refusal);
    EXPECT_EQ(Outcome(bls_.PopVerifyEach(claims).at(0)), refusal);
    if (!Is(BlsScheme::kPop)) {
      EXPECT_EQ(Outcome(bls_.PopProve(secrets_[0])), refusal);
      return;
    }
    const Peer prover = {GetParam().proof_tag};
    const std::string ours = Ok(bls_.PopProve(secrets_[0]));
    const std::string theirs = prover.Sign(scalars_[0], key);
    EXPECT_EQ(ours, theirs);
    EXPECT_TRUE(prover.Verify({key}, {key}, ours));
    EXPECT_FALSE(prover.Verify({key}, {key}, signature));
    EXPECT_EQ(Outcome(bls_.PopVerify(key, theirs)), "OK");
    EXPECT_EQ(Outcome(bls_.PopVerify(keys_[1], theirs)), refusal);
  });
}

TEST_P(BlsCiphersuiteTest, AListIsOneCombinedCheck) {
  const std::string signature = Ok(bls_.Sign(secrets_[0], "m"));
  const std::vector<Bls::SignedMessage> many(100, {keys_[0], "m", signature});
  const auto verify = [&] { return bls_.VerifyEach(many).at(99); };
  EXPECT_EQ(RoundTrips(verify), 1);
  EXPECT_EQ(Growth("pairingd_combined_checks_total", verify), 100);
  EXPECT_EQ(RoundTrips([&] { return bls_.Sign(secrets_[0], "m"); }),
            Is(BlsScheme::kAug) ? 2 : 1);
}

INSTANTIATE_TEST_SUITE_P(, BlsCiphersuiteTest, testing::ValuesIn(kCiphersuites),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace pairingd::protocols
