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
#include "tests/bench/comparison/row.h"
#include "tests/bench/comparison/server.h"
#include "tests/bench/operands.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

using client::EncodedPoint;
using client::MakeFactor;
using Strings = std::vector<std::string>;

// The operations in a Batch, or the exponents in a Blind.
constexpr size_t kItems = 256;
constexpr int kCallers = 64;
constexpr absl::Duration kIdling = absl::Milliseconds(50);
constexpr char kDst[] = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";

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
    hashes.push_back({messages[i], kDst});
    signers.push_back(o.k[Equations::Holds(i) ? 0 : 1]);
  }
  const Strings signatures = EncodeAll(
      o.g2, MultiplyAll(o.g2, Results(o.g2, &core::PointGroup::Hash, hashes),
                        signers));
  const std::string key =
      EncodeAll(o.g1, MultiplyAll(o.g1, {o.g1.generator()}, {o.k[0]})).front();

  Workload work = {.peer_work = "wire_signature"};
  for (size_t i = 0; i < o.size(); ++i) {
    work.items.push_back({key, messages[i], kDst, signatures[i]});
    *work.request.add_operations()->mutable_check() = client::MakeCheckRequest(
        kBls,
        {MakeFactor(client::Pairing(client::Fixed(EncodedPoint(key)),
                                    client::HashedPoint(messages[i], kDst)))},
        {MakeFactor(client::Pairing(client::Generator(),
                                    EncodedPoint(signatures[i])))});
  }
  return work;
}

template <v1::Group kGroup>
Workload Multiples(const Operands& o) {
  const bool g1 = kGroup == v1::GROUP_G1;
  Workload work = {.peer_work = g1 ? "wire_g1_multiple" : "wire_g2_multiple",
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

}  // namespace

std::vector<Row> ServedRows() {
  const auto batch = &Sender::InBatches;
  std::vector<Row> rows = {
      {"batch/pairing", "`Pair` in a `Batch`", AtLeast(5),
       Served(Pairings, batch)},
      {"batch/check", "Two-pair `Check` in a `Batch`", AtLeast(5),
       Served(Checks, batch)},
      {"batch/signature", "BLS signature check in a `Batch`", AtLeast(3),
       Served(Signatures, batch)},
      {"batch/g1_multiple", "G1 multiple in a `Batch`", AtLeast(2.5),
       Served(Multiples<v1::GROUP_G1>, batch)},
      {"batch/g2_multiple", "G2 multiple in a `Batch`", AtLeast(2.5),
       Served(Multiples<v1::GROUP_G2>, batch)},
  };
  std::vector<Row> portable = rows;
  for (Row& row : portable) {
    row.name.replace(0, row.name.find('/'), "portable");
    row.target = AtMost(1.15);
    row.kernel = "portable";
  }
  const Row blinding = {"call/blinding", "Cached `Blind`, 256 exponents a call",
                        AtLeast(35), Served(Blindings, &Sender::InOneCall)};
  rows.insert(rows.end(),
              {{"callers/pairing", "`Pair` from 64 callers", AtLeast(3.5),
                Served(Pairings, &Sender::FromManyCallers)},
               {"callers/check", "Two-pair `Check` from 64 callers",
                AtLeast(3.5), Served(Checks, &Sender::FromManyCallers)},
               {"call/pairing", "Lone `Pair`, back to back, wall time",
                AtLeast(1.1), Served(Pairings, &Sender::BackToBack)},
               {"call/idle_pairing", "Lone `Pair` after 50 ms idle, wall time",
                Target(), Served(Pairings, &Sender::AfterIdling)},
               blinding});
  rows.insert(rows.end(), portable.begin(), portable.end());
  rows.push_back({"portable/blinding", blinding.work, AtLeast(7), blinding.run,
                  "portable"});
  return rows;
}

}  // namespace pairingd::bench
