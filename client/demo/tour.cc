// A tour of the server at the address in its argument: pairs and blinds on two
// suites, and times the calls. demo.sh starts that server.

#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/random/random.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/client.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {
namespace {

constexpr std::string_view kSuites[] = {"bls12-381", "ss3-97"};
constexpr int kRounds = 9;
constexpr int kBatchSize = 64;

v1::Point Recipient(std::string_view name) {
  return HashedPoint(name, "PAIRINGD-DEMO-V01");
}

// Below the order. A protocol would draw them from a secure generator.
std::vector<std::string> RandomExponents(const v1::Suite& suite, int count) {
  absl::BitGen random;
  std::vector<std::string> exponents(count,
                                     std::string(suite.order().size() - 1, 0));
  for (std::string& exponent : exponents) {
    for (char& byte : exponent) byte = absl::Uniform<unsigned char>(random);
  }
  return exponents;
}

std::string_view SecurityNotice(const v1::Suite& suite) {
  return suite.security() == v1::SECURITY_BROKEN
             ? "BROKEN: for research and old data only"
             : "recommended";
}

absl::Status ShowSizes(const Client& client, const v1::Suite& suite) {
  absl::PrintF("  e(generator, H(\"alice\"))\n");
  auto request = MakePairRequest(suite.name(), Generator(), Recipient("alice"));
  for (const v1::Encoding encoding :
       {v1::ENCODING_FULL, v1::ENCODING_T2, v1::ENCODING_T6}) {
    request.set_encoding(encoding);
    ASSIGN_OR_RETURN(const auto response, client.Pair(request));
    absl::PrintF("    %-4s %4d bytes  %s...\n",
                 v1::Encoding_Name(encoding).substr(sizeof("ENCODING")),
                 response.value().size(),
                 absl::BytesToHexString(response.value().substr(0, 20)));
  }
  return absl::OkStatus();
}

// Blinds in the target group and on the curve, and compares.
absl::Status ShowBlinding(const Client& client, const v1::Suite& suite) {
  const std::string k = RandomExponents(suite, 1).front();
  ASSIGN_OR_RETURN(
      const auto blinded,
      client.Blind(MakeBlindRequest(
          suite.name(), Pairing(Generator(), Recipient("alice")), {k})));
  ASSIGN_OR_RETURN(const auto multiple, client.Multiply(MakeMultiplyRequest(
                                            suite.name(), v1::GROUP_G1,
                                            {MakeTerm(Generator(), k)})));
  ASSIGN_OR_RETURN(
      const auto paired,
      client.Pair(MakePairRequest(suite.name(), EncodedPoint(multiple.point()),
                                  Recipient("alice"))));
  if (blinded.values(0) != paired.value()) {
    return absl::InternalError("the two ways to blind disagree");
  }
  absl::PrintF("  e(P, Q)^k equals e(kP, Q) for a random k\n");
  return absl::OkStatus();
}

// Times a call that gives `results` values and returns whether it hit the
// cache.
absl::Status ShowTime(std::string_view label, int results,
                      absl::FunctionRef<absl::StatusOr<bool>()> call) {
  std::vector<absl::Duration> times;
  int hits = 0;
  for (int round = 0; round < kRounds; ++round) {
    const absl::Time start = absl::Now();
    ASSIGN_OR_RETURN(const bool hit, call());
    times.push_back(absl::Now() - start);
    hits += hit ? 1 : 0;
  }
  std::ranges::sort(times);
  absl::PrintF("    %-32s %7.0f us  %d of %d\n", label,
               absl::ToDoubleMicroseconds(times[kRounds / 2]) / results, hits,
               kRounds);
  return absl::OkStatus();
}

template <typename Response>
absl::StatusOr<bool> CacheHit(const absl::StatusOr<Response>& response) {
  if (!response.ok()) return response.status();
  return response->cache_hit();
}

absl::StatusOr<bool> CacheHit(const absl::StatusOr<v1::BatchResponse>& batch) {
  if (!batch.ok()) return batch.status();
  bool hit = false;
  for (const v1::Result& result : batch->results()) {
    if (result.has_error()) return ResultStatus(result);
    hit |= result.pair().cache_hit();
  }
  return hit;
}

absl::Status ShowTimes(const Client& client, const v1::Suite& suite) {
  absl::PrintF("  %-34s %10s  %s\n", "median of the calls", "per result",
               "cache hits");
  const auto pair =
      MakePairRequest(suite.name(), EncodedPoint(suite.g1_generator()),
                      EncodedPoint(suite.g2_generator()));
  v1::BatchRequest pairs;
  for (int i = 0; i < kBatchSize; ++i) {
    *pairs.add_operations() = MakeOperation(pair);
  }
  absl::Status status =
      ShowTime("Pair", 1, [&] { return CacheHit(client.Pair(pair)); });
  status.Update(ShowTime(absl::StrCat("Pair, ", kBatchSize, " in a Batch"),
                         kBatchSize,
                         [&] { return CacheHit(client.Batch(pairs)); }));
  for (const int count : {1, kBatchSize}) {
    // Fixed declares that Bob's name is public, so the base is cached.
    const auto blind = MakeBlindRequest(
        suite.name(), Pairing(Generator(), Fixed(Recipient("bob"))),
        RandomExponents(suite, count));
    status.Update(ShowTime(
        count == 1 ? "Blind" : absl::StrCat("Blind, ", count, " exponents"),
        count, [&] { return CacheHit(client.Blind(blind)); }));
  }
  return status;
}

absl::Status Tour(std::string_view address) {
  ASSIGN_OR_RETURN(const Client client, Client::Create(address));
  ASSIGN_OR_RETURN(const auto list, client.ListSuites());

  for (const std::string_view name : kSuites) {
    const auto suite = std::ranges::find(list.suites(), name, &v1::Suite::name);
    if (suite == list.suites().end()) {
      return absl::NotFoundError(absl::StrCat("the server lacks ", name));
    }
    absl::PrintF("\n%s, on the %s kernel (%s)\n", name, suite->kernel(),
                 SecurityNotice(*suite));
    for (const auto show : {ShowSizes, ShowBlinding, ShowTimes}) {
      RETURN_IF_ERROR(show(client, *suite));
    }
  }

  return absl::OkStatus();
}

}  // namespace
}  // namespace pairingd::client

int main(int argc, char** argv) {
  const absl::Status status = pairingd::client::Tour(argc > 1 ? argv[1] : "");
  if (status.ok()) return 0;
  absl::FPrintF(stderr, "demo: %s\n", status.message());
  return 1;
}
