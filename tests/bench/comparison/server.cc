#include "tests/bench/comparison/server.h"

#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/log/absl_log.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "core/suite/registry.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/bench/comparison/row.h"
#include "tests/bench/timing.h"
#include "tests/support/metrics.h"
#include "tests/support/server_process.h"

namespace pairingd::bench {
namespace {

constexpr absl::Duration kTimeout = absl::Minutes(5);

std::vector<std::string> Flags(core::Kernel kernel) {
  static std::atomic<int> servers = 0;
  const std::filesystem::path socket =
      std::filesystem::temp_directory_path() /
      absl::StrCat("pairingd-", getpid(), "-", ++servers);
  return {"--workers=1",
          "--metrics_listen=127.0.0.1:0",
          absl::StrCat("--listen=unix:", socket.string()),
          absl::StrCat("--kernel=", KernelName(kernel)),
          absl::StrCat("--cache_bytes=", Server::kCacheMegabytes, "MB"),
          absl::StrCat("--queue_bytes=", Server::kQueueMegabytes, "MB")};
}

}  // namespace

Server::Server(core::Kernel kernel)
    : process_(OrDie(
          test::ServerProcess::Start(test::kServerBinary, Flags(kernel)))),
      client_(OrDie(
          client::Client::Create(process_.address(), {.timeout = kTimeout}))) {}

std::vector<std::string> Server::Call(const v1::Operation& operation) const {
  v1::Result result;
  if (operation.has_pair()) {
    *result.mutable_pair() = OrDie(client_.Pair(operation.pair()));
  } else if (operation.has_check()) {
    *result.mutable_check() = OrDie(client_.Check(operation.check()));
  } else if (operation.has_multiply()) {
    *result.mutable_multiply() = OrDie(client_.Multiply(operation.multiply()));
  } else {
    *result.mutable_blind() = OrDie(client_.Blind(operation.blind()));
  }
  std::vector<std::string> outputs;
  AppendOutputs(result, outputs);
  return outputs;
}

std::vector<std::string> Server::Batch(const v1::BatchRequest& request) const {
  return Outputs(OrDie(client_.Batch(request)).results());
}

bool Server::WasOverloaded() const {
  return OrDie(test::Metrics::Scrape(process_.metrics_address()))
             .Sum("pairingd_errors_total", {"reason=\"OVERLOADED\""}) > 0;
}

double Server::CpuTime() const {
  absl::SleepFor(absl::Milliseconds(5));
  clockid_t clock;
  ABSL_QCHECK(clock_getcpuclockid(process_.process().pid(), &clock) == 0);
  return Now(clock);
}

double Server::CacheMegabytes() const {
  return OrDie(test::Metrics::Scrape(process_.metrics_address()))
             .Sum("pairingd_cache_bytes") /
         1e6;
}

double Server::Megabytes(std::string_view field) const {
  std::ifstream status(
      absl::StrCat("/proc/", process_.process().pid(), "/status"));
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == absl::StrCat(field, ":")) status >> kibibytes;
  }
  ABSL_QCHECK(kibibytes > 0) << "the server has no " << field;
  return kibibytes * 1024 / 1e6;
}

void AppendOutputs(const v1::Result& result,
                   std::vector<std::string>& outputs) {
  if (result.has_pair()) {
    ABSL_QCHECK(!result.pair().cache_hit()) << "a Pair came from the cache";
    outputs.push_back(result.pair().value());
  } else if (result.has_blind()) {
    const auto& values = result.blind().values();
    outputs.insert(outputs.end(), values.begin(), values.end());
  } else if (result.has_product()) {
    outputs.push_back(result.product().value());
  } else if (result.has_check()) {
    outputs.push_back(Verdict(result.check().equal()));
  } else if (result.has_multiply()) {
    outputs.push_back(result.multiply().point());
  } else {
    ABSL_LOG(QFATAL) << "an operation failed: " << result.error().message();
  }
}

v1::Base PairingOf(std::string_view g1, std::string_view g2) {
  return client::Pairing(client::EncodedPoint(g1), client::EncodedPoint(g2));
}

v1::BatchRequest PairBatch(const Operands& o, size_t count) {
  v1::BatchRequest request;
  for (size_t i = 0; i < count; ++i) {
    *request.add_operations()->mutable_pair() =
        client::MakePairRequest(kBls, client::EncodedPoint(o.p_bytes[i]),
                                client::EncodedPoint(o.q_bytes[i]));
  }
  return request;
}

}  // namespace pairingd::bench
