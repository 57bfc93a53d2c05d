#include "client/cli/load/operands.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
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
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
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
  if (plan_.has(Workload::kMultiply)) {
    facts_.encoding = "a point of G1";
    facts_.value_bytes = suite->g1_generator().size();
    return absl::OkStatus();
  }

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
  // The last list runs past the last base, as does the last false signature.
  scalars_.resize(plan_.has_grid() ? 2 * side_ : plan_.bases + plan_.terms);
  Random random(plan_.seed);
  for (std::string& scalar : scalars_) scalar = random.Scalar(order_);
  const auto generator = [](int) { return client::Generator(); };
  ASSIGN_OR_RETURN(g1_, Multiples(client, v1::GROUP_G1, generator));
  if (plan_.has_grid()) {
    ASSIGN_OR_RETURN(g2_, Multiples(client, v1::GROUP_G2, generator));
  } else if (plan_.has(Workload::kSignature)) {
    const auto message = [this](int base) { return Message(base); };
    ASSIGN_OR_RETURN(g2_, Multiples(client, v1::GROUP_G2, message));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> Operands::Multiples(
    const client::Client& client, v1::Group group,
    absl::FunctionRef<v1::Point(int)> point_of) const {
  v1::BatchRequest batch;
  for (const std::string& scalar : scalars_) {
    v1::Point point = point_of(batch.operations_size());
    *batch.add_operations() = Multiple(suite_, group, std::move(point), scalar);
  }
  return Compute(client, std::move(batch));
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

v1::Point Operands::Message(int base) const {
  return client::HashedPoint(
      absl::StrCat(plan_.seed, "/", base % plan_.messages),
      "PAIRINGCTL-V01-LOAD");
}

// A false check has the signature of the next key.
v1::CheckRequest Operands::SignatureCheck(const Question& question) const {
  v1::Point key = client::Fixed(EncodedPoint(g1_[question.base]));
  const v1::CachePolicy cache = plan_.cache == Caching::kBypass
                                    ? v1::CACHE_POLICY_BYPASS
                                    : v1::CACHE_POLICY_UNSPECIFIED;
  const std::string& signature = g2_[question.base + (question.equal ? 0 : 1)];
  v1::CheckRequest check;
  check.set_suite(suite_);
  check.set_public_operands(plan_.public_operands);
  *check.add_left() = MakeFactor(
      client::Pairing(std::move(key), Message(question.base), cache));
  *check.add_right() = MakeFactor(
      client::Pairing(client::Generator(), EncodedPoint(signature), cache));
  return check;
}

v1::MultiplyRequest Operands::Sum(const Question& question) const {
  v1::MultiplyRequest request =
      client::MakeMultiplyRequest(suite_, v1::GROUP_G1, {});
  request.set_public_operands(plan_.public_operands);
  v1::Point& point = *request.add_terms()->mutable_point();
  point.set_fixed(plan_.cache != Caching::kBypass);
  v1::PointSum& sum = *point.mutable_sum();
  for (int i = 0; i < plan_.terms; ++i) {
    sum.mutable_points()->append(g1_[question.base + i]);
    sum.mutable_scalars()->append(Exponent(question, i));
  }
  return request;
}

v1::Operation Operands::OperationFor(const Question& question) const {
  if (question.kind == Workload::kSignature) {
    return MakeOperation(SignatureCheck(question));
  }
  if (question.kind == Workload::kMultiply) return MakeOperation(Sum(question));
  const int row = Row(question);
  const int column = Column(question);
  v1::Base base = Base(row, column, question.kind);
  if (question.kind == Workload::kCheck) {
    v1::CheckRequest check;
    check.set_suite(suite_);
    check.set_public_operands(plan_.public_operands);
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

absl::StatusOr<std::vector<std::string>> Operands::RecomputeSums(
    const client::Client& client, const std::vector<Sample>& samples) const {
  ASSIGN_OR_RETURN(const auto field, protocols::ScalarField::Create(order_));
  v1::BatchRequest multiples;
  for (const Sample& sample : samples) {
    protocols::Secret total(field.bytes());
    for (int i = 0; i < plan_.terms; ++i) {
      const protocols::Secret term = field.Multiply(
          Exponent(sample.question, i), scalars_[sample.question.base + i]);
      total = field.Add(total.view(), term.view());
    }
    *multiples.add_operations() =
        Multiple(suite_, v1::GROUP_G1, client::Generator(), total.view());
  }
  return Compute(client, std::move(multiples));
}

absl::StatusOr<std::vector<std::string>> Operands::Recompute(
    const client::Client& client, const std::vector<Sample>& samples) const {
  if (plan_.has(Workload::kMultiply)) return RecomputeSums(client, samples);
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
