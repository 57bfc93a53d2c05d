#include "tests/bench/comparison/timelock_jobs.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/client.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/timelock.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/comparison/server.h"

namespace pairingd::bench {
namespace {

using protocols::Ibe;
using protocols::Secret;

constexpr uint64_t kRound = 1;

struct Setting {
  Setting(const client::Client& client, size_t count)
      : ibe(OrDie(protocols::RemoteSuite::Open(client, kBls)),
            v1::CACHE_POLICY_BYPASS),
        keys(count) {
    for (Secret& key : keys) key = protocols::RandomBytes(Ibe::kKeyBytes);
  }

  void Wrap() { wrapped = OrDie(timelock.WrapEach(kRound, keys)); }

  void Unwrap() {
    opened = timelock.UnwrapEach(
        beacon, std::vector<std::string_view>(wrapped.begin(), wrapped.end()));
  }

  void CheckOpened() const {
    for (size_t i = 0; i < keys.size(); ++i) {
      ABSL_QCHECK(OrDie(opened.at(i)).view() == keys[i].view());
    }
  }

  // The operands that both jobs start with.
  Item Operands() const {
    return {std::string(protocols::kDrandG1Dst), master.public_key.point,
            identity};
  }

  const Ibe ibe;
  const protocols::IbeMasterKey master =
      OrDie(ibe.SetUp(protocols::IbeScheme::kBonehFranklin, v1::GROUP_G2));
  const std::string identity = protocols::RoundIdentity(kRound);
  const protocols::DrandBeacon beacon = {
      kRound, std::string(OrDie(ibe.Extract(master, identity)).point.view())};
  const protocols::Timelock timelock = {ibe, {.public_key = master.public_key}};
  std::vector<Secret> keys;
  Strings wrapped;
  std::vector<absl::StatusOr<Secret>> opened;
};

}  // namespace

// The library draws its own sigmas. The peer is given some, so that its wraps
// can be compared with the library's.
TimelockJob TimelockWraps(const client::Client& client, size_t count) {
  const auto s = std::make_shared<Setting>(client, count);
  TimelockJob job = {.operands = s->Operands(),
                     .pass = [=] { s->Wrap(); },
                     .check =
                         [=] {
                           s->Unwrap();
                           s->CheckOpened();
                         }};
  std::string& seeds = job.operands.emplace_back();
  for (const Secret& key : s->keys) {
    const Secret sigma = protocols::RandomBytes(Ibe::kKeyBytes);
    absl::StrAppend(&seeds, sigma.view(), key.view());
    job.expected += OrDie(
        s->ibe.WrapKeyWithSigma(s->master.public_key, s->identity, key, sigma));
  }
  return job;
}

TimelockJob TimelockUnwraps(const client::Client& client, size_t count) {
  const auto s = std::make_shared<Setting>(client, count);
  s->Wrap();
  TimelockJob job = {.operands = s->Operands(),
                     .pass = [=] { s->Unwrap(); },
                     .check = [=] { s->CheckOpened(); }};
  job.operands.push_back(s->beacon.signature);
  job.operands.push_back(absl::StrJoin(s->wrapped, ""));
  for (const Secret& key : s->keys) job.expected += key.view();
  return job;
}

}  // namespace pairingd::bench
