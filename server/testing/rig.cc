#include "server/testing/rig.h"

#include <cstddef>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "core/suite/registry.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/planner.h"
#include "server/engine/scheduler/queue.h"

namespace pairingd::server {

Rig::Rig(const Options& options)
    : cache_(options.cache_bytes),
      scheduler_(options.workers),
      catalog_(
          {.suites = options.suites,
           .kernel = core::SupportedKernels().back(),
           .allow_broken_suites = options.allow_broken_suites,
           .observe =
               [&](std::string_view, std::string_view name) {
                 return [this, step = std::string(name),
                         hook = options.after_batch](const BatchReport& batch) {
                   if (hook) hook(step);
                   const std::lock_guard lock(mutex_);
                   jobs_[step] += batch.jobs;
                 };
               }},
          scheduler_),
      planner_{catalog_, scheduler_, cache_} {}

std::vector<v1::Result> Rig::Run(const std::vector<v1::Operation>& operations,
                                 std::string_view caller, Flow* flow) {
  const Computation::Operations request(operations.begin(), operations.end());
  Computation computation(planner_, caller, request);
  Computation::Results results;
  Flow own_flow;
  const auto done = std::make_shared<std::promise<void>>();
  const std::future<void> finished = done->get_future();
  computation.Start(flow ? *flow : own_flow, results,
                    [done] { done->set_value(); });
  finished.wait();
  return {results.begin(), results.end()};
}

v1::Result Rig::Run(const v1::Operation& operation, std::string_view caller) {
  return Run(std::vector{operation}, caller).front();
}

size_t Rig::Jobs(std::string_view suffix) {
  const std::lock_guard lock(mutex_);
  size_t total = 0;
  for (const auto& [step, jobs] : jobs_) {
    if (step.ends_with(suffix)) total += jobs;
  }
  return total;
}

}  // namespace pairingd::server
