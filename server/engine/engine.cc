#include "server/engine/engine.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "google/protobuf/io/coded_stream.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/evaluator.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/validate.h"
#include "server/engine/vartime/check_set.h"
#include "server/engine/vartime/public_terms.h"

namespace pairingd::server {
namespace {

// A request may build one point's table, and another for each so many terms. A
// table costs as much as about eight terms do without one.
constexpr size_t kTermsPerPointTable = 32;

// However many terms are open, a request may open enough to fill one set of
// lanes by itself.
constexpr size_t kMinOpenTerms = 16;
constexpr size_t kMinOpenOperations = 8;

// The sizes on the wire of fields numbered below 16.
constexpr size_t kBoolFieldBytes = 2;
size_t FieldBytes(size_t length) {
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(length) +
         length;
}

size_t ResponseBytes(const Plan& plan) {
  const size_t element = FieldBytes(plan.output.bytes);
  const size_t cache_hit =
      plan.terms.front().operand->cached() ? kBoolFieldBytes : 0;
  switch (plan.call) {
    case v1::Operation::kPair:
      return element + cache_hit;
    case v1::Operation::kBlind:
      return plan.exponents.size() * element + cache_hit;
    case v1::Operation::kCheck:
      return kBoolFieldBytes;
    default:
      return element;
  }
}

size_t ErrorBytes(const Error& error) {
  v1::Error message;
  error.ToProto(message);
  return message.ByteSizeLong();
}

bool IsPublicCheck(const Computation::Operation& operation) {
  return !operation.error && operation.plan.public_operands &&
         operation.plan.call == v1::Operation::kCheck;
}

}  // namespace

Engine::Engine(const Options& options)
    : max_open_terms_(options.max_open_terms),
      always_combine_(options.always_combine),
      cache_(options.cache_bytes),
      scheduler_(options.workers),
      catalog_(options.catalog, scheduler_) {}

Results Engine::Run(std::string_view caller, const Operations& operations) {
  Computation computation(*this, caller, operations);
  Flow flow;
  Results results;
  // The worker shares the promise, since it may still be in set_value when this
  // thread wakes.
  const auto done = std::make_shared<std::promise<void>>();
  const std::future<void> finished = done->get_future();
  computation.Start(flow, results, [done] { done->set_value(); });
  finished.wait();
  return results;
}

void Engine::Post(std::function<void()> function) {
  scheduler_.Post(std::move(function));
}

Computation::Computation(Engine& engine, std::string_view caller,
                         const Operations& operations)
    : engine_(engine), caller_(caller), operations_(operations.size()) {
  size_t terms = 0;
  size_t members = 0;
  for (int i = 0; i < operations.size(); ++i) {
    Operation& operation = operations_[i];
    operation.error =
        Validate(operations[i], engine.catalog(),
                 /*anonymous=*/caller.empty(), arena_, operation.plan);
    if (!operation.error) work_ += operation.plan.Cost();
    terms += operation.plan.terms.size();
    members += operation.plan.open_members;
  }
  point_tables_ = 1 + terms / kTermsPerPointTable;
  // An open member of a list takes half the memory of a term.
  terms += members / 2;
  if (terms > 0) terms_per_operation_ = (terms - 1) / operations.size() + 1;
}

// Among several suites, the quickest sets the bound on a small request.
Estimate Computation::estimate() const {
  std::optional<Duration> quickest;
  for (const auto& [plan, error] : operations_) {
    if (error) continue;
    const Duration pairing =
        plan.suite->miller.cost() + plan.suite->final_exponentiation.cost();
    quickest = std::min(quickest.value_or(pairing), pairing);
  }
  return {.work = work_, .pairing = quickest.value_or(Duration())};
}

size_t Computation::ResultBytes() const {
  size_t bytes = 0;
  for (const auto& [plan, error] : operations_) {
    bytes += FieldBytes(
        FieldBytes(error ? ErrorBytes(*error) : ResponseBytes(plan)));
  }
  return bytes;
}

size_t Computation::SingleResponseBytes() const {
  const auto& [plan, error] = operations_.front();
  return error ? 0 : ResponseBytes(plan);
}

void Computation::Start(Flow& flow, Results& results,
                        std::function<void()> done, Scheduler::Guest* guest) {
  results.Reserve(operations_.size());
  for (size_t i = 0; i < operations_.size(); ++i) results.Add();
  engine_.operations_in_progress_ += operations_.size();
  engine_.scheduler_.Start(flow, Run(flow, results), std::move(done),
                           estimate(), guest);
}

size_t Computation::Room() const {
  const size_t limit = engine_.max_open_terms_;
  const size_t free = limit - std::min(engine_.open_terms(), limit);
  return std::max(free / terms_per_operation_,
                  std::clamp<size_t>(kMinOpenTerms / terms_per_operation_, 1,
                                     kMinOpenOperations));
}

Task Computation::Run(Flow& flow, Results& results) {
  Cache shared(kMaxSharedBytes);
  const RequestContext context = {.scheduler = engine_.scheduler_,
                                  .cache = engine_.cache_,
                                  .shared = shared,
                                  .flow = flow,
                                  .caller = caller_,
                                  .alone = engine_.operations_in_progress_ == 1,
                                  .point_tables = point_tables_};
  // Several public checks are only loaded at first.
  const bool together = std::ranges::count_if(operations_, IsPublicCheck) > 1;
  std::vector<PublicTerms> loaded(together ? operations_.size() : 0);
  const auto run_one = [&](size_t i) -> Task {
    auto& [plan, error] = operations_[i];
    if (!error && !flow.cancelled()) {
      const Evaluator evaluator(context, plan);
      if (together && IsPublicCheck(operations_[i])) {
        // Loading waits for no job if every operand is at hand.
        co_await evaluator.arithmetic().Pause();
        co_await loaded[i].Load(evaluator, error);
      } else {
        co_await evaluator.Run(results[i], error);
      }
    }
    if (error) error->ToProto(*results[i].mutable_error());
  };
  for (size_t first = 0; first < operations_.size();) {
    const size_t rest = operations_.size() - first;
    const size_t wanted = std::min(rest, context.window());
    const size_t window = std::min(wanted, Room());
    // With less room than it wants, it runs a few operations and then asks
    // again.
    const size_t count = window == wanted ? rest : std::min(rest, 4 * window);
    engine_.open_terms_ += window * terms_per_operation_;
    co_await ForEach(count, window,
                     [&](size_t i) { return run_one(first + i); });
    engine_.open_terms_ -= window * terms_per_operation_;
    first += count;
  }
  if (together && !flow.cancelled()) {
    co_await VerifyTogether(context, loaded, results);
  }
  engine_.operations_in_progress_ -= operations_.size();
}

Task Computation::VerifyTogether(const RequestContext& context,
                                 std::span<const PublicTerms> loaded,
                                 Results& results) {
  std::map<const ServedSuite*, CheckSet> sets;
  for (size_t i = 0; i < operations_.size(); ++i) {
    if (!IsPublicCheck(operations_[i])) continue;
    const ServedSuite* const suite = operations_[i].plan.suite;
    sets.try_emplace(suite, context, *suite, engine_.always_combine_)
        .first->second.Add(loaded[i].terms(), *results[i].mutable_check());
  }
  for (auto& [suite, set] : sets) {
    co_await set.Verify();
    engine_.combined_ += set.combined();
    engine_.sets_ += set.combined() > 0;
    engine_.searched_sets_ += set.searched();
  }
}

}  // namespace pairingd::server
