#include "client/cli/load/operands.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/questions.h"
#include "client/cli/load/measure/run.h"
#include "client/cli/load/measure/verifier.h"
#include "client/client.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::load {
namespace {

using ::pairingd::client::EncodedPoint;
using ::pairingd::client::MakeFactor;
using ::pairingd::client::MakeOperation;

// The point or value that each operation gives.
absl::StatusOr<std::vector<std::string>> Compute(const client::Client& client,
                                                 v1::BatchRequest batch) {
  // --timeout suits one call of the load, and this may be far more work.
  const client::CallOptions options = {.timeout = absl::Seconds(30) +
                                                  batch.operations_size() *
                                                      absl::Milliseconds(100)};
  ASSIGN_OR_RETURN(const v1::BatchResponse response,
                   Await(client.Async(std::move(batch), options)));
  std::vector<std::string> answers;
  for (const v1::Result& result : response.results()) {
    RETURN_IF_ERROR(client::ResultStatus(result));
    answers.push_back(result.has_multiply() ? result.multiply().point()
                                            : result.product().value());
  }
  return answers;
}

v1::Operation Multiple(std::string_view suite, v1::Group group, v1::Point point,
                       std::string_view scalar) {
  return MakeOperation(client::MakeMultiplyRequest(
      suite, group, {client::MakeTerm(std::move(point), scalar)}));
}

}  // namespace

absl::StatusOr<Operands> Operands::Fetch(const client::Client& client,
                                         const std::string& suite,
                                         const Plan& plan) {
  Operands operands(suite, plan);
  ASSIGN_OR_RETURN(const v1::ListSuitesResponse list,
                   Await(client.Async(v1::ListSuitesRequest())));
  RETURN_IF_ERROR(operands.Learn(list));
  RETURN_IF_ERROR(operands.FetchPoints(client));
  return operands;
}

absl::Status Operands::Learn(const v1::ListSuitesResponse& list) {
  const v1::Suite* suite = nullptr;
  std::vector<std::string> names;
  for (const v1::Suite& served : list.suites()) {
    names.push_back(served.name());
    if (served.name() == suite_) suite = &served;
  }
  if (suite == nullptr) {
    return absl::InvalidArgumentError("--suite: this server has only " +
                                      absl::StrJoin(names, ", "));
  }
  order_ = suite->order();
  order_.erase(0, order_.find_first_not_of('\0'));
  if (order_.size() < 2) return absl::InternalError("the suite has no order");
  facts_.kernel = suite->kernel();

  names.clear();
  for (const v1::EncodingSize& size : suite->encodings()) {
    names.push_back(absl::AsciiStrToLower(
        absl::StripPrefix(v1::Encoding_Name(size.encoding()), "ENCODING_")));
  }
  facts_.encoding = plan_.encoding;
  if (facts_.encoding.empty()) {
    facts_.encoding = std::ranges::count(names, "t6") > 0 ? "t6" : "t2";
  }
  const auto found = std::ranges::find(names, facts_.encoding);
  if (found == names.end()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--encoding: ", suite_, " has only ", absl::StrJoin(names, ", ")));
  }
  const v1::EncodingSize& size = suite->encodings(found - names.begin());
  encoding_ = size.encoding();
  facts_.value_bytes = size.size_bytes();
  return absl::OkStatus();
}

absl::Status Operands::FetchPoints(const client::Client& client) {
  side_ = std::ceil(std::sqrt(plan_.bases));
  Random random(plan_.seed);
  v1::BatchRequest in_g1;
  v1::BatchRequest in_g2;
  for (int i = 0; i < 2 * side_; ++i) {
    const std::string& scalar = scalars_.emplace_back(random.Scalar(order_));
    *in_g1.add_operations() =
        Multiple(suite_, v1::GROUP_G1, client::Generator(), scalar);
    *in_g2.add_operations() =
        Multiple(suite_, v1::GROUP_G2, client::Generator(), scalar);
  }
  ASSIGN_OR_RETURN(g1_, Compute(client, std::move(in_g1)));
  ASSIGN_OR_RETURN(g2_, Compute(client, std::move(in_g2)));
  return absl::OkStatus();
}

std::string Operands::Exponent(const Question& question, int index) const {
  return question.exponents.Fork(index).Scalar(order_);
}

// A pairing of fixed points is cached, and can be routed.
v1::Base Operands::Base(int g1, int g2, Workload kind) const {
  const bool fixed =
      plan_.cache == Caching::kUse ||
      (plan_.cache == Caching::kDefault && kind == Workload::kBlind);
  v1::Point p = EncodedPoint(g1_[g1]);
  v1::Point q = EncodedPoint(g2_[g2]);
  p.set_fixed(fixed);
  q.set_fixed(fixed);
  return client::Pairing(std::move(p), std::move(q),
                         plan_.cache == Caching::kBypass
                             ? v1::CACHE_POLICY_BYPASS
                             : v1::CACHE_POLICY_UNSPECIFIED);
}

v1::Operation Operands::OperationFor(const Question& question) const {
  const int row = Row(question);
  const int column = Column(question);
  v1::Base base = Base(row, column, question.kind);
  if (question.kind == Workload::kCheck) {
    v1::CheckRequest check;
    check.set_suite(suite_);
    *check.add_left() = MakeFactor(std::move(base));
    *check.add_right() =
        MakeFactor(Base(column, question.equal ? row : column, question.kind));
    return MakeOperation(std::move(check));
  }
  if (question.kind == Workload::kBlind) {
    v1::BlindRequest blind =
        client::MakeBlindRequest(suite_, std::move(base), {});
    for (int i = 0; i < plan_.exponents; ++i) {
      blind.add_exponents(Exponent(question, i));
    }
    blind.set_encoding(encoding_);
    return MakeOperation(std::move(blind));
  }
  v1::PointPair& points = *base.mutable_pairing();
  v1::PairRequest pair = client::MakePairRequest(
      suite_, std::move(*points.mutable_g1()), std::move(*points.mutable_g2()));
  pair.set_cache(base.cache());
  pair.set_encoding(encoding_);
  return MakeOperation(std::move(pair));
}

absl::StatusOr<std::vector<std::string>> Operands::Recompute(
    const client::Client& client, const std::vector<Sample>& samples) const {
  v1::BatchRequest multiples;
  for (const auto& [question, exponent, value] : samples) {
    *multiples.add_operations() = Multiple(
        suite_, v1::GROUP_G1, EncodedPoint(g1_[Row(question)]),
        question.kind == Workload::kBlind ? Exponent(question, exponent)
                                          : scalars_[Column(question)]);
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> points,
                   Compute(client, std::move(multiples)));

  v1::BatchRequest pairings;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Question& question = samples[i].question;
    v1::ProductRequest product = client::MakeProductRequest(
        suite_,
        {MakeFactor(client::Pairing(EncodedPoint(points[i]),
                                    question.kind == Workload::kBlind
                                        ? EncodedPoint(g2_[Column(question)])
                                        : client::Generator(),
                                    v1::CACHE_POLICY_BYPASS))});
    product.set_encoding(encoding_);
    *pairings.add_operations() = MakeOperation(std::move(product));
  }
  return Compute(client, std::move(pairings));
}

}  // namespace pairingd::load
