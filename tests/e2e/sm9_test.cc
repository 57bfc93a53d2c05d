// SM9's protocols through the real server, on each kernel.

#include "client/protocols/sm9.h"

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/errors.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "openssl/evp.h"
#include "tests/e2e/harness.h"
#include "tests/support/metrics.h"
#include "tests/support/public_data.h"
#include "tests/support/server_process.h"
#include "tests/support/vectors.h"

namespace pairingd::protocols {
namespace {

using Json = nlohmann::json;
using test::Must;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string Text(const Json& json, const char* key) { return json.at(key); }

std::string Bytes(const Json& json, const char* key) {
  return test::FromHex(Text(json, key));
}

// "OK", "OPERAND REASON" for a refusal, and otherwise the whole error.
std::string Outcome(const absl::Status& status) {
  if (!absl::IsInvalidArgument(status)) return status.ToString();
  return client::ErrorField(status) + " " + client::ErrorReason(status);
}

template <typename T>
std::string Message(const absl::StatusOr<T>& result) {
  return std::string(result.status().message());
}

std::string Sm4Ecb(std::string_view key, std::string_view message) {
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> cipher(
      EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  Secret out(message.size() / 16 * 16 + 16);
  int size = 0;
  EXPECT_TRUE(
      EVP_EncryptInit(cipher.get(), EVP_sm4_ecb(), Unsigned(key), nullptr) &&
      EVP_EncryptUpdate(cipher.get(), out.data(), &size, Unsigned(message),
                        message.size()) &&
      EVP_EncryptFinal(cipher.get(), out.data() + size, &size));
  return std::string(out.view());
}

// Checks every case in a file of vectors. The file's notes describe them.
class KnownAnswers {
 public:
  KnownAnswers(const client::Client& client, Json file)
      : suite_(Must(RemoteSuite::Open(client, kSm9Suite))),
        sm9_(suite_),
        file_(std::move(file)) {}

  void Check() {
    Each("functions", &KnownAnswers::Function);
    Each("masters", &KnownAnswers::Master);
    Each("users", &KnownAnswers::User);
    Each("signatures", &KnownAnswers::Signature);
    Each("kem", &KnownAnswers::Wrap);
    Each("ciphertexts", &KnownAnswers::Ciphertext);
    Each("exchanges", &KnownAnswers::Exchange);
    if (file_.contains("gmssl_ciphertexts")) {
      Each("gmssl_ciphertexts", &KnownAnswers::GmsslCiphertext);
    }
  }

 private:
  void Each(const char* list, void (KnownAnswers::*check)(const Json&)) {
    EXPECT_FALSE(file_.at(list).empty());
    int index = 0;
    for (const Json& entry : file_.at(list)) {
      SCOPED_TRACE(
          absl::StrCat(list, "[", index++, "] ", entry.value("why", "")));
      id_ = test::FromHex(entry.value("id", ""));
      (this->*check)(entry);
    }
  }

  Sm9 Drawing(const Json& v, const char* key) const {
    return sm9_.WithScalarsForTesting(
        [k = Bytes(v, key)] { return Secret(k); });
  }
  const Sm9MasterKey& MasterOf(const Json& v) const {
    return masters_.at(Text(v, "master"));
  }
  static Sm9::Identity As(const Json& v, std::string_view id) {
    return {id, v.at("hid").get<uint8_t>()};
  }
  Sm9PrivateKey KeyOf(const Json& v, std::string_view id) const {
    return Must(sm9_.Extract(MasterOf(v), As(v, id)));
  }

  void Function(const Json& v) {
    const std::string name = Text(v, "function");
    const std::string in = Bytes(v, "input");
    const std::string out = Bytes(v, "output");
    const Secret found =
        name == "SM3" ? Sm3({in})
        : name == "KDF"
            ? Sm3Kdf({in}, out.size())
            : suite_.scalars().ReduceToUnit(
                  Sm3Kdf({name == "H1" ? "\1" : "\2", in}, 40).view());
    EXPECT_EQ(found.view(), out);
  }

  void Master(const Json& v) {
    const Sm9MasterKey key =
        Must(Drawing(v, "secret")
                 .SetUp(Text(v, "kind") == "sign" ? Sm9Scheme::kSign
                                                  : Sm9Scheme::kEncrypt));
    masters_[Text(v, "name")] = key;
    EXPECT_EQ(key.public_key.point, Bytes(v, "public"));
    EXPECT_EQ(FormatKey(key.public_key), Text(v, "public_pem"));
    EXPECT_EQ(FormatKey(key).view(), Text(v, "pem"));
    for (const std::string& form :
         {Text(v, "public_pem"), Bytes(v, "public_der")}) {
      EXPECT_EQ(Must(ParseSm9PublicKey(form)), key.public_key);
    }
    for (const auto& read :
         {ParseSm9MasterKey(Text(v, "pem")),
          ParseSm9MasterKey(Bytes(v, "der"), key.public_key)}) {
      EXPECT_EQ(FormatKey(Must(read)).view(), Text(v, "pem"));
    }
    if (!v.contains("encrypted_pem")) return;
    EXPECT_THAT(Message(ParseSm9MasterKey(Text(v, "encrypted_pem"))),
                HasSubstr("ENCRYPTED PRIVATE KEY"));
  }

  void User(const Json& v) {
    const Sm9PrivateKey key = KeyOf(v, id_);
    EXPECT_EQ(key.point.view(), Bytes(v, "private"));
    EXPECT_EQ(FormatKey(key).view(), Text(v, "pem"));
    for (const auto& read :
         {ParseSm9PrivateKey(Text(v, "pem")),
          ParseSm9PrivateKey(Bytes(v, "der"), key.public_key)}) {
      EXPECT_EQ(FormatKey(Must(read)).view(), Text(v, "pem"));
    }
    if (!v.contains("encrypted_pem")) return;
    EXPECT_THAT(Message(ParseSm9PrivateKey(Text(v, "encrypted_pem"))),
                HasSubstr("ENCRYPTED PRIVATE KEY"));
  }

  void Signature(const Json& v) {
    const std::string message = Bytes(v, "message");
    const absl::Status verdict = sm9_.Verify(MasterOf(v).public_key, As(v, id_),
                                             message, Bytes(v, "der"));
    if (!v.at("valid")) {
      EXPECT_EQ(client::ErrorField(verdict), "signature") << verdict;
      return;
    }
    EXPECT_EQ(Outcome(verdict), "OK");
    EXPECT_EQ(Must(Drawing(v, "nonce").Sign(KeyOf(v, id_), message)),
              Bytes(v, "der"));
  }

  void Wrap(const Json& v) {
    const std::string key = test::FromHex(v.value("key", "00ff"));
    const auto unwrapped =
        sm9_.Unwrap(KeyOf(v, id_), id_, Bytes(v, "der"), key.size());
    if (!v.at("valid")) {
      EXPECT_EQ(client::ErrorField(unwrapped.status()), "wrapped");
      return;
    }
    EXPECT_EQ(Must(unwrapped).view(), key);
    const Sm9::WrappedKey made =
        Must(Drawing(v, "nonce")
                 .Wrap(MasterOf(v).public_key, As(v, id_), key.size()));
    EXPECT_EQ(made.key.view(), key);
    EXPECT_EQ(made.wrapped, Bytes(v, "der"));
  }

  void Ciphertext(const Json& v) {
    if (Text(v, "mode") != "xor") return Sm4Ciphertext(v);
    for (const auto& [form, layout] :
         {std::pair("der", Sm9Layout::kDer), {"raw", Sm9Layout::kRaw}}) {
      if (!v.contains(form)) continue;
      const auto opened =
          sm9_.Decrypt(KeyOf(v, id_), id_, Bytes(v, form), layout);
      if (!v.at("valid")) {
        EXPECT_EQ(client::ErrorField(opened.status()), "ciphertext");
        continue;
      }
      EXPECT_EQ(Must(opened), Bytes(v, "plaintext"));
      EXPECT_EQ(Must(Drawing(v, "nonce")
                         .Encrypt(MasterOf(v).public_key, As(v, id_),
                                  Bytes(v, "plaintext"), layout)),
                Bytes(v, form));
    }
  }

  // It is refused by name, but its keys are those that a wrap gives.
  void Sm4Ciphertext(const Json& v) {
    const bool ecb = Text(v, "mode") == "sm4-ecb";
    EXPECT_THAT(Message(sm9_.Decrypt(KeyOf(v, id_), id_, Bytes(v, "der"))),
                HasSubstr(ecb ? "SM4-ECB" : "SM4-CBC"));
    const std::string raw = Bytes(v, "raw");
    const auto [c1, c3, c2] = Must(ParseSm9Ciphertext(raw, Sm9Layout::kRaw));
    const auto [key, wrapped] =
        Must(Drawing(v, "nonce").Wrap(MasterOf(v).public_key, As(v, id_), 48));
    EXPECT_TRUE(wrapped.ends_with(c1));
    EXPECT_EQ(Sm3({c2, key.view().substr(16)}).view(), c3);
    if (ecb) {
      EXPECT_EQ(Sm4Ecb(key.view(), Bytes(v, "plaintext")), c2);
    }
  }

  void GmsslCiphertext(const Json& v) {
    EXPECT_THAT(Message(sm9_.Decrypt(KeyOf(v, id_), id_, Bytes(v, "der"))),
                HasSubstr("GmSSL"));
  }

  void Exchange(const Json& v) {
    const Sm9PublicKey& public_key = MasterOf(v).public_key;
    const std::string id_a = Bytes(v, "id_a"), id_b = Bytes(v, "id_b");
    const std::string key = Bytes(v, "key");
    Sm9::Exchange a =
        Must(Drawing(v, "nonce_a").StartExchange(public_key, As(v, id_b)));
    Sm9::Exchange b =
        Must(Drawing(v, "nonce_b").StartExchange(public_key, As(v, id_a)));
    EXPECT_EQ(a.point(), Bytes(v, "r_a"));
    EXPECT_EQ(b.point(), Bytes(v, "r_b"));
    const Sm9::Agreement of_a = Must(
        sm9_.FinishExchange(std::move(a), Sm9::Role::kInitiator, KeyOf(v, id_a),
                            id_a, Bytes(v, "r_b"), key.size()));
    const Sm9::Agreement of_b = Must(
        sm9_.FinishExchange(std::move(b), Sm9::Role::kResponder, KeyOf(v, id_b),
                            id_b, Bytes(v, "r_a"), key.size()));
    EXPECT_EQ(of_a.key.view(), key);
    EXPECT_EQ(of_b.key.view(), key);
    EXPECT_EQ(of_a.confirmation, Bytes(v, "s_a"));
    EXPECT_EQ(of_b.confirmation, Bytes(v, "s_b"));
    EXPECT_EQ(Outcome(of_a.Confirm(of_b.confirmation)), "OK");
    EXPECT_EQ(Outcome(of_b.Confirm(of_a.confirmation)), "OK");
    EXPECT_EQ(Outcome(of_a.Confirm(of_a.confirmation)),
              "peer_confirmation DOES_NOT_VERIFY");
  }

  RemoteSuite suite_;
  Sm9 sm9_;
  Json file_;
  std::map<std::string, Sm9MasterKey> masters_;
  // Of the current case.
  std::string id_;
};

class Sm9Test : public test::SuiteTest {
 protected:
  Sm9 Open() const { return Must(Sm9::Open(client())); }
};

TEST_P(Sm9Test, GivesTheKnownAnswers) {
  KnownAnswers(client(),
               Json::parse(std::ifstream("tests/vectors/protocols/sm9.json")))
      .Check();
}

TEST_P(Sm9Test, ReproducesTheStandardsExamples) {
  if (!test::HasPublicData()) GTEST_SKIP() << test::kNoPublicData;
  KnownAnswers(client(), test::LoadPublicData("sm9.json")).Check();
}

TEST_P(Sm9Test, GivesEachSignatureOfAListItsOwnVerdict) {
  const Sm9 sm9 = Open();
  const Sm9MasterKey master = Must(sm9.SetUp(Sm9Scheme::kSign));
  const Sm9PrivateKey alice = Must(sm9.Extract(master, {"alice"}));
  const std::string_view messages[] = {"a", "a", ""};
  const std::vector<std::string> signatures =
      Must(sm9.SignEach(alice, messages));
  EXPECT_NE(signatures[0], signatures[1]);
  std::string off_curve = signatures[0];
  off_curve.back() ^= 1;
  const Sm9::SignedMessage list[] = {
      {{"alice"}, "a", "junk"},        {{"alice", 1}, "a", signatures[0]},
      {{"alice"}, "a", off_curve},     {{"bob"}, "a", signatures[1]},
      {{"alice"}, "a", signatures[1]}, {{"alice"}, "", signatures[2]}};
  std::vector<std::string> outcomes;
  for (const absl::Status& verdict : sm9.VerifyEach(master.public_key, list)) {
    outcomes.push_back(Outcome(verdict));
  }
  EXPECT_THAT(outcomes, ElementsAre("signature MALFORMED", "OK",
                                    "signature POINT_NOT_ON_CURVE",
                                    "signature DOES_NOT_VERIFY", "OK", "OK"));
  EXPECT_TRUE(Must(sm9.SignEach(alice, {})).empty());
  EXPECT_TRUE(sm9.VerifyEach(master.public_key, {}).empty());
}

// With the nonces 1, 2, 3 and so on, some keys of one byte come out as zero.
TEST_P(Sm9Test, DrawsAgainForAKeyOfZeros) {
  const Sm9 sm9 = Open();
  uint64_t drawn = 0;
  const Sm9 counting =
      sm9.WithScalarsForTesting([&] { return Secret(BigEndian(++drawn, 32)); });
  const Sm9MasterKey master = Must(counting.SetUp(Sm9Scheme::kEncrypt));
  const Sm9PrivateKey bob = Must(sm9.Extract(master, {"bob"}));
  const std::vector<Sm9::Identity> recipients(600, {"bob"});
  const auto longer = Must(counting.WrapEach(master.public_key, recipients, 8));
  drawn = 1;
  const auto keys = Must(counting.WrapEach(master.public_key, recipients, 1));
  EXPECT_GT(drawn, 1 + recipients.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    EXPECT_NE(keys[i].key.view()[0], 0);
    if (keys[i].wrapped == longer[i].wrapped) continue;
    EXPECT_EQ(Must(sm9.Unwrap(bob, "bob", keys[i].wrapped, 1)).view(),
              keys[i].key.view());
    EXPECT_EQ(Outcome(sm9.Unwrap(bob, "bob", longer[i].wrapped, 1).status()),
              "wrapped DOES_NOT_DECRYPT");
  }
}

TEST_P(Sm9Test, NamesTheOperandAtFault) {
  const Sm9 sm9 = Open();
  const Sm9MasterKey signing = Must(sm9.SetUp(Sm9Scheme::kSign));
  Sm9MasterKey master = Must(sm9.SetUp(Sm9Scheme::kEncrypt));
  const Sm9PublicKey key = master.public_key;
  const Sm9PrivateKey bob =
      Must(sm9.Extract(master, {"bob", Sm9::kExchangeHid}));
  EXPECT_EQ(Outcome(sm9.Sign(bob, "a").status()), "private_key MISMATCH");
  EXPECT_EQ(Outcome(sm9.Verify(key, {"bob"}, "a", "")), "public_key MISMATCH");
  EXPECT_EQ(Outcome(sm9.Wrap(signing.public_key, {"bob"}, 16).status()),
            "public_key MISMATCH");
  EXPECT_EQ(Outcome(sm9.Encrypt(key, {"bob"}, "").status()),
            "message MALFORMED");
  for (const size_t size : {size_t{0}, kMaxSm9Bytes + 1}) {
    EXPECT_EQ(Outcome(sm9.Wrap(key, {"bob"}, size).status()),
              "key_bytes MALFORMED");
  }
  Sm9::Exchange exchange = Must(sm9.StartExchange(key, {"alice"}));
  const auto finish = [&] {
    return Outcome(sm9.FinishExchange(std::move(exchange),
                                      Sm9::Role::kResponder, bob, "bob",
                                      std::string(1, '\0'), 16)
                       .status());
  };
  EXPECT_EQ(finish(), "peer_point IDENTITY_NOT_ALLOWED");
  EXPECT_EQ(finish(), "exchange MALFORMED");

  master.scalar = signing.scalar;
  EXPECT_EQ(Outcome(sm9.Extract(master, {"bob"}).status()),
            "master_key MISMATCH");
  master.public_key.point.back() ^= 1;
  EXPECT_EQ(Outcome(sm9.Wrap(master.public_key, {"bob"}, 16).status()),
            "public_key POINT_NOT_ON_CURVE");
}

TEST_P(Sm9Test, SendsListsInFewMessages) {
  const auto process = Must(test::ServerProcess::Start(
      test::kServerBinary,
      {"--max_items=100", "--metrics_listen=127.0.0.1:0"}));
  const Sm9 sm9 =
      Must(Sm9::Open(Must(client::Client::Create(process.address()))));
  double seen = 0;
  const auto sent = [&] {
    const double total = Must(test::Metrics::Scrape(process.metrics_address()))
                             .Sum("pairingd_request_duration_seconds_count");
    return total - std::exchange(seen, total);
  };
  const Sm9MasterKey signing = Must(sm9.SetUp(Sm9Scheme::kSign));
  const Sm9MasterKey master = Must(sm9.SetUp(Sm9Scheme::kEncrypt));
  const Sm9PrivateKey signer = Must(sm9.Extract(signing, {"bob"}));
  const Sm9PrivateKey bob = Must(sm9.Extract(master, {"bob"}));
  // The client learns that there is a limit from the first refusal.
  Must(sm9.SignEach(signer, std::vector<std::string_view>(60, "a")));
  sent();

  // It asks for the limits again whenever it splits a request.
  constexpr int kAsk = 1;
  // A signature's Multiply is 2 items, its Product 4, and a wrap 4 in all.
  const auto signatures =
      Must(sm9.SignEach(signer, std::vector<std::string_view>(60, "a")));
  EXPECT_EQ(sent(), 1 + kAsk + 2);
  std::vector<Sm9::SignedMessage> list;
  list.reserve(signatures.size());
  for (const std::string& signature : signatures) {
    list.push_back({{"bob"}, "a", signature});
  }
  EXPECT_EQ(sm9.VerifyEach(signing.public_key, list),
            std::vector<absl::Status>(60));
  EXPECT_EQ(sent(), kAsk + 3);
  const auto keys = Must(sm9.WrapEach(
      master.public_key, std::vector<Sm9::Identity>(60, {"bob"}), 16));
  EXPECT_EQ(sent(), kAsk + 3);
  std::set<std::string_view> distinct;
  for (const auto& [key, wrapped] : keys) {
    EXPECT_EQ(Must(sm9.Unwrap(bob, "bob", wrapped, 16)).view(), key.view());
    distinct.insert(key.view());
  }
  EXPECT_EQ(distinct.size(), 60);
}

INSTANTIATE_TEST_SUITE_P(, Sm9Test,
                         testing::ValuesIn(test::OnEachKernel({"sm9"})),
                         testing::PrintToStringParamName());
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(Sm9Test);

}  // namespace
}  // namespace pairingd::protocols
