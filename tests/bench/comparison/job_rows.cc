// The rows for whole jobs. pairingd's figure is the CPU time of the client and
// the server together, which share one core.

#include <sched.h>

#include <cstddef>
#include <ctime>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/comparison/jobs.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/comparison/server.h"
#include "tests/bench/comparison/sm9_jobs.h"
#include "tests/bench/comparison/timelock_jobs.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

constexpr size_t kSignatures = 128;
constexpr size_t kPoints = 4096;
constexpr size_t kTimelockKeys = 1000;

// While it lives, this process and those that it starts run on one core.
class OneCore {
 public:
  OneCore() {
    ABSL_QCHECK(sched_getaffinity(0, sizeof(before_), &before_) == 0);
    cpu_set_t one = {};
    CPU_SET(sched_getcpu(), &one);
    Confine(one);
  }
  ~OneCore() { Confine(before_); }

 private:
  static void Confine(const cpu_set_t& cores) {
    for (const auto& thread :
         std::filesystem::directory_iterator("/proc/self/task")) {
      // This fails only for a thread that has just ended.
      sched_setaffinity(std::stoi(thread.path().filename()), sizeof(cores),
                        &cores);
    }
  }

  cpu_set_t before_ = {};
};

Contestant ClientAndServer(const Trial& trial, const Server& server,
                           std::function<void()> pass) {
  const auto clock = [&server] {
    const double time = server.CpuTime();
    return time + Now(CLOCK_PROCESS_CPUTIME_ID);
  };
  return {"pairingd", [=, pass = std::move(pass)] {
            return TimeEach(clock, trial.seconds, 1, pass);
          }};
}

void Run(const Server& server, const Job& job) {
  CheckAgreement("pairingd", server.Batch(job.request()), job.expected);
}

// Runs a job until the server has made what it keeps for `fixed` points.
void WarmUp(const Server& server, const Job& job) {
  for (int i = 0; i < 10; ++i) Run(server, job);
}

Contestant Sending(const Trial& trial, const Server& server, const Job& job) {
  return ClientAndServer(trial, server, [&] { Run(server, job); });
}

// A library gives one verdict for all the checks. Each side must first notice a
// false one. `work` is the peer's name for the job.
auto Verification(MakeJob make, size_t count, const char* peer,
                  const char* work, const char* tuned_work = nullptr) {
  return [=](const Trial& trial) {
    const OneCore one_core;
    const Server server(trial.kernel);
    const Job job = make(count, Falsehood::kNone),
              bad = make(count, Falsehood::kOne);
    Run(server, bad);
    WarmUp(server, job);
    const auto library = [&](const char* way) {
      Peer({.seconds = 0}, peer, way, {bad.operands}, {Verdict(false)})
          .measure();
      return Peer(trial, peer, way, {job.operands}, {Verdict(true)});
    };
    Contest contest = {Sending(trial, server, job), library(work)};
    if (tuned_work != nullptr) {
      contest.push_back(Aside(library(tuned_work)));
      contest.back().name.insert(0, "tuned ");
    }
    return Interleave(trial.rounds, contest);
  };
}

Contest Sum(const Trial& trial) {
  const OneCore one_core;
  const Server server(trial.kernel);
  const Job job = MultiScalarMultiplication(kPoints, Falsehood::kNone);
  WarmUp(server, job);
  const auto library = [&](const char* peer) {
    return Peer(trial, peer, "job_msm", {job.operands}, job.expected);
  };
  return Interleave(trial.rounds, {Sending(trial, server, job), library("blst"),
                                   Aside(library("mcl"))});
}

Contest SumCache(const Trial& trial) {
  const Server server(trial.kernel);
  WarmUp(server, MultiScalarMultiplication(kPoints, Falsehood::kNone));
  const double megabytes = server.CacheMegabytes();
  ABSL_QCHECK(megabytes > 0) << "the list is not in the cache";
  return Interleave(1, {{"pairingd", [=] { return megabytes; }}, Limit(10)});
}

auto AgainstGnark(TimelockJob (*make)(const client::Client&, size_t),
                  const char* work) {
  return [=](const Trial& trial) {
    const OneCore one_core;
    const Server server(trial.kernel);
    const TimelockJob job = make(server.client(), kTimelockKeys);
    job.pass();
    Contest contest = Interleave(
        trial.rounds,
        {ClientAndServer(trial, server, job.pass),
         Peer(trial, "gnark-crypto", work, {job.operands}, {job.expected})});
    job.check();
    return contest;
  };
}

auto AgainstGmsm(Sm9Job (*make)(const client::Client&, size_t),
                 const char* work) {
  return [=](const Trial& trial) {
    const OneCore one_core;
    const Server server(trial.kernel);
    const Sm9Job job = make(server.client(), kSignatures);
    for (int i = 0; i < 10; ++i) job.pass();
    Contest contest = Interleave(
        trial.rounds,
        {ClientAndServer(trial, server, job.pass),
         Peer(trial, "gmsm", work, {job.operands}, {Verdict(true)})});
    job.check();
    return contest;
  };
}

