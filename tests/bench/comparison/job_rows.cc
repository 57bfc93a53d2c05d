// The rows for whole jobs. pairingd's figure is the CPU time of the client and
// the server together, which share one core.

#include <sched.h>

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/requests.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/comparison/jobs.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/comparison/server.h"
#include "tests/bench/comparison/sm9_jobs.h"
#include "tests/bench/operands.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

using protocols::Sha256;

constexpr size_t kSignatures = 128;
constexpr size_t kPoints = 4096;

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

// drand's timelock encryption, to a chain whose key is in G2.
struct Timelock {
  static constexpr char kDst[] = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
  static constexpr size_t kKeyBytes = 16;

  std::string Exponent(std::string_view seed) const {
    const protocols::Secret digest = Sha256({"IBE-H3", seed});
    for (char i = 1;; ++i) {
      protocols::Secret candidate = Sha256({std::string{i, 0}, digest.view()});
      candidate.data()[0] >>= 1;
      if (candidate.view() < order) return std::string(candidate.view());
    }
  }

  // Each U, V and W, end to end. The cache is bypassed, so that every call pays
  // for its pairing and its table, as one to a new round would.
  std::string Wrap(const Server& server) const {
    v1::BatchRequest request;
    v1::BlindRequest& blind = *request.add_operations()->mutable_blind();
    blind = client::MakeBlindRequest(
        kBls,
        client::Pairing(client::HashedPoint(round, kDst),
                        client::EncodedPoint(chain), v1::CACHE_POLICY_BYPASS),
        {});
    blind.set_encoding(v1::ENCODING_GNARK);
    for (const std::string& seed : seeds) {
      const std::string k = Exponent(seed);
      blind.add_exponents(k);
      *request.add_operations()->mutable_multiply() =
          client::MakeMultiplyRequest(
              kBls, v1::GROUP_G2, {client::MakeTerm(client::Generator(), k)});
    }
    const Strings outputs = server.Batch(request);
    std::string wrapped;
    for (size_t i = 0; i < seeds.size(); ++i) {
      const std::string sigma = seeds[i].substr(0, kKeyBytes),
                        key = seeds[i].substr(kKeyBytes);
      absl::StrAppend(
          &wrapped, outputs.at(seeds.size() + i),
          protocols::Xor(sigma, Sha256({"IBE-H2", outputs[i]}).view()).view(),
          protocols::Xor(key, Sha256({"IBE-H4", sigma}).view()).view());
    }
    return wrapped;
  }

  std::string order, chain, round;
  // Each is a wrap's random sigma, and then its key.
  Strings seeds;
};

Contest TimelockWraps(const Trial& trial) {
  const Operands o = trial.Draw(kBls, 1000);
  const Timelock timelock = {
      .order = o.suite->order().value().ToBytes(o.suite->order().bytes()),
      .chain = o.q_bytes[0],
      .round = std::string(
          Sha256({protocols::BigEndian(1, sizeof(uint64_t))}).view()),
      .seeds = o.k_bytes};
  const OneCore one_core;
  const Server server(trial.kernel);
  const std::string wrapped = timelock.Wrap(server);
  const auto pass = [&] {
    CheckAgreement("pairingd", {timelock.Wrap(server)}, {wrapped});
  };
  const Item operands = {Timelock::kDst, timelock.chain, timelock.round,
                         absl::StrJoin(timelock.seeds, "")};
  return Interleave(trial.rounds, {ClientAndServer(trial, server, pass),
                                   Peer(trial, "gnark-crypto", "job_timelock",
                                        {operands}, {wrapped})});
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
       {Avx512(), Avx2(), Portable()},
       TimelockWraps},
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
