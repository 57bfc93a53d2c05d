// The rows that set pairingd against itself under more load, or against a
// limit. They use BLS12-381, and check the server's answers against the core's.

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "client/client.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "tests/bench/comparison/jobs.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/comparison/server.h"
#include "tests/bench/operands.h"
#include "tests/bench/timing.h"

namespace pairingd::bench {
namespace {

using core::Element;

// Just within the default --max_items.
constexpr size_t kMostItems = 8000;
// Their tables fit in the cache, and four times as many do not.
constexpr size_t kMostBases = 2000;

// Requests to send in turn, and the outputs of the last.
struct Load {
  void Send(const Server& server) const {
    Strings outputs;
    for (const auto& request : requests) outputs = server.Batch(request);
    CheckAgreement("the server", outputs, expected);
  }

  std::vector<v1::BatchRequest> requests = {{}};
  Strings expected;
};

template <typename T>
std::vector<T> Slice(const std::vector<T>& list, size_t first, size_t count) {
  return {list.begin() + first, list.begin() + first + count};
}

std::vector<Element> Values(const Operands& o, size_t first, size_t count) {
  return PairAll(*o.suite, Slice(o.p, first, count), Slice(o.q, first, count));
}

Strings EncodedSum(const core::Group& group, const std::vector<Element>& list) {
  core::SumJob job;
  for (const Element& element : list) job.terms.push_back({&element});
  return EncodeAll(group, Results(group, &core::Group::Sum, std::vector{job}));
}

Load Pairings(const Operands& o, size_t count) {
  return {{PairBatch(o, count)}, EncodeAll(o.gt, Values(o, 0, count))};
}

Load Terms(const Operands& o, size_t count) {
  Load load = {.expected = EncodedSum(
                   o.g1, MultiplyAll(o.g1, Slice(o.p, 0, count), o.k))};
  auto& sum = *load.requests[0].add_operations()->mutable_multiply();
  sum = client::MakeMultiplyRequest(kBls, v1::GROUP_G1, {});
  for (size_t i = 0; i < count; ++i) {
    *sum.add_terms() =
        client::MakeTerm(client::EncodedPoint(o.p_bytes[i]), o.k_bytes[i]);
  }
  return load;
}

Load Factors(const Operands& o, size_t count) {
  Load load = {.expected = EncodedSum(o.gt, Values(o, 0, count))};
  auto& product = *load.requests[0].add_operations()->mutable_product();
  product = client::MakeProductRequest(kBls, {});
  for (size_t i = 0; i < count; ++i) {
    *product.add_factors() =
        client::MakeFactor(PairingOf(o.p_bytes[i], o.q_bytes[i]));
  }
  return load;
}

// Blinds each base often enough to give it a table, and then once more.
Load BasesFrom(const Operands& o, size_t first, size_t count) {
  Load load = {
      .requests = std::vector<v1::BatchRequest>(o.gt.table_payoff() + 1),
      .expected = EncodeAll(o.gt, MultiplyAll(o.gt, Values(o, first, count),
                                              Slice(o.k, first, count)))};
  for (v1::BatchRequest& request : load.requests) {
    for (size_t i = first; i < first + count; ++i) {
      *request.add_operations()->mutable_blind() = client::MakeBlindRequest(
          kBls, PairingOf(o.p_bytes[i], o.q_bytes[i]), {o.k_bytes[i]});
    }
  }
  return load;
}

Load Bases(const Operands& o, size_t count) { return BasesFrom(o, 0, count); }

using LoadOfSize = std::function<Load(const Trial&, size_t)>;

LoadOfSize Drawn(Load (*make)(const Operands&, size_t)) {
  return [=](const Trial& trial, size_t count) {
    return make(trial.Draw(kBls, count), count);
  };
}

LoadOfSize Public(MakeJob make) {
  return [=](const Trial&, size_t count) {
    const Job job = make(count, Falsehood::kNone);
    return Load{{job.request()}, job.expected};
  };
}

// Adds a row for the time and one for the memory of a load of `most`, against
// ten times those of a tenth of it. Each load meets a new server, once a few
// items have warmed it.
void AddTenfold(const std::string& name, const std::string& work, size_t most,
                const LoadOfSize& make, std::vector<Row>& rows) {
  // One run gives both rows.
  struct Contests {
    Contest time, memory;
  };
  const auto contests = std::make_shared<Contests>();
  const auto run = [=](const Trial& trial) -> const Contests& {
    if (!contests->time.empty()) return *contests;
    const Load warm_up = make(trial, 8);
    contests->memory = {{.name = "pairingd"}, {.name = "ten tenths"}};
    const auto side = [&](Contestant& memory, size_t parts) -> Contestant {
      return {memory.name, [&, parts, load = make(trial, most / parts)] {
                const Server server(trial.kernel);
                warm_up.Send(server);
                const double start = server.CpuTime();
                const double resident = server.ResidentMegabytes();
                load.Send(server);
                memory.figures.push_back(parts *
                                         (server.PeakMegabytes() - resident));
                return parts * (server.CpuTime() - start);
              }};
    };
    contests->time = Interleave(
        trial.few_rounds(),
        {side(contests->memory[0], 1), side(contests->memory[1], 10)});
    return *contests;
  };
  const Target target = Fastest(AtMost(1.1));
  rows.push_back({absl::StrCat("scale/", name, "_time"),
                  work + ": time",
                  {target},
                  [=](const Trial& t) { return run(t).time; }});
  rows.push_back({absl::StrCat("scale/", name, "_memory"),
                  work + ": added memory",
                  {target},
                  [=](const Trial& t) { return run(t).memory; },
                  "MB"});
}

// The engine without gRPC, in wall time. Two engines that share nothing show
// what the machine's two cores can give.
Contest Workers(const Trial& trial) {
  const Load load = Pairings(trial.Draw(kBls, 1024), 1024);
  const server::Operations& operations = load.requests[0].operations();
  const auto side = [&](std::string name, int count, int workers) {
    std::vector<std::shared_ptr<server::Engine>> engines(count);
    for (auto& engine : engines) {
      engine = std::make_shared<server::Engine>(server::Engine::Options{
          .catalog = {.kernel = core::SupportedKernels().back()},
          .workers = workers});
      CheckAgreement(name, Outputs(engine->Run("someone", operations)),
                     load.expected);
    }
    const auto pass = [&operations, engines] {
      std::vector<std::jthread> callers;
      callers.reserve(engines.size());
      for (const auto& engine : engines) {
        callers.emplace_back([&] { engine->Run("someone", operations); });
      }
    };
    const size_t items = count * operations.size();
    return Contestant{std::move(name), [=] {
                        return TimeEach(WallTime, trial.seconds, items, pass);
                      }};
  };
  return Interleave(trial.rounds,
                    {side("pairingd", 1, 2), side("one worker", 1, 1),
                     Aside(side("two unshared", 2, 1))});
}

// Overfills the cache, and then the queue, with each of the largest loads.
Contest ResidentMemory(const Trial& trial) {
  constexpr int kCallers = 12;
  const Operands o = trial.Draw(kBls, kMostItems);
  const std::vector<Load> loads = {
      Pairings(o, kMostItems), Terms(o, kMostItems), Factors(o, kMostItems)};
  const auto peak = [&] {
    const Server server(trial.kernel);
    std::vector<std::jthread> callers;
    for (size_t first = 0; first < o.size(); first += kMostBases) {
      callers.emplace_back(
          [&, first] { BasesFrom(o, first, kMostBases).Send(server); });
    }
    callers.clear();
    for (int i = 0; i < kCallers; ++i) {
      callers.emplace_back([&] {
        for (const Load& load : loads) load.Send(server);
      });
    }
    callers.clear();
    ABSL_QCHECK(server.WasOverloaded()) << "the queue was never full";
    return server.PeakMegabytes();
  };
  return Interleave(
      1, {{"pairingd", peak},
          Limit(Server::kCacheMegabytes + Server::kQueueMegabytes + 100)});
}

}  // namespace

std::vector<Row> ScalingRows() {
  std::vector<Row> rows;
  AddTenfold("batch", "8,000 `Pair`s in a `Batch`", kMostItems, Drawn(Pairings),
             rows);
  AddTenfold("terms", "8,000 terms in a `Multiply`", kMostItems, Drawn(Terms),
             rows);
  AddTenfold("factors", "8,000 pairings in a `Product`", kMostItems,
             Drawn(Factors), rows);
  AddTenfold("bases", "2,000 cached bases", kMostBases, Drawn(Bases), rows);
  AddTenfold("signatures", "2,560 public signature checks", 2560,
             Public(DistinctSignatures), rows);
  AddTenfold("kzg", "1,600 public KZG openings", 1600, Public(KzgOpenings),
             rows);
  AddTenfold("points", "40,960 points in a public `PointSum`", 40'960,
             Public(MultiScalarMultiplication), rows);
  rows.insert(rows.end(), {{"scale/workers",
                            "`Pair` on two workers, in process, wall time",
                            {Fastest(1.8)},
                            Workers},
                           {"scale/resident",
                            "Peak resident memory",
                            {Fastest(1)},
                            ResidentMemory,
                            "MB"}});
  return rows;
}

}  // namespace pairingd::bench
