// Who shares cache entries, and what each kind of caller caches by default.
// tls_test.cc has the callers with certificates.

#include <string>

#include "client/requests.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/tests/fixture.h"

namespace pairingd::server {
namespace {

using client::Fixed;
using client::Generator;
using client::HashedPoint;
using client::Pairing;

class SharingTest : public ServerTest {
 protected:
  // Whether a second caller can tell that `base` has been blinded before.
  bool ShowsToASecondCaller(const v1::Base& base) {
    const std::string request =
        client::MakeBlindRequest(kSuite, base, {"k"}).SerializeAsString();
    EXPECT_EQ(Call("Blind", request), "0");
    EXPECT_FALSE(Parse<v1::BlindResponse>(response_).cache_hit());
    EXPECT_EQ(Call("Blind", request), "0");
    return Parse<v1::BlindResponse>(response_).cache_hit();
  }

  v1::Base SomeValue() {
    EXPECT_EQ(Call("Pair", UncachedPair().SerializeAsString()), "0");
    return client::EncodedValue(Parse<v1::PairResponse>(response_).value());
  }

  const v1::Point identity_ = HashedPoint("alice", "IBE");
};

TEST_F(SharingTest, AnonymousCallersCacheOnlyWhatTheyDeclarePublic) {
  Start();
  v1::Base secret = Pairing(Generator(), identity_);
  EXPECT_FALSE(ShowsToASecondCaller(secret));
  EXPECT_FALSE(ShowsToASecondCaller(SomeValue()));
  EXPECT_EQ(Metric("cache_misses_total"), 0);

  EXPECT_TRUE(ShowsToASecondCaller(
      Pairing(Generator(), Fixed(HashedPoint("key", "IBE")))));
  secret.set_cache(v1::CACHE_POLICY_USE);
  EXPECT_TRUE(ShowsToASecondCaller(secret));
}

TEST_F(SharingTest, CallersOnASocketCacheEveryBlindedBase) {
  Start({"--listen=unix:sharing.sock"});
  EXPECT_TRUE(ShowsToASecondCaller(Pairing(Generator(), identity_)));
  EXPECT_TRUE(ShowsToASecondCaller(SomeValue()));
  EXPECT_EQ(server_->Stop(), 0);
}

}  // namespace
}  // namespace pairingd::server
