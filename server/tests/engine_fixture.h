// An engine whose jobs are counted, and operands of known logarithms.

#ifndef PAIRINGD_SERVER_TESTS_ENGINE_FIXTURE_H_
#define PAIRINGD_SERVER_TESTS_ENGINE_FIXTURE_H_

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/requests.h"
#include "core/base/big_uint.h"
#include "core/suite/registry.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "server/engine/scheduler/queue.h"

namespace pairingd::server {

// NOLINTNEXTLINE(google-build-using-namespace): the builders.
using namespace client;

inline constexpr v1::CachePolicy kUse = v1::CACHE_POLICY_USE;
inline constexpr v1::CachePolicy kBypass = v1::CACHE_POLICY_BYPASS;

inline std::string Scalar(uint32_t k) { return core::BigUint(k).ToBytes(4); }

template <typename Request>
Request AllowingIdentity(Request request) {
  request.mutable_allow()->set_identity(true);
  return request;
}

inline std::string Blame(const v1::Result& result) {
  return result.error().reason() + " " + result.error().field();
}

// Runs one request, and waits for it.
inline Results Ask(Engine& engine, const std::vector<v1::Operation>& operations,
                   std::string_view caller = "someone") {
  return engine.Run(caller, Operations(operations.begin(), operations.end()));
}

class EngineTest : public testing::TestWithParam<const core::SuiteInfo*> {
 protected:
  // The options of an engine whose jobs are not counted.
  static Engine::Options Options() {
    return {.catalog = {.suites = {GetParam(), 1},
                        .kernel = core::SupportedKernels().back(),
                        .allow_broken_suites = true},
            .workers = 2,
            .always_combine = true};
  }

  Engine::Options CountingOptions() {
    Engine::Options options = Options();
    options.catalog.observe = [this](std::string_view, std::string_view step) {
      return [this, &jobs = jobs_[std::string(step)],
              name = std::string(step)](const BatchReport& batch) {
        if (after_batch_) after_batch_(name);
        jobs += batch.jobs;
      };
    };
    return options;
  }

  // How many jobs `engine_` has run in the steps whose names end so.
  size_t Jobs(std::string_view suffix) const {
    size_t total = 0;
    for (const auto& [step, jobs] : jobs_) {
      if (step.ends_with(suffix)) total += jobs;
    }
    return total;
  }

  // [k]g1, [k]g2 and e(g1, g2)^k, which another engine computes.
  v1::Point P(uint32_t k) { return Multiple(v1::GROUP_G1, k); }
  v1::Point Q(uint32_t k) { return Multiple(v1::GROUP_G2, k); }
  std::string G(uint32_t k) {
    return Ask(oracle_,
               {MakeOperation(MakeBlindRequest(
                   suite_, Pairing(Generator(), Generator()), {Scalar(k)}))})[0]
        .blind()
        .values(0);
  }

  v1::Point Multiple(v1::Group group, uint32_t k) {
    const v1::MultiplyRequest request = AllowingIdentity(
        MakeMultiplyRequest(suite_, group, {MakeTerm(Generator(), Scalar(k))}));
    return EncodedPoint(
        Ask(oracle_, {MakeOperation(request)})[0].multiply().point());
  }

  template <typename Request>
  v1::Result Run(const Request& request, std::string_view caller = "someone") {
    return Ask(engine_, {MakeOperation(request)}, caller)[0];
  }

  v1::PairRequest PairOf(const v1::Point& g1, const v1::Point& g2,
                         v1::CachePolicy policy = {}) {
    v1::PairRequest request = MakePairRequest(suite_, g1, g2);
    request.set_cache(policy);
    return request;
  }

  // Runs `operations`, and cancels them after the first batch of `step`.
  void Abandon(const std::vector<v1::Operation>& operations,
               std::string_view step) {
    Flow flow;
    after_batch_ = [&](std::string_view name) {
      if (name == step) flow.Cancel();
    };
    const Operations request(operations.begin(), operations.end());
    Computation computation(engine_, "someone", request);
    Results abandoned;
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    computation.Start(flow, abandoned, [done] { done->set_value(); });
    finished.wait();
    after_batch_ = nullptr;
  }

  const core::Suite& math() { return *engine_.catalog().Find(suite_)->math; }

  const std::string_view suite_ = GetParam()->name;
  std::map<std::string, std::atomic<size_t>> jobs_;
  // Called on the worker after each of `engine_`'s batches.
  std::function<void(std::string_view step)> after_batch_;
  Engine oracle_{Options()};
  Engine engine_{CountingOptions()};
};

inline auto Each(std::span<const core::SuiteInfo> suites) {
  std::vector<const core::SuiteInfo*> pointers;
  for (const core::SuiteInfo& suite : suites) pointers.push_back(&suite);
  return testing::ValuesIn(pointers);
}

inline std::string Name(
    const testing::TestParamInfo<const core::SuiteInfo*>& info) {
  std::string name(info.param->name);
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_TESTS_ENGINE_FIXTURE_H_
