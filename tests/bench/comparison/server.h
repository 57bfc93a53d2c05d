// The real server with one worker, on a Unix socket, and what it uses.

#ifndef PAIRINGD_TESTS_BENCH_COMPARISON_SERVER_H_
#define PAIRINGD_TESTS_BENCH_COMPARISON_SERVER_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/statusor.h"
#include "client/client.h"
#include "core/suite/registry.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/operands.h"
#include "tests/support/server_process.h"

namespace pairingd::bench {

template <typename T>
T OrDie(absl::StatusOr<T> result) {
  ABSL_QCHECK_OK(result.status());
  return *std::move(result);
}

// Every failure is fatal. Thread-safe.
class Server {
 public:
  static constexpr double kCacheMegabytes = 268;
  static constexpr double kQueueMegabytes = 67;

  explicit Server(core::Kernel kernel);
  ~Server() { process_.Stop(); }

  const client::Client& client() const { return client_; }

  // Makes a Pair, Check, Multiply or Blind as a call of its own.
  std::vector<std::string> Call(const v1::Operation& operation) const;
  std::vector<std::string> Batch(const v1::BatchRequest& request) const;

  // Whether it has refused a call, which the client then made again.
  bool WasOverloaded() const;

  // Microseconds of all its threads, in user and kernel mode. Waits a moment
  // first, so that whatever the server does after it answers is counted.
  double CpuTime() const;
  double CacheMegabytes() const;
  double ResidentMegabytes() const { return Megabytes("VmRSS"); }
  double PeakMegabytes() const { return Megabytes("VmHWM"); }

 private:
  double Megabytes(std::string_view field) const;

  test::ServerProcess process_;
  client::Client client_;
};

// Adds the values, point or Verdict in `result`, and dies if it is an error.
void AppendOutputs(const v1::Result& result, std::vector<std::string>& outputs);

template <typename Results>
std::vector<std::string> Outputs(const Results& results) {
  std::vector<std::string> outputs;
  for (const v1::Result& result : results) AppendOutputs(result, outputs);
  return outputs;
}

v1::Base PairingOf(std::string_view g1, std::string_view g2);

// A Pair for each of the first `count` pairs of BLS12-381 points in `o`.
v1::BatchRequest PairBatch(const Operands& o, size_t count);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_COMPARISON_SERVER_H_
