// The rows for what a small call costs: beside large loads, and in the first
// uses of a cached value.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "core/suite/registry.h"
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

// Sends the jobs in turn on a stream, with several unanswered, until `stop` is
// set.
void Saturate(const Server& server, const std::vector<Job>& jobs,
              std::promise<void>& started, const std::atomic<bool>& stop) {
  constexpr size_t kAhead = 2;
  std::vector<v1::StreamRequest> requests(jobs.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    *requests[i].mutable_operations() = jobs[i].request().operations();
  }
  const std::unique_ptr<client::Stream> stream = server.client().OpenStream();
  for (size_t sent = 0; !stop; ++sent) {
    ABSL_QCHECK_OK(stream->Send(requests[sent % jobs.size()]));
    if (sent < kAhead) continue;
    CheckAgreement("the stream", Outputs(OrDie(stream->Receive()).results()),
                   jobs[(sent - kAhead) % jobs.size()].expected);
    if (sent == kAhead) started.set_value();
  }
}

// The 99th percentile of the wall time of lone calls, taken from `calls`.
double WaitBeside(const Trial& trial, const std::vector<Job>& load,
                  const Job& calls) {
  constexpr size_t kCalls = 1000;
  constexpr double kMicrosecondsApart = 5000;
  const v1::BatchRequest request = calls.request();
  const Server server(trial.kernel);
  std::promise<void> started;
  std::atomic<bool> stop = false;
  const std::jthread streamer([&] { Saturate(server, load, started, stop); });
  started.get_future().wait();

  std::vector<double> waits;
  const double start = WallTime();
  for (size_t i = 0; i < kCalls; ++i) {
    // A call is timed from when it was due, so a stall counts against all
    // that it holds up. The unevenness keeps calls out of step with rounds.
    const double due = start + i * kMicrosecondsApart + i * 617 % 1000;
    absl::SleepFor(absl::Microseconds(due - WallTime()));
    const Strings value = server.Call(request.operations(i));
    waits.push_back(WallTime() - due);
    CheckAgreement("a call", value, {calls.expected[i]});
  }
  stop = true;
  std::ranges::sort(waits);
  return waits[kCalls * 99 / 100];
}

// Beside batches of pairings, of public checks, and of public sums.
Contest Waits(const Trial& trial) {
  constexpr Falsehood kTrue = Falsehood::kNone;
  const Operands o = trial.Draw(kBls, 4096);
  const Job pairings = {
      .request = [&] { return PairBatch(o, o.size()); },
      .expected = EncodeAll(o.gt, PairAll(*o.suite, o.p, o.q))};
  const auto beside = [&](std::vector<Job> load) -> Contestant {
    return {"pairingd", [&, load = std::move(load)] {
              return WaitBeside(trial, load, pairings);
            }};
  };
  return Interleave(
      trial.few_rounds(),
      {beside({pairings}),
       beside({DistinctSignatures(1024, kTrue),
               SignaturesOfOneMessage(1024, kTrue), Aggregates(128, kTrue),
               KzgOpenings(512, kTrue), Groth16Proofs(512, kTrue)}),
       beside({MultiScalarMultiplication(4096, kTrue),
               MultiScalarMultiplication(40'960, kTrue)})});
}

// The server's CPU time for a value's second to eighth uses, against a pairing
// of a hashed identity. All are lone calls, less the time of an empty one.
Contest EarlyBlindings(const Trial& trial) {
  constexpr size_t kIdentities = 32;
  constexpr size_t kUses = 8;
  constexpr char kDst[] = "PAIRINGD-COMPARE-V1";
  const Operands o = trial.Draw(kBls, kIdentities);
  struct Call {
    v1::Operation operation;
    std::string expected;
  };
  const v1::Point key = client::Fixed(client::EncodedPoint(o.p_bytes[0]));
  std::vector<Call> pairs, first_uses, later_uses;
  for (const std::string& identity : o.k_bytes) {
    const v1::Point hashed = client::HashedPoint(identity, kDst);
    const std::vector<core::Element> value =
        PairAll(*o.suite, {o.p[0]},
                Results(o.g2, &core::PointGroup::Hash,
                        std::vector<core::HashJob>{{identity, kDst}}));
    pairs.push_back(
        {client::MakeOperation(client::MakePairRequest(kBls, key, hashed)),
         EncodeAll(o.gt, value)[0]});
    const Strings powers =
        EncodeAll(o.gt, MultiplyAll(o.gt, std::vector(kUses, value[0]), o.k));
    for (size_t use = 0; use < kUses; ++use) {
      (use == 0 ? first_uses : later_uses)
          .push_back(
              {client::MakeOperation(client::MakeBlindRequest(
                   kBls, client::Pairing(key, hashed), {o.k_bytes[use]})),
               powers[use]});
    }
  }
  const auto net_time = [&](const std::vector<Call>& before,
                            const std::vector<Call>& timed) {
    const Server server(trial.kernel);
    const auto make = [&](const std::vector<Call>& calls) {
      for (const Call& call : calls) {
        CheckAgreement("a call", server.Call(call.operation), {call.expected});
      }
    };
    make(before);
    const auto clock = [&] { return server.CpuTime(); };
    const double empty =
        TimeEach(clock, trial.seconds / 2, 1, [&] { server.Batch({}); });
    return TimeEach(clock, 0, timed.size(), [&] { make(timed); }) - empty;
  };
  return Interleave(
      trial.rounds,
      {{"pairingd", [&] { return net_time(first_uses, later_uses); }},
       {"a lone `Pair`", [&] { return net_time(pairs, pairs); }}});
}

}  // namespace

std::vector<Row> LatencyRows() {
  // One run gives all three rows.
  const auto waits = std::make_shared<Contest>();
  const auto wait = [waits](size_t load) {
    return [=](const Trial& trial) -> Contest {
      if (waits->empty()) *waits = Waits(trial);
      Contestant yardstick = waits->front();
      yardstick.name = "beside `Pair`s";
      if (load == 0) {
        yardstick = Interleave(trial.few_rounds(), {Limit(10'000)})[0];
      }
      return {(*waits)[load], yardstick};
    };
  };
  return {
      {"lone/early_blinding",
       "A value's second to eighth lone `Blind`",
       {Avx512(AtMost(0.4)), Avx2(AtMost(0.4)), Portable()},
       EarlyBlindings},
      {"p99/batches",
       "Lone `Pair` beside large batches of `Pair`s",
       {Fastest(1)},
       wait(0),
       "µs",
       "bn254"},
      {"p99/checks",
       "Lone `Pair` beside public checks",
       {Fastest(1)},
       wait(1),
       "µs",
       "bn254"},
      {"p99/sums",
       "Lone `Pair` beside public sums",
       {Fastest(1)},
       wait(2),
       "µs",
       "bn254"},
  };
}

}  // namespace pairingd::bench
