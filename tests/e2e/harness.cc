#include "tests/e2e/harness.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "core/suite/registry.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/server_process.h"

namespace pairingd::test {
namespace {

// Enough for the largest batch on the slowest suite, under a sanitizer.
constexpr absl::Duration kTimeout = absl::Minutes(5);

class SharedServers : public testing::Environment {
 public:
  const Server& Get(core::Kernel kernel) {
    return servers_.try_emplace(kernel, kernel).first->second;
  }

  void TearDown() override { servers_.clear(); }

 private:
  std::map<core::Kernel, Server> servers_;
};

// GoogleTest owns it.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
SharedServers* const shared_servers = static_cast<SharedServers*>(
    testing::AddGlobalTestEnvironment(new SharedServers));

template <typename Response>
v1::Result AsResult(absl::StatusOr<Response> response,
                    Response* (v1::Result::*field)()) {
  v1::Result result;
  if (response.ok()) {
    *(result.*field)() = *std::move(response);
    return result;
  }
  v1::Error& error = *result.mutable_error();
  error.set_code(response.status().raw_code());
  error.set_message(response.status().message());
  error.set_reason(client::ErrorReason(response.status()));
  error.set_field(client::ErrorField(response.status()));
  return result;
}

template <typename Response>
void AppendResults(const Response& response, size_t expected,
                   std::vector<v1::Result>& results) {
  if (response.results_size() != expected) {
    throw std::runtime_error(absl::StrCat(
        response.results_size(), " results for ", expected, " operations"));
  }
  results.insert(results.end(), response.results().begin(),
                 response.results().end());
}

}  // namespace

Server::Server(core::Kernel kernel)
    : Server(kServerBinary, core::KernelName(kernel)) {}

Server::Server(const std::string& launcher, std::string_view kernel)
    : process_(Must(ServerProcess::Start(
          launcher,
          {"--allow_broken_suites", "--metrics_listen=127.0.0.1:0",
           absl::StrCat("--kernel=", kernel)},
          kTimeout))),
      client_(Must(
          client::Client::Create(process_.address(), {.timeout = kTimeout}))) {}

Server::~Server() { EXPECT_EQ(process_.Stop(), 0) << process_.Log(); }

const Server& Server::Shared(core::Kernel kernel) {
  return shared_servers->Get(kernel);
}

v1::Result Server::Alone(const v1::Operation& operation) const {
  switch (operation.request_case()) {
    case v1::Operation::kPair:
      return AsResult(client_.Pair(operation.pair()),
                      &v1::Result::mutable_pair);
    case v1::Operation::kBlind:
      return AsResult(client_.Blind(operation.blind()),
                      &v1::Result::mutable_blind);
    case v1::Operation::kProduct:
      return AsResult(client_.Product(operation.product()),
                      &v1::Result::mutable_product);
    case v1::Operation::kCheck:
      return AsResult(client_.Check(operation.check()),
                      &v1::Result::mutable_check);
    case v1::Operation::kMultiply:
      return AsResult(client_.Multiply(operation.multiply()),
                      &v1::Result::mutable_multiply);
    case v1::Operation::REQUEST_NOT_SET:
      break;
  }
  throw std::invalid_argument("an empty operation has no call of its own");
}

std::vector<v1::Result> Server::Batch(
    const std::vector<v1::Operation>& operations) const {
  constexpr size_t kMaxOperations = 500;  // Well within the default limits.
  std::vector<v1::Result> results;
  for (auto next = operations.begin(); next != operations.end();) {
    const size_t size =
        std::min<size_t>(kMaxOperations, operations.end() - next);
    v1::BatchRequest request;
    request.mutable_operations()->Add(next, next + size);
    AppendResults(Must(client_.Batch(request)), size, results);
    next += size;
  }
  return results;
}

std::vector<v1::Result> Server::Stream(
    const std::vector<v1::Operation>& operations) const {
  const auto stream = client_.OpenStream();
  std::vector<size_t> sizes;
  for (auto next = operations.begin(); next != operations.end();
       next += sizes.back()) {
    sizes.push_back(
        std::min<size_t>(sizes.size() + 1, operations.end() - next));
    v1::StreamRequest request;
    request.mutable_operations()->Add(next, next + sizes.back());
    EXPECT_EQ(stream->Send(std::move(request)), absl::OkStatus());
  }
  std::vector<v1::Result> results;
  for (const size_t size : sizes) {
    AppendResults(Must(stream->Receive()), size, results);
  }
  return results;
}

std::ostream& operator<<(std::ostream& stream, const SuiteAndKernel& test) {
  return stream << absl::StrReplaceAll(test.suite, {{"-", "_"}}) << "_"
                << core::KernelName(test.kernel);
}

std::vector<SuiteAndKernel> OnEachKernel(
    const std::vector<std::string>& suites) {
  std::vector<SuiteAndKernel> tests;
  for (const std::string& suite : suites) {
    const core::SuiteInfo* const info = core::FindSuite(suite);
    if (info == nullptr) continue;
    const bool skips_portable = std::getenv("EVERY_KERNEL") == nullptr &&
                                info->security == core::Security::kBroken &&
                                info->HasOwnCode(core::Kernel::kAvx2) &&
                                core::CpuRuns(core::Kernel::kAvx2);
    for (const core::Kernel kernel : core::kAllKernels) {
      if (kernel == core::Kernel::kPortable && skips_portable) continue;
      if (info->HasOwnCode(kernel)) tests.push_back({suite, kernel});
    }
  }
  return tests;
}

void SuiteTest::SetUp() {
  if (std::ranges::count(core::SupportedKernels(), kernel()) == 0) {
    GTEST_SKIP() << "this processor lacks the kernel";
  }
}

std::string_view KernelThatServes(std::string_view suite,
                                  std::string_view kernel) {
  const bool has_tate_pairing = suite.starts_with("ssp") ||
                                suite.starts_with("sakke") ||
                                suite.starts_with("mnt6");
  return kernel == "avx2" && has_tate_pairing ? "portable" : kernel;
}

}  // namespace pairingd::test
