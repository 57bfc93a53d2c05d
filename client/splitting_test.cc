// Requests over a server's limits. A server with the default limits, which
// takes each one whole, gives the expected answers and errors.

#include <string>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/client.h"
#include "client/internal/limits.h"
#include "client/internal/request_split.h"
#include "client/testing/servers.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/server_process.h"

namespace pairingd::client {
namespace {

// Cache hits differ between servers.
template <typename Response>
std::string Describe(absl::StatusOr<Response> response) {
  if (!response.ok()) return ToError(response.status()).SerializeAsString();
  if constexpr (requires { response->cache_hit(); }) {
    response->clear_cache_hit();
  }
  if constexpr (requires { response->results(); }) {
    for (v1::Result& result : *response->mutable_results()) {
      if (result.has_pair()) result.mutable_pair()->clear_cache_hit();
      if (result.has_blind()) result.mutable_blind()->clear_cache_hit();
    }
  }
  return response->SerializeAsString();
}

std::vector<v1::Factor> Factors(int count) {
  std::vector<v1::Factor> factors;
  factors.reserve(count);
  for (int i = 1; i <= count; ++i) {
    factors.push_back(MakeFactor(Pairing(Generator(), Generator()), Scalar(i)));
  }
  return factors;
}

v1::MultiplyRequest Sum(int count) {
  v1::MultiplyRequest request = MakeMultiplyRequest(kSuite, v1::GROUP_G1, {});
  for (int i = 1; i <= count; ++i) {
    *request.add_terms() = MakeTerm(Generator(), Scalar(i));
  }
  return request;
}

// The parameter is a limit. Lists of 150 are over each.
class SplittingTest : public testing::TestWithParam<const char*> {
 protected:
  // Returns the status.
  template <typename Request>
  absl::Status ExpectSame(const Request& request) {
    const auto expected = whole_.Async(request).get();
    EXPECT_EQ(Describe(split_.Async(request).get()), Describe(expected));
    return expected.status();
  }

