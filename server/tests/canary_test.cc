// A secret goes through every call and every error, with gRPC's logging and
// tracing asked for, and must not show in any log, status or metric.

#include <csignal>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/requests.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/testing/raw_call.h"
#include "server/tests/fixture.h"
#include "server/tests/traces.h"

namespace pairingd::server {
namespace {

using namespace client;  // NOLINT(google-build-using-namespace): the builders.

// A valid scalar, and text that could pass for a name.
constexpr char kCanary[] = "Kq7vXw2ZpL9mTc4RbH8nYd3GfJ6sWu5E";
constexpr size_t kCoordinateBytes = 48;

std::string Repeated(std::string_view text, size_t count) {
  std::string repeated;
  for (size_t i = 0; i < count; ++i) repeated += text;
  return repeated;
}

// An element of the field that holds the canary, unless `first` is too large.
std::string Coordinate(char first, char last = 0) {
  std::string coordinate = std::string(1, first) + kCanary;
  coordinate.resize(kCoordinateBytes, last);
  return coordinate;
}

v1::Point SumOf(const std::string& points, const std::string& scalars) {
  v1::Point point;
  point.mutable_sum()->set_points(points);
  point.mutable_sum()->set_scalars(scalars);
  return point;
}

v1::Base Generators() { return Pairing(Generator(), Generator()); }

v1::BlindRequest Blind(v1::Base base = Generators(),
                       std::string_view suite = kSuite) {
  return MakeBlindRequest(suite, std::move(base), {kCanary});
}

class CanaryTest : public ServerTest {
 protected:
  void Launch(std::vector<std::string> flags) {
    Start(std::move(flags),
          BinaryAfter("export GRPC_VERBOSITY=debug GRPC_TRACE=all"));
  }

  void Retire() { Stop(Scrape().text()); }

  void Stop(std::string_view last_metrics) {
    EXPECT_EQ(server_->Stop(), 0);
    EXPECT_THAT(server_->Log(), testing::ContainsRegex("\\.cc:[0-9]+"));
    absl::StrAppend(&output_, last_metrics, server_->Log(),
                    server_->process().Stdout());
  }

  void Note(std::string_view text) { absl::StrAppend(&errors_, text, "\n"); }
  void Note(const grpc::Status& status) {
    Note(status.error_message() + status.error_details());
  }
  void Note(const v1::Error& error) { Note(error.SerializeAsString()); }

  void Send(std::string_view method, const std::string& request) {
    Call(method, request);
    Note(status_);
  }

  // On its own method, in a batch and on a stream. Returns the batch's result.
  template <typename Request>
  v1::Result SendEveryWay(const char* method, const Request& request) {
    Send(method, request.SerializeAsString());
    Send("Stream", BatchOf(1, request));
    const auto streamed = Parse<v1::StreamResponse>(response_);
    Note(streamed.error());
    for (const auto& result : streamed.results()) Note(result.error());
    Send("Batch", BatchOf(1, request));
    if (!response_) return {};
    v1::Result result = Parse<v1::BatchResponse>(response_).results().at(0);
    Note(result.error());
    return result;
  }

  // The same operands in every operation.
  void SendEveryOperation(const v1::Point& point, const v1::Base& base,
                          const std::string& scalar,
                          std::string_view suite = kSuite) {
    const std::vector factors = {MakeFactor(base, scalar)};
    SendEveryWay("Pair", MakePairRequest(suite, point, Generator()));
    SendEveryWay("Blind", MakeBlindRequest(suite, base, {scalar}));
    SendEveryWay("Product", MakeProductRequest(suite, factors));
    SendEveryWay("Check", MakeCheckRequest(suite, factors, factors));
    SendEveryWay("Multiply", MakeMultiplyRequest(suite, v1::GROUP_G1,
                                                 {MakeTerm(point, scalar)}));
  }

  void SendPoint(const v1::Point& point, const std::string& scalar = kCanary,
                 std::string_view suite = kSuite) {
    SendEveryOperation(point, Pairing(point, Generator()), scalar, suite);
  }

  // Returns the secrets that the server derived.
  std::vector<std::string> SendValidRequests() {
    const std::string point =
        SendEveryWay("Multiply",
                     MakeMultiplyRequest(kSuite, v1::GROUP_G1,
                                         {MakeTerm(Generator(), kCanary)}))
            .multiply()
            .point();
    const std::string value =
        SendEveryWay("Blind", Blind()).blind().values().at(0);
    SendPoint(EncodedPoint(point));
    SendPoint(SumOf(point, kCanary));
    SendEveryOperation(HashedPoint(kCanary, kCanary), EncodedValue(value),
                       kCanary);
    EXPECT_EQ(Metric("errors_total"), 0);
    return {point, value};
  }

