// The rows through gRPC, on BLS12-381. Both sides go from bytes to bytes: they
// decode compressed points, test membership, and encode their results.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/requests.h"
#include "core/base/encoding.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/comparison/jobs.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/comparison/server.h"
#include "tests/bench/operands.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

using client::EncodedPoint;
using client::MakeFactor;

// The operations in a Batch, or the exponents in a Blind.
constexpr size_t kItems = 256;
constexpr int kCallers = 64;
constexpr absl::Duration kIdling = absl::Milliseconds(50);

// The same work as the server and as blst take it.
struct Workload {
  v1::BatchRequest request;
  std::string peer_work;
  std::vector<Item> items;
  // The results are pairing values, which blst writes in its own encoding.
  bool gives_values = false;
  bool mcl_too = false;
};

Workload Pairings(const Operands& o) {
  return {.request = PairBatch(o, o.size()),
          .peer_work = "wire_pairing",
          .items = Zip({o.p_bytes, o.q_bytes}),
          .gives_values = true};
}

Workload Checks(const Operands& o) {
  const Equations e(o);
  Workload work = {
      .peer_work = "wire_check",
      .items = Zip({e.kp_bytes, o.q_bytes, o.p_bytes, e.kq_bytes})};
  for (const Item& item : work.items) {
    *work.request.add_operations()->mutable_check() = client::MakeCheckRequest(
        kBls, {MakeFactor(PairingOf(item[0], item[1]))},
        {MakeFactor(PairingOf(item[2], item[3]))});
  }
  return work;
}

// Signatures in G2 under one key. Those that should fail have another signer.
Workload Signatures(const Operands& o) {
  const Strings& messages = o.k_bytes;
  std::vector<core::HashJob> hashes;
  std::vector<core::Scalar> signers;
  for (size_t i = 0; i < o.size(); ++i) {
    hashes.push_back({messages[i], kSignatureDst});
    signers.push_back(o.k[Equations::Holds(i) ? 0 : 1]);
  }
  const Strings signatures = EncodeAll(
      o.g2, MultiplyAll(o.g2, Results(o.g2, &core::PointGroup::Hash, hashes),
                        signers));
  const std::string key =
      EncodeAll(o.g1, MultiplyAll(o.g1, {o.g1.generator()}, {o.k[0]})).front();

  Workload work = {.peer_work = "wire_signature"};
  for (size_t i = 0; i < o.size(); ++i) {
    work.items.push_back({key, messages[i], kSignatureDst, signatures[i]});
    *work.request.add_operations()->mutable_check() = client::MakeCheckRequest(
        kBls,
        {MakeFactor(
            client::Pairing(client::Fixed(EncodedPoint(key)),
                            client::HashedPoint(messages[i], kSignatureDst)))},
        {MakeFactor(client::Pairing(client::Generator(),
                                    EncodedPoint(signatures[i])))});
  }
  return work;
}

template <v1::Group kGroup>
Workload ScalarMultiplications(const Operands& o) {
  const bool g1 = kGroup == v1::GROUP_G1;
  Workload work = {.peer_work = g1 ? "wire_g1_multiply" : "wire_g2_multiply",
                   .items = Zip({g1 ? o.p_bytes : o.q_bytes, o.k_bytes}),
                   .mcl_too = g1};
  for (const Item& item : work.items) {
    *work.request.add_operations()->mutable_multiply() =
        client::MakeMultiplyRequest(
            kBls, kGroup, {client::MakeTerm(EncodedPoint(item[0]), item[1])});
  }
  return work;
}

Workload Blindings(const Operands& o) {
  Workload work = {.peer_work = "wire_blinding", .gives_values = true};
  for (const std::string& exponent : o.k_bytes) {
    work.items.push_back({o.p_bytes[0], o.q_bytes[0], exponent});
  }
  *work.request.add_operations()->mutable_blind() = client::MakeBlindRequest(
      kBls, PairingOf(o.p_bytes[0], o.q_bytes[0]), o.k_bytes);
  return work;
}

// The same blindings, each as an operation of its own.
Workload SingleBlindings(const Operands& o) {
  Workload work;
  for (const std::string& exponent : o.k_bytes) {
    *work.request.add_operations()->mutable_blind() = client::MakeBlindRequest(
        kBls, PairingOf(o.p_bytes[0], o.q_bytes[0]), {exponent});
  }
  return work;
}

// The ways to send a workload. Each function runs one round, checks every
// answer, and returns the microseconds for an item.
struct Sender {
  double CpuEach(size_t items, const std::function<void()>& pass) const {
    return TimeEach([&] { return server.CpuTime(); }, seconds, items, pass);
  }

  double InBatches() const {
    return CpuEach(expected.size(), [&] {
      CheckAgreement("Batch", server.Batch(request), expected);
    });
  }

  // For a workload of one operation.
  double InOneCall() const {
    return CpuEach(expected.size(), [&] {
      CheckAgreement("a call", server.Call(request.operations(0)), expected);
    });
  }

  void Call(size_t count) const {
    const size_t i = count % expected.size();
    CheckAgreement("a call", server.Call(request.operations(i)), {expected[i]});
  }

  double FromManyCallers() const {
    // Enough that the start and the end, with fewer callers, hardly count.
    constexpr size_t kCalls = 16 * kCallers;
    return CpuEach(kCalls, [&] {
      std::atomic<size_t> next = 0;
      std::vector<std::jthread> callers(kCallers);
      for (std::jthread& caller : callers) {
        caller = std::jthread([&] {
          for (size_t i = next++; i < kCalls; i = next++) Call(i);
        });
      }
    });
  }

