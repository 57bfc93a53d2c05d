// Real servers for tests, and a fixture that runs on every suite and kernel.

#ifndef PAIRINGD_TESTS_E2E_HARNESS_H_
#define PAIRINGD_TESTS_E2E_HARNESS_H_

#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "client/client.h"
#include "core/suite/registry.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/server_process.h"

namespace pairingd::test {

// The value, or else the end of the current test, which fails.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

// Whatever answers a test's operations.
class Target {
 public:
  virtual ~Target() = default;

  // Sends the operation as a request of its own.
  virtual v1::Result Alone(const v1::Operation& operation) const = 0;
  virtual std::vector<v1::Result> Batch(
      const std::vector<v1::Operation>& operations) const = 0;
};

// A server with every suite, and a client of it. The test fails if the server
// does not stop cleanly.
class Server : public Target {
 public:
  explicit Server(core::Kernel kernel);
  // `launcher` takes the server's flags. The kernel is named as in --kernel.
  Server(const std::string& launcher, std::string_view kernel);
  ~Server() override;

  // One for each kernel, for tests that do not mind what is in its cache.
  static const Server& Shared(core::Kernel kernel);

  const ServerProcess& process() const { return process_; }
  const client::Client& client() const { return client_; }

  v1::Result Alone(const v1::Operation& operation) const override;
  std::vector<v1::Result> Batch(
      const std::vector<v1::Operation>& operations) const override;
  // In requests of many sizes, all sent before the first answer is read.
  std::vector<v1::Result> Stream(
      const std::vector<v1::Operation>& operations) const;

 private:
  ServerProcess process_;
  client::Client client_;
};

struct SuiteAndKernel {
  auto operator<=>(const SuiteAndKernel&) const = default;

  std::string suite;
  core::Kernel kernel;

  // Such as ss3_97_portable, which --test_filter can match.
  friend std::ostream& operator<<(std::ostream&, const SuiteAndKernel&);
};

// Each of `suites` that this build has, on each kernel that has code of its own
// for it.
//
// The portable code of the binary and ternary suites would take half of the
// time, so it is left to the core's tests unless $EVERY_KERNEL is set.
std::vector<SuiteAndKernel> OnEachKernel(
    const std::vector<std::string>& suites);

// Skips the test if this processor lacks the kernel.
class SuiteTest : public testing::TestWithParam<SuiteAndKernel> {
 protected:
  void SetUp() override;

  const std::string& suite() const { return GetParam().suite; }
  core::Kernel kernel() const { return GetParam().kernel; }
  const Server& server() const { return Server::Shared(kernel()); }
  const client::Client& client() const { return server().client(); }
};

// The kernel that ListSuites names for `suite` on a server that has `kernel`.
std::string_view KernelThatServes(std::string_view suite,
                                  std::string_view kernel);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_HARNESS_H_