Contest AgainstAnotherJob(const Trial& trial, const Job& job, std::string name,
                          const Job& other) {
  const OneCore one_core;
  const Server server(trial.kernel);
  WarmUp(server, other);
  Contest contest = {Sending(trial, server, job),
                     Sending(trial, server, other)};
  contest.back().name = std::move(name);
  return Interleave(trial.rounds, contest);
}

auto OneFalse(MakeJob make) {
  return [=](const Trial& trial) {
    return AgainstAnotherJob(trial, make(kSignatures, Falsehood::kOne),
                             "none false", make(kSignatures, Falsehood::kNone));
  };
}

auto AllFalse(MakeJob make) {
  return [=](const Trial& trial) {
    const Job job = make(kSignatures, Falsehood::kAll);
    Job secret = job;
    secret.request = [&] {
      v1::BatchRequest request = job.request();
      for (v1::Operation& operation : *request.mutable_operations()) {
        operation.mutable_check()->clear_public_operands();
      }
      return request;
    };
    return AgainstAnotherJob(trial, job, "not public", secret);
  };
}

}  // namespace

std::vector<Row> JobRows() {
  const std::vector<Target> twice = {Avx512(AtMost(2)), Avx2(AtMost(2))};
  const std::vector<Target> half_more = {Avx512(AtMost(1.5)),
                                         Avx2(AtMost(1.5))};
  const std::vector<Target> sm9 = {Avx512(5), Avx2(2), Portable()};
  return {
      {"job/signatures",
       "Verify 128 BLS signatures of distinct messages",
       {Avx512(4), Avx2(1.8), Portable()},
       Verification(DistinctSignatures, kSignatures, "blst", "job_signatures",
                    "job_signatures_pippenger")},
      {"job/one_message",
       "Verify 128 BLS signatures of one message",
       {Avx512(2.5), Avx2(1.2), Portable()},
       Verification(SignaturesOfOneMessage, kSignatures, "blst",
                    "job_one_message")},
      {"job/aggregates",
       "Verify 16 aggregates from a committee of 400",
       {Avx512(2.5), Avx2(1.2), Portable()},
       Verification(Aggregates, 16, "blst", "job_aggregates")},
      {"job/kzg",
       "Verify 64 KZG openings",
       {Avx512(3.5), Avx2(1.5), Portable()},
       Verification(KzgOpenings, 64, "gnark-crypto", "job_kzg")},
      {"job/groth16",
       "Verify 64 Groth16 proofs on `bn254`",
       {Avx512(3.5), Avx2(1.5), Portable()},
       Verification(Groth16Proofs, 64, "gnark-crypto", "job_groth16"),
       "µs",
       "bn254"},
      {"job/msm",
       "Multi-scalar multiplication of 4,096 fixed points",
       {Avx512(2.5), Avx2(1.2), Portable()},
       Sum},
      {"job/timelock",
       "Wrap 1,000 timelock keys",
       {Avx512(10), Avx2(), Portable()},
       AgainstGnark(TimelockWraps, "job_timelock")},
      {"job/timelock_unwrap",
       "Unwrap 1,000 timelock keys",
       {Avx512(4), Avx2(), Portable()},
       AgainstGnark(TimelockUnwraps, "job_timelock_unwrap")},
      {"job/sm9_sign", "Make 128 SM9 signatures", sm9,
       AgainstGmsm(Sm9Signing, "job_sm9_sign"), "µs", "sm9"},
      {"job/sm9_verify", "Verify SM9 signatures of 128 identities", sm9,
       AgainstGmsm(Sm9Verification, "job_sm9_verify"), "µs", "sm9"},
      {"job/sm9_wrap", "Wrap SM9 keys for 128 identities", sm9,
       AgainstGmsm(Sm9Wrapping, "job_sm9_wrap"), "µs", "sm9"},
      {"false/one", "128 signatures of distinct messages, one false", twice,
       OneFalse(DistinctSignatures)},
      {"false/all", "128 signatures of distinct messages, all false", half_more,
       AllFalse(DistinctSignatures)},
      {"false/one_message_one", "128 signatures of one message, one false",
       twice, OneFalse(SignaturesOfOneMessage)},
      {"false/one_message_all", "128 signatures of one message, all false",
       half_more, AllFalse(SignaturesOfOneMessage)},
      {"cache/msm",
       "Cache for a fixed list of 4,096 points",
       {Avx512(1), Avx2(1), Portable(1)},
       SumCache,
       "MB"},
  };
}

}  // namespace pairingd::bench