  double MedianWallTime(absl::Duration pause) const {
    constexpr size_t kFewestCalls = 5;
    std::vector<double> times;
    const double end = WallTime() + 1e6 * seconds;
    while (times.size() < kFewestCalls || WallTime() < end) {
      absl::SleepFor(pause);
      const double start = WallTime();
      Call(times.size());
      times.push_back(WallTime() - start);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
  }

  double BackToBack() const { return MedianWallTime(absl::ZeroDuration()); }
  double AfterIdling() const { return MedianWallTime(kIdling); }

  const Server& server;
  const v1::BatchRequest& request;
  const Strings& expected;
  double seconds;
};

auto Served(Workload (*make)(const Operands&), double (Sender::*send)() const) {
  return [=](const Trial& trial) {
    const Operands o = trial.Draw(kBls, kItems);
    const Workload work = make(o);
    const Server server(trial.kernel);
    // This also fills the cache, for the rows that use it.
    const Strings outputs = server.Batch(work.request);
    const Sender sender = {server, work.request, outputs, trial.seconds};
    Contest contest = {
        {"pairingd", [&] { return (sender.*send)(); }},
        Peer(trial, "blst", work.peer_work, work.items,
             work.gives_values ? EncodeAll(o.gt, DecodeAll(o.gt, outputs),
                                           core::Encoding::kBlst)
                               : outputs)};
    // mcl would use IFMA even where we may not.
    if (work.mcl_too && trial.kernel == core::Kernel::kAvx512) {
      contest.push_back(
          Aside(Peer(trial, "mcl", work.peer_work, work.items, outputs)));
    }
    return Interleave(trial.rounds, contest);
  };
}

// Lone calls, against the same calls to a server on the portable kernel.
auto AgainstPortable(Workload (*make)(const Operands&)) {
  return [=](const Trial& trial) {
    constexpr size_t kDistinctCalls = 32;
    // The sides may differ little, so they take many short turns.
    constexpr int kTurns = 8;
    const Workload work = make(trial.Draw(kBls, kDistinctCalls));
    const Server own(trial.kernel), portable(core::Kernel::kPortable);
    const Strings outputs = portable.Batch(work.request);
    const auto side = [&](std::string name, const Server& server) {
      const Sender sender = {server, work.request, outputs,
                             trial.seconds / kTurns};
      for (size_t i = 0; i < kDistinctCalls; ++i) sender.Call(i);
      return Contestant{std::move(name), [=] { return sender.BackToBack(); }};
    };
    return Interleave(kTurns * trial.rounds,
                      {side("pairingd", own), side("`portable`", portable)});
  };
}

}  // namespace

std::vector<Row> ServedRows() {
  const auto batch = &Sender::InBatches;
  const auto g1 = ScalarMultiplications<v1::GROUP_G1>;
  const auto g2 = ScalarMultiplications<v1::GROUP_G2>;
  // This kernel runs on blst, so these bound what the server adds.
  const Target portable = Portable(AtMost(1.15));
  return {
      {"batch/pairing",
       "`Pair` in a `Batch`",
       {Avx512(5), Avx2(2.2), portable},
       Served(Pairings, batch)},
      {"batch/check",
       "Two-pair `Check` in a `Batch`",
       {Avx512(5), Avx2(), portable},
       Served(Checks, batch)},
      {"batch/signature",
       "BLS signature `Check` in a `Batch`",
       {Avx512(3), Avx2(), portable},
       Served(Signatures, batch)},
      {"batch/g1_multiply",
       "G1 scalar multiplication in a `Batch`",
       {Avx512(2.5), Avx2(), portable},
       Served(g1, batch)},
      {"batch/g2_multiply",
       "G2 scalar multiplication in a `Batch`",
       {Avx512(2.5), Avx2(), portable},
       Served(g2, batch)},
      {"callers/pairing",
       "`Pair` from 64 callers",
       {Avx512(3.5), Avx2()},
       Served(Pairings, &Sender::FromManyCallers)},
      {"callers/check",
       "Two-pair `Check` from 64 callers",
       {Avx512(3.5), Avx2()},
       Served(Checks, &Sender::FromManyCallers)},
      {"call/blinding",
       "Cached `Blind`, 256 exponents a call",
       {Avx512(35), Avx2(18), Portable(7)},
       Served(Blindings, &Sender::InOneCall)},
      {"call/pairing",
       "Lone `Pair`, back to back, wall time",
       {Avx512(1.1), Avx2()},
       Served(Pairings, &Sender::BackToBack)},
      {"call/idle_pairing",
       "Lone `Pair` after 50 ms idle, wall time",
       {Avx512(), Avx2()},
       Served(Pairings, &Sender::AfterIdling)},
      {"lone/pairing",
       "Lone `Pair`, wall time",
       {Avx2(1)},
       AgainstPortable(Pairings)},
      {"lone/check",
       "Lone `Check` with a `fixed` key, wall time",
       {Avx2(1)},
       AgainstPortable(Signatures)},
      {"lone/blinding",
       "Lone cached `Blind`, wall time",
       {Avx2(1)},
       AgainstPortable(SingleBlindings)},
      {"lone/multiply",
       "Lone G1 scalar multiplication, wall time",
       {Avx2(1)},
       AgainstPortable(g1)},
  };
}

}  // namespace pairingd::bench
