// The server's engine in the test's own process, for cases that need no
// network.

#ifndef PAIRINGD_TESTS_E2E_LOCAL_ENGINE_H_
#define PAIRINGD_TESTS_E2E_LOCAL_ENGINE_H_

#include <atomic>
#include <cstddef>
#include <vector>

#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "tests/e2e/harness.h"

namespace pairingd::test {

// Has one suite, and starts with an empty cache. Its caller is anonymous, as a
// Server's is. Unlike a Server, it combines public checks whatever that costs.
class LocalEngine : public Target {
 public:
  explicit LocalEngine(const SuiteAndKernel& choice);

  // One for each choice, for tests that do not mind what is in its cache.
  static const LocalEngine& Shared(const SuiteAndKernel& choice);

  v1::Result Alone(const v1::Operation& operation) const override;
  std::vector<v1::Result> Batch(
      const std::vector<v1::Operation>& operations) const override;

  const SuiteAndKernel& choice() const { return choice_; }
  const core::Suite& math() const {
    return *engine_.catalog().suites()[0].math;
  }
  size_t cache_bytes() const { return engine_.cache_stats().bytes; }
  // How many checks have been verified together with others.
  size_t combined_checks() const { return engine_.check_stats().combined; }
  // Whether any point has been given Miller lines.
  bool made_lines() const { return made_lines_; }

 private:
  const SuiteAndKernel choice_;
  std::atomic<bool> made_lines_ = false;
  mutable server::Engine engine_;
};

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_LOCAL_ENGINE_H_
