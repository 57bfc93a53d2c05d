#include "tests/bench/comparison/sm9_jobs.h"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/client.h"
#include "client/protocols/local/der.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/sm9.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/comparison/server.h"

namespace pairingd::bench {
namespace {

using protocols::Secret;
using protocols::Sm9;
using protocols::Sm9Scheme;

constexpr size_t kKeyBytes = 32;

// As a DER INTEGER, it needs no padding.
constexpr std::string_view kMasterScalar = "a master key that all may know..";

Strings Hashes(std::string_view label, size_t count) {
  Strings hashes;
  for (size_t i = 0; i < count; ++i) {
    hashes.emplace_back(protocols::Sha256({label, absl::StrCat(i)}).view());
  }
  return hashes;
}

struct Setting {
  Setting(const client::Client& client, Sm9Scheme scheme, size_t count)
      : sm9(OrDie(Sm9::Open(client))),
        master(OrDie(
            sm9.WithScalarsForTesting([] { return Secret(kMasterScalar); })
                .SetUp(scheme))),
        users(Hashes("user", count)),
        messages(Hashes("message", count)) {}

  protocols::Sm9PrivateKey KeyOf(size_t user) const {
    return OrDie(sm9.Extract(master, {users[user]}));
  }

  // Message i is by user i, or else by the first user.
  std::vector<absl::Status> Verify(bool one_signer) const {
    std::vector<Sm9::SignedMessage> list;
    list.reserve(messages.size());
    for (size_t i = 0; i < messages.size(); ++i) {
      list.push_back(
          {{users[one_signer ? 0 : i]}, messages[i], signatures.at(i)});
    }
    return sm9.VerifyEach(master.public_key, list);
  }

  const Sm9 sm9;
  const protocols::Sm9MasterKey master;
  const Strings users;
  const Strings messages;
  Strings signatures;
  std::vector<Sm9::WrappedKey> keys;
};

std::string MasterDer() {
  return std::string(Der(protocols::Tag::kInteger, {kMasterScalar}).view());
}

void CheckAll(const std::vector<absl::Status>& verdicts) {
  for (const absl::Status& verdict : verdicts) ABSL_QCHECK_OK(verdict);
}

}  // namespace

Sm9Job Sm9Signing(const client::Client& client, size_t count) {
  const auto s = std::make_shared<Setting>(client, Sm9Scheme::kSign, count);
  const std::vector<std::string_view> messages(s->messages.begin(),
                                               s->messages.end());
  return {{MasterDer(), s->users[0], absl::StrJoin(messages, "")},
          [=, key = s->KeyOf(0)] {
            s->signatures = OrDie(s->sm9.SignEach(key, messages));
          },
          [=] { CheckAll(s->Verify(/*one_signer=*/true)); }};
}

Sm9Job Sm9Verification(const client::Client& client, size_t count) {
  const auto s = std::make_shared<Setting>(client, Sm9Scheme::kSign, count);
  for (size_t i = 0; i < count; ++i) {
    s->signatures.push_back(OrDie(s->sm9.Sign(s->KeyOf(i), s->messages[i])));
  }
  return {{MasterDer(), absl::StrJoin(s->users, ""),
           absl::StrJoin(s->messages, ""), absl::StrJoin(s->signatures, "")},
          [=] { CheckAll(s->Verify(/*one_signer=*/false)); },
          [=] { ABSL_QCHECK(!s->Verify(/*one_signer=*/true).back().ok()); }};
}

Sm9Job Sm9Wrapping(const client::Client& client, size_t count) {
  const auto s = std::make_shared<Setting>(client, Sm9Scheme::kEncrypt, count);
  std::vector<Sm9::Identity> recipients;
  recipients.reserve(count);
  for (const std::string& user : s->users) recipients.push_back({user});
  return {
      {MasterDer(), absl::StrJoin(s->users, "")},
      [=] {
        s->keys =
            OrDie(s->sm9.WrapEach(s->master.public_key, recipients, kKeyBytes));
      },
      [=] {
        for (size_t i = 0; i < count; ++i) {
          const auto& [key, wrapped] = s->keys.at(i);
          ABSL_QCHECK(
              OrDie(s->sm9.Unwrap(s->KeyOf(i), s->users[i], wrapped, kKeyBytes))
                  .view() == key.view());
        }
      }};
}

}  // namespace pairingd::bench
