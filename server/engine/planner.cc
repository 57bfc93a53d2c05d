#include "server/engine/planner.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string_view>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/engine/estimate.h"
#include "server/engine/evaluator.h"
#include "server/engine/fault.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/task.h"
#include "server/engine/validate.h"

namespace pairingd::server {
namespace {

// How many of one request's operations are in progress at a time: enough to
// fill a worker's batches, few enough to stay in the processor's cache.
constexpr size_t kOperationsPerWorker = 128;

// A term that is being worked on takes some 3 KiB more than one that waits. So
// all requests together open about this many, which fill any machine's lanes.
constexpr size_t kMaxOpenTerms = 4096;
// But each may open enough to fill one set of lanes by itself.
constexpr size_t kMinOpenTerms = 16;
constexpr size_t kMinOpenOperations = 8;

// How many operations of `terms` terms each a request may open now.
size_t Room(const Planner& planner, size_t terms) {
  const size_t open = std::min<size_t>(planner.open_terms, kMaxOpenTerms);
  return std::max(
      (kMaxOpenTerms - open) / terms,
      std::clamp<size_t>(kMinOpenTerms / terms, 1, kMinOpenOperations));
}

// The sizes on the wire of fields numbered below 16.
constexpr size_t kBoolFieldBytes = 2;
size_t FieldBytes(size_t length) {
  return 1 + google::protobuf::io::CodedOutputStream::VarintSize64(length) +
         length;
}

size_t ResponseBytes(const Plan& plan) {
  const size_t element = FieldBytes(plan.output.bytes);
  const size_t cache_hit = plan.terms.front().base.cached ? kBoolFieldBytes : 0;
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
  ToProto(error, message);
  return message.ByteSizeLong();
}

}  // namespace

void ToProto(const Error& error, v1::Error& out) {
  out.set_code(static_cast<int>(ReasonCode(error.reason)));
  out.set_message(error.Message());
  out.set_reason(ReasonName(error.reason));
  out.set_field(error.field);
}

Computation::Computation(Planner& planner, std::string_view caller,
                         const Operations& operations)
    : planner_(planner), caller_(caller), operations_(operations.size()) {
  size_t terms = 0;
  for (int i = 0; i < operations.size(); ++i) {
    Operation& operation = operations_[i];
    operation.error = Validate(operations[i], planner.catalog,
                               /*anonymous=*/caller.empty(), operation.plan);
    if (!operation.error) work_ += EstimateWork(operation.plan);
    terms += operation.plan.terms.size();
  }
  if (terms > 0) terms_per_operation_ = (terms - 1) / operations.size() + 1;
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
                        std::function<void()> done) {
  results.Reserve(operations_.size());
  for (size_t i = 0; i < operations_.size(); ++i) results.Add();
  planner_.operations_in_progress += operations_.size();
  planner_.scheduler.Start(flow, Run(flow, results), std::move(done), work_);
}

Task Computation::Run(Flow& flow, Results& results) {
  const RequestContext context = {
      .scheduler = planner_.scheduler,
      .cache = planner_.cache,
      .flow = flow,
      .caller = caller_,
      .alone = planner_.operations_in_progress == 1};
  const auto run_one = [&](size_t i) -> Task {
    auto& [plan, error] = operations_[i];
    if (!error) {
      Fault fault;
      const Evaluator evaluator(context, plan);
      if (!flow.cancelled()) co_await evaluator.Run(results[i], fault);
      if (fault) error = Explain(plan, fault);
    }
    // A cancelled request gets no answer, and whoever wipes its results must
    // still find what they hold.
    if (error && !flow.cancelled()) {
      ToProto(*error, *results[i].mutable_error());
    }
  };
  for (size_t first = 0; first < operations_.size();) {
    const size_t rest = operations_.size() - first;
    const size_t wanted =
        std::min(rest, kOperationsPerWorker * planner_.scheduler.workers());
    const size_t window =
        std::min(wanted, Room(planner_, terms_per_operation_));
    // A request that has less room than it wants looks again soon.
    const size_t count = window == wanted ? rest : std::min(rest, 4 * window);
    planner_.open_terms += window * terms_per_operation_;
    co_await ForEach(count, window,
                     [&](size_t i) { return run_one(first + i); });
    planner_.open_terms -= window * terms_per_operation_;
    first += count;
  }
  planner_.operations_in_progress -= operations_.size();
}

}  // namespace pairingd::server