  const test::ServerProcess large_ = StartServer(),
                            small_ = StartServer({GetParam()});
  const Client whole_ =
      Client::Create(large_.address(), {.split = false}).value();
  const Client split_ = Client::Create(small_.address()).value();
  const v1::Point identity_ = EncodedPoint("\xc0" + std::string(47, '\0'));
};

TEST_P(SplittingTest, Blinds) {
  v1::BlindRequest request = Powers(0, 150);
  EXPECT_FALSE(
      Client::Create(small_.address(), {.split = false})->Blind(request).ok());
  EXPECT_EQ(Describe(split_.Blind(request)), Describe(whole_.Blind(request)));
  // Once the limits are known, nothing is sent in vain.
  const double refusals =
      Errors(small_, "TOO_MANY_ITEMS") + Errors(small_, "MESSAGE_TOO_LARGE");
  request.set_encoding(v1::ENCODING_FULL);
  EXPECT_TRUE(ExpectSame(request).ok());
  EXPECT_EQ(
      Errors(small_, "TOO_MANY_ITEMS") + Errors(small_, "MESSAGE_TOO_LARGE"),
      refusals);
  request.set_exponents(137, "");
  EXPECT_EQ(ErrorField(ExpectSame(request)), "exponents[137]");
  request = Powers(0, 150);
  *request.mutable_base() = Pairing(
      SumOfPoints(Multiples(whole_, 2) + identity_.encoded()), Generator());
  EXPECT_EQ(ErrorField(ExpectSame(request)), "base.pairing.g1.sum.points[2]");
}

TEST_P(SplittingTest, MultipliesAndChecksProducts) {
  v1::ProductRequest product = MakeProductRequest(kSuite, Factors(150));
  EXPECT_EQ(split_.Product(product).value().value(),
            whole_.Blind(Powers(150 * 151 / 2)).value().values(0));
  product.set_encoding(v1::ENCODING_RFC6508);
  EXPECT_EQ(ErrorField(ExpectSame(product)), "encoding");
  // Every partial product is 1.
  product.set_encoding(v1::ENCODING_GNARK);
  for (v1::Factor& factor : *product.mutable_factors()) {
    factor.set_exponent(Scalar(0));
  }
  EXPECT_TRUE(ExpectSame(product).ok());

  v1::CheckRequest check = MakeCheckRequest(kSuite, Factors(150), Factors(150));
  EXPECT_TRUE(split_.Check(check).value().equal());
  check.mutable_right(149)->set_invert(true);
  EXPECT_FALSE(split_.Check(check).value().equal());
  *check.mutable_right(140) = MakeFactor(Pairing(identity_, Generator()));
  EXPECT_EQ(ErrorField(ExpectSame(check)), "right[140].base.pairing.g1");
  check.mutable_allow()->set_identity(true);
  EXPECT_TRUE(ExpectSame(check).ok());
  check.clear_left();
  EXPECT_EQ(ErrorField(ExpectSame(check)), "left");
}

TEST_P(SplittingTest, AddsWithoutLettingTheIdentityIn) {
  v1::MultiplyRequest sum = Sum(600);
  sum.set_encoding(v1::POINT_ENCODING_EIP2537);
  EXPECT_TRUE(ExpectSame(sum).ok());
  // Every partial sum but the last is the identity, and then that too.
  for (int i = 0; i < 599; ++i) sum.mutable_terms(i)->set_scalar(Scalar(0));
  EXPECT_TRUE(ExpectSame(sum).ok());
  sum.mutable_terms(599)->set_scalar(Scalar(0));
  EXPECT_EQ(ErrorField(ExpectSame(sum)), "terms");
  // Only the whole is.
  *sum.mutable_terms(0) = MakeTerm(Generator());
  *sum.mutable_terms(599) = Negated(MakeTerm(Generator()));
  EXPECT_EQ(ErrorField(ExpectSame(sum)), "terms");
  *sum.mutable_terms(555) = MakeTerm(identity_);
  EXPECT_EQ(ErrorField(ExpectSame(sum)), "terms[555].point");
  sum.mutable_allow()->set_identity(true);
  EXPECT_TRUE(ExpectSame(sum).ok());
}

TEST_P(SplittingTest, CutsBetweenSumsOfPoints) {
  // 1 * 5 + 3 * 7, with the second point left out.
  const v1::Point sum =
      Including(WithScalars(Fixed(SumOfPoints(Multiples(whole_, 3))),
                            WideScalar(5) + WideScalar(6) + WideScalar(7)),
                "\5");
  v1::MultiplyRequest terms = Public(MakeMultiplyRequest(
      kSuite, v1::GROUP_G1, std::vector(30, MakeTerm(sum))));
  const v1::Point total = EncodedPoint(split_.Multiply(terms).value().point());
  EXPECT_TRUE(whole_.Check(IsMultiple(total, 30 * 26)).value().equal());
  terms.mutable_terms(27)
      ->mutable_point()
      ->mutable_sum()
      ->mutable_points()
      ->replace(48, 48, identity_.encoded());
  EXPECT_EQ(ErrorField(ExpectSame(terms)), "terms[27].point.sum.points[1]");

  v1::CheckRequest check = Public(IsMultiple(sum, 30 * 26));
  for (int i = 1; i < 30; ++i) *check.add_left() = check.left(0);
  EXPECT_TRUE(split_.Check(check).value().equal());
  check.mutable_left()->RemoveLast();
  EXPECT_FALSE(split_.Check(check).value().equal());
}

TEST_P(SplittingTest, KeepsABatchInOrder) {
  v1::BatchRequest batch;
  for (int i = 0; i < 150; ++i) {
    *batch.add_operations() = MakeOperation(Powers(i));
    if (i % 7 == 0) {
      *batch.add_operations() =
          MakeOperation(MakePairRequest(kSuite, identity_, Generator()));
    }
    if (i == 20) *batch.add_operations() = MakeOperation(Powers(1, 150));
    if (i == 90) *batch.add_operations() = MakeOperation(Sum(600));
  }
  EXPECT_TRUE(ExpectSame(batch).ok());
  // The answer is long only because of its errors.
  batch.Clear();
  for (int i = 0; i < 150; ++i) batch.add_operations();
  EXPECT_TRUE(ExpectSame(batch).ok());
}

INSTANTIATE_TEST_SUITE_P(Limits, SplittingTest,
                         testing::Values("--max_items=7",
                                         "--max_message_bytes=3000"));

TEST(SplittingEdgeTest, RefusesOnlyTheOperationThatCannotBeSplit) {
  const auto server = StartServer();
  const Client client = Client::Create(server.address()).value();
  // The server refuses the first size, and gRPC the second.
  for (const int megabytes : {5, 9}) {
    const v1::Point huge = HashedPoint(std::string(megabytes << 20, 'x'), "T");
    v1::BatchRequest batch;
    *batch.add_operations() = MakeOperation(
        MakeBlindRequest(kSuite, Pairing(huge, Generator()), {"1", "2"}));
    *batch.add_operations() = MakeOperation(PairOfGenerators());
    const v1::BatchResponse response = client.Batch(batch).value();
    EXPECT_TRUE(response.results(1).has_pair());
    for (const absl::Status& status :
         {ResultStatus(response.results(0)),
          client.Blind(batch.operations(0).blind()).status(),
          client.Pair(MakePairRequest(kSuite, huge, Generator())).status()}) {
      EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
      EXPECT_EQ(ErrorReason(status), "MESSAGE_TOO_LARGE");
    }
  }
}

TEST(SplittingEdgeTest, CountsASumAsBytesAndNamesOneThatIsTooLong) {
  const auto server =
      StartServer({"--max_items=7", "--max_message_bytes=3000"});
  const Client client = Client::Create(server.address()).value();
  const std::string points = Multiples(client, 70);
  v1::BatchRequest batch;
  for (const int count : {50, 70, 2}) {
    *batch.add_operations() = MakeOperation(Public(IsMultiple(
        SumOfPoints(points.substr(0, 48 * count)), count * (count + 1) / 2)));
  }
  EXPECT_TRUE(client.Check(batch.operations(0).check()).value().equal());
  EXPECT_EQ(Requests(server, "Check"), 1);

  const v1::BatchResponse response = client.Batch(batch).value();
  EXPECT_TRUE(response.results(0).check().equal());
  EXPECT_TRUE(response.results(2).check().equal());
  for (const absl::Status& status :
       {ResultStatus(response.results(1)),
        client.Check(batch.operations(1).check()).status()}) {
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << status;
    EXPECT_EQ(ErrorReason(status), "MESSAGE_TOO_LARGE");
    EXPECT_EQ(ErrorField(status), "left[0].base.pairing.g1.sum");
  }
  // The server never saw it.
  EXPECT_EQ(Errors(server, "MESSAGE_TOO_LARGE"), 0);
}

// No answer shows this, so it looks at the parts themselves.
TEST(SplittingEdgeTest, PartsArePublicOnlyIfTheWholeIs) {
  const auto is_public = [](const v1::Operation& operation) {
    return operation.product().public_operands() ||
           operation.check().public_operands() ||
           operation.multiply().public_operands();
  };
  const auto expect = [&](const auto& request) {
    for (const v1::Operation& whole :
         {MakeOperation(request), MakeOperation(Public(request))}) {
      auto split =
          internal::RequestSplit::Of(whole, internal::Limits().WithMaxItems(5));
      if (!split) FAIL() << "it was not split";
      std::vector<v1::Result> results(split->size());
      std::vector<v1::Operation> parts = split->TakeParts();
      parts.push_back(std::get<v1::Operation>(split->Join(results)));
      for (const v1::Operation& part : parts) {
        EXPECT_EQ(is_public(part), is_public(whole));
      }
    }
  };
  expect(MakeProductRequest(kSuite, Factors(9)));
  expect(MakeCheckRequest(kSuite, Factors(9), Factors(9)));
  expect(Sum(9));
}

TEST(SplittingEdgeTest, DoesNotOverloadASmallQueueByItself) {
  const auto server = StartServer({"--queue_bytes=1", "--max_items=200"});
  const auto response =
      Client::Create(server.address(), {.retry = {.max_attempts = 3}})
          ->Blind(Powers(1, 3000));
  ASSERT_EQ(response.status(), absl::OkStatus());
  EXPECT_EQ(response->values_size(), 3000);
}

TEST(SplittingEdgeTest, CopesWithReplicasWhoseLimitsDiffer) {
  const auto a = StartServer({"--max_items=40"}),
             b = StartServer({"--max_items=5"});
  const Client client = Client::Create(a.address() + "," + b.address()).value();
  for (int round = 0; round < 6; ++round) {
    EXPECT_TRUE(client.Check(MakeCheckRequest(kSuite, Factors(60), Factors(60)))
                    .value()
                    .equal());
  }
}

}  // namespace

}  // namespace pairingd::client
