#include "tests/e2e/local_engine.h"

#include <openssl/crypto.h>

#include <map>
#include <string_view>
#include <vector>

#include "core/suite/registry.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "server/engine/scheduler/queue.h"
#include "tests/e2e/harness.h"

namespace pairingd::test {

LocalEngine::LocalEngine(const SuiteAndKernel& choice)
    : choice_(choice),
      engine_({.catalog = {.suites = {core::FindSuite(choice.suite), 1},
                           .kernel = choice.kernel,
                           .allow_broken_suites = true,
                           .observe = [this](std::string_view,
                                             std::string_view step)
                               -> server::BatchObserver {
                             if (step != "lines") return nullptr;
                             return [this](const auto&) { made_lines_ = true; };
                           }},
               .cache_bytes = 256 << 20,
               .workers = 2,
               .always_combine = true}) {}

const LocalEngine& LocalEngine::Shared(const SuiteAndKernel& choice) {
  // OpenSSL starts first, so that at exit it outlasts the engines' threads.
  OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, nullptr);
  static std::map<SuiteAndKernel, LocalEngine> engines;
  return engines.try_emplace(choice, choice).first->second;
}

v1::Result LocalEngine::Alone(const v1::Operation& operation) const {
  return Batch({operation}).front();
}

std::vector<v1::Result> LocalEngine::Batch(
    const std::vector<v1::Operation>& operations) const {
  const server::Results results = engine_.Run(
      /*caller=*/"", server::Operations(operations.begin(), operations.end()));
  return {results.begin(), results.end()};
}

}  // namespace pairingd::test