  void SendBadOperands() {
    SendPoint(SumOf(kCanary, kCanary));
    SendPoint(SumOf(Coordinate('\x80'), kCanary));
    SendPoint(SumOf(Coordinate('\x80'), Repeated(kCanary, 2)));
    SendPoint(Generator(), kCanary, kCanary);
    SendPoint(Generator(), kCanary, "ss3-97");
    SendPoint(Generator(), Repeated(kCanary, 2));
    SendPoint(EncodedPoint(kCanary), Repeated(kCanary, 3));
    SendPoint(HashedPoint(kCanary, ""));
    SendPoint(HashedPoint(kCanary, kCanary, v1::HASH_FUNCTION_KECCAK_256));
    SendPoint(EncodedPoint(kCanary, static_cast<v1::PointEncoding>(99)));
    SendPoint(EncodedPoint(Coordinate('\x9f')));
    SendPoint(EncodedPoint('\xc0' + std::string(kCoordinateBytes - 1, 0)));
    // Half of these are off the curve, and the rest outside the subgroup.
    for (char last = 0; last < 6; ++last) {
      SendPoint(EncodedPoint(Coordinate('\x80', last)));
    }
    for (const v1::Base& base :
         {EncodedValue(kCanary), EncodedValue(kCanary, v1::ENCODING_RFC6508),
          EncodedValue(Repeated(Coordinate('\x1f'), 6)),
          EncodedValue(Repeated(Coordinate(0), 6))}) {
      SendEveryOperation(Generator(), base, kCanary);
    }
  }

  void SendBadMessages() {
    const std::string field = absl::StrCat("\x20", kCanary);
    for (const char* method :
         {"ListSuites", "Pair", "Blind", "Product", "Check", "Multiply",
          "Batch", "Stream", "Missing"}) {
      // An unknown field, a short one, bad UTF-8, and too much.
      for (const std::string& bytes :
           {"\x7a" + field, "\x0a\x7f" + field, "\x0a\x22\xff" + field,
            Repeated(kCanary, 1000)}) {
        Send(method, bytes);
        Note(response_.value_or(""));
      }
    }
    SendEveryWay("Blind",
                 MakeBlindRequest(kSuite, Generators(),
                                  std::vector<std::string>(21, kCanary)));
    // gRPC itself refuses these.
    Send("Blind", Repeated(kCanary, 150000));
    EXPECT_EQ(Summary(status_), "8");
    RawCall call(NewChannel(), absl::StrCat(kService, "Batch"),
                 GRPC_COMPRESS_GZIP);
    call.Write(BatchOf(10, Blind()));
    EXPECT_FALSE(call.Read());
    Note(call.Finish());
  }

  void OverloadAndCancel() {
    v1::BlindRequest many = Blind();
    for (int i = 1; i < 8192; ++i) many.add_exponents(kCanary);
    {
      RawCall hog = Open("Blind");
      hog.Write(many.SerializeAsString());
      Await([&] { return Metric("queue_bytes") > 0; });
      Send("Blind", Blind().SerializeAsString());
    }
    Await([&] { return Metric("errors_total", {"CANCELLED"}) > 0; });
    Note("CANCELLED");
  }

  // Sends the canary on a stream, which `end` or the server then ends.
  template <typename End>
  void OutliveAStream(End end) {
    RawCall stream = Open("Stream");
    stream.Write(BatchOf(1, Blind()));
    if (stream.Read()) end();
    EXPECT_FALSE(stream.Read());
    Note(stream.Finish());
  }

  // What callers were told, and what operators could read.
  std::string errors_;
  std::string output_;
};

TEST_F(CanaryTest, AppearsInNoLogStatusOrMetric) {
  Launch({"--max_items=20", "--max_message_bytes=30000"});
  std::vector<std::string> secrets = SendValidRequests();
  secrets.emplace_back(kCanary);
  SendBadOperands();
  SendBadMessages();
  Retire();

  Launch({"--max_connection_age_seconds=0.2", "--log_format=json"});
  OutliveAStream([] {});
  Retire();

  Launch({"--queue_bytes=1", "--workers=1", "--kernel=portable"});
  OverloadAndCancel();
  const std::string last_metrics = Scrape().text();
  OutliveAStream([&] { server_->process().Signal(SIGTERM); });
  Stop(last_metrics);

  for (int i = 0; i < kReasonCount; ++i) {
    const std::string_view reason = ReasonName(static_cast<Reason>(i));
    EXPECT_TRUE(absl::StrContains(errors_, reason)) << "no " << reason;
  }
  for (const std::string& secret : secrets) {
    EXPECT_EQ(FindTrace(secret, errors_ + output_), "");
  }
}

TEST(FindTraceTest, FindsEachFormAndNothingElse) {
  constexpr const char* kDecimal =
      "3412350014870423310403426960668225717781792462663930529870071273891386"
      "9182277";
  for (const char* text :
       {"w2ZpL9mTc4", "765877325a704c396d", "4B 71 37 76 58 77 32 5A",
        "4535755773364a66", "eEtxN3ZYdzJacEw5bVRj", kDecimal,
        "8091905772207944786", "75, 113, 55, 118, 88, 119, 50, 90"}) {
    EXPECT_NE(FindTrace(kCanary, absl::StrCat("said ", text, " here")), "")
        << text;
  }
  EXPECT_NE(FindTrace("\1\2\3\4\5\6\7\377\376",
                      R"(\002\003\004\005\006\007\377\376)"),
            "");
  EXPECT_EQ(FindTrace(kCanary, "Kq7v 4b7137 1234567890 S3E3"), "");
}

}  // namespace
}  // namespace pairingd::server
