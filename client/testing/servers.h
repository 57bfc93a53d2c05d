// Real servers, and small requests, for the client's tests.

#ifndef PAIRINGD_CLIENT_TESTING_SERVERS_H_
#define PAIRINGD_CLIENT_TESTING_SERVERS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/metrics.h"
#include "tests/support/server_process.h"

namespace pairingd::client {

inline constexpr char kSuite[] = "bls12-381";

// For a test that must not fail because the machine is slow.
inline constexpr RetryOptions kPatient = {
    .max_attempts = 1000,
    .max_backoff = absl::Milliseconds(100),
    .max_total_wait = absl::InfiniteDuration()};

inline constexpr ClientOptions kNoRetries = {.retry = {.max_attempts = 1}};

// With metrics.
inline test::ServerProcess StartServer(std::vector<std::string> flags = {}) {
  flags.emplace_back("--metrics_listen=127.0.0.1:0");
  return test::ServerProcess::Start(test::kServerBinary, flags).value();
}

inline double Requests(const test::ServerProcess& server,
                       std::string_view method) {
  return test::Metrics::Scrape(server.metrics_address())
      .value()
      .Sum("pairingd_request_duration_seconds_count",
           {absl::StrCat("method=\"", method, "\"")});
}

inline double Errors(const test::ServerProcess& server,
                     std::string_view reason) {
  return test::Metrics::Scrape(server.metrics_address())
      .value()
      .Sum("pairingd_errors_total", {absl::StrCat("reason=\"", reason, "\"")});
}

// Of one call by a new client.
inline absl::Status Reach(const std::string& address,
                          const ClientOptions& options) {
  const auto client = Client::Create(address, options);
  return client.ok()
             ? client->Pair(MakePairRequest(kSuite, Generator(), Generator()))
                   .status()
             : client.status();
}

// ":PORT".
inline std::string PortOf(const std::string& address) {
  return address.substr(address.rfind(':'));
}

// `n` is below 2^16.
inline std::string Scalar(int n) {
  return {static_cast<char>(n >> 8), static_cast<char>(n)};
}

// The same, as long as the order of kSuite.
inline std::string WideScalar(int n) {
  return std::string(30, '\0') + Scalar(n);
}

// [1]g1 to [count]g1, end to end.
inline std::string Multiples(const Client& client, int count) {
  v1::BatchRequest batch;
  for (int i = 1; i <= count; ++i) {
    *batch.add_operations() = MakeOperation(MakeMultiplyRequest(
        kSuite, v1::GROUP_G1, {MakeTerm(Generator(), Scalar(i))}));
  }
  const v1::BatchResponse response = client.Batch(batch).value();
  std::string points;
  for (const v1::Result& result : response.results()) {
    points += result.multiply().point();
  }
  return points;
}

// Whether `point` is [n]g1.
inline v1::CheckRequest IsMultiple(const v1::Point& point, int n) {
  return MakeCheckRequest(
      kSuite, {MakeFactor(Pairing(point, Generator()))},
      {MakeFactor(Pairing(Generator(), Generator()), Scalar(n))});
}

inline v1::PairRequest PairOfGenerators() {
  return MakePairRequest(kSuite, Generator(), Generator());
}

// e(g1, g2) to the powers `first`, `first` + 1 and so on.
inline v1::BlindRequest Powers(int first, int count = 1) {
  v1::BlindRequest request =
      MakeBlindRequest(kSuite, Pairing(Generator(), Generator()), {});
  for (int i = 0; i < count; ++i) request.add_exponents(Scalar(first + i));
  return request;
}

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_TESTING_SERVERS_H_
