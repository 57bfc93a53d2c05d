#include "client/protocols/remote_suite.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/client.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/status_macros.h"
#include "google/protobuf/arena.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

constexpr std::string_view kIdentity = "IDENTITY_NOT_ALLOWED";
constexpr std::string_view kNoResult = "the server's answer lacks a result";

v1::CachePolicy PolicyOf(const Pairing& pairing) {
  return pairing.g1.kind == Point::Kind::kSecret ||
                 pairing.g2.kind == Point::Kind::kSecret
             ? v1::CACHE_POLICY_BYPASS
             : pairing.cache;
}

// The server's refusal of `point`, or of the `part` of it such as
// ".sum.points[3]", under the point's own name.
absl::Status Blame(const Point& point, std::string_view part,
                   const absl::Status& status) {
  if (part == ".sum.include") return Renamed(status, "signers");
  bool is_sum = point.kind == Point::Kind::kRecurringSum;
  std::string name = point.name;
  if (absl::ConsumePrefix(&part, ".sum.points[")) {
    absl::StrAppend(&name, "[", part);
    is_sum = false;
  }
  if (client::ErrorReason(status) != kIdentity) return Renamed(status, name);
  // The server's message would suggest allowing the identity, which is unsafe
  // in these protocols.
  return Refusal(
      name, kIdentity,
      is_sum ? "gives the point at infinity" : "is the point at infinity");
}

// Writes operands into a request. Both must outlive it: it remembers where each
// went, to name it in an error and to wipe it.
class Writer {
 public:
  Writer() = default;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() {
    for (std::string* field : fields_) Wipe(*field);
  }

  void Write(std::string_view bytes, std::string* to) {
    to->assign(bytes);
    fields_.push_back(to);
  }

  void Write(const Point& point, std::string path, v1::Point* to) {
    if (point.kind == Point::Kind::kGenerator) {
      to->set_generator(true);
      return;
    }
    points_.emplace_back(std::move(path), &point);
    if (point.kind == Point::Kind::kHashed) {
      to->mutable_hash()->set_message(absl::StrCat(point.prefix, point.bytes));
      to->mutable_hash()->set_dst(point.dst);
      return;
    }
    to->set_encoding(point.encoding);
    if (point.kind == Point::Kind::kRecurringSum) {
      to->mutable_sum()->set_points(point.bytes);
      if (point.signers) to->mutable_sum()->set_include(*point.signers);
      to->set_fixed(true);
      return;
    }
    Write(point.bytes, to->mutable_encoded());
    to->set_fixed(point.kind == Point::Kind::kRecurring);
  }

  void Write(const Pairing& pairing, std::string_view path, v1::Base* to) {
    v1::PointPair& points = *to->mutable_pairing();
    Write(pairing.g1, absl::StrCat(path, ".pairing.g1"), points.mutable_g1());
    Write(pairing.g2, absl::StrCat(path, ".pairing.g2"), points.mutable_g2());
    to->set_cache(PolicyOf(pairing));
  }

  void Write(const std::vector<Factor>& factors, std::string_view side,
             google::protobuf::RepeatedPtrField<v1::Factor>* to) {
    for (const Factor& factor : factors) {
      const std::string path = absl::StrCat(side, "[", to->size(), "].base");
      v1::Factor& out = *to->Add();
      Write(factor.pairing, path, out.mutable_base());
      if (!factor.exponent.empty()) {
        Write(factor.exponent, out.mutable_exponent());
      }
    }
  }

  void Write(const Equation& equation, std::string_view suite,
             v1::CheckRequest* to) {
    to->set_suite(suite);
    to->set_public_operands(equation.public_operands);
    Write(equation.left, "left", to->mutable_left());
    Write(equation.right, "right", to->mutable_right());
  }

  void Write(const Sum& sum, std::string_view suite, v1::MultiplyRequest* to) {
    to->set_suite(suite);
    to->set_group(sum.group);
    to->set_encoding(sum.encoding);
    to->set_public_operands(sum.public_operands);
    if (sum.allow_identity) to->mutable_allow()->set_identity(true);
    for (const Term& term : sum.terms) {
      std::string path = absl::StrCat("terms[", to->terms_size(), "].point");
      v1::Term& out = *to->add_terms();
      Write(term.point, std::move(path), out.mutable_point());
      if (!term.scalar.empty()) Write(term.scalar, out.mutable_scalar());
    }
    sum_name_ = sum.name;
  }

  void Write(const Product& product, std::string_view suite,
             v1::ProductRequest* to) {
    to->set_suite(suite);
    to->set_encoding(product.encoding);
    to->set_public_operands(product.public_operands);
    Write(product.factors, "factors", to->mutable_factors());
  }

  // `status`, with the operand's name in place of its path.
  absl::Status Explain(const absl::Status& status) const {
    const std::string field = client::ErrorField(status);
    if (field == "terms" && client::ErrorReason(status) == kIdentity) {
      return Refusal(sum_name_, kIdentity, "gives the point at infinity");
    }
    for (const auto& [path, point] : points_) {
      if (field.starts_with(path)) {
        return Blame(*point, field.substr(path.size()), status);
      }
    }
    return status;
  }

 private:
  std::vector<std::string*> fields_;
  std::vector<std::pair<std::string, const Point*>> points_;
  std::string_view sum_name_;
};

// Sends `items` as a batch. `field` chooses their kind of operation, and `read`
// takes the answer from a result.
template <typename Answer, typename Item, typename Request, typename Read>
std::vector<absl::StatusOr<Answer>> SendEach(const client::Client& client,
                                             std::string_view suite,
                                             std::span<const Item> items,
                                             Request* (v1::Operation::*field)(),
                                             Read read) {
  if (items.empty()) return {};
  // An operation is up to a dozen small messages, which an arena makes cheaply.
  google::protobuf::Arena arena;
  auto& request = *google::protobuf::Arena::Create<v1::BatchRequest>(&arena);
  std::vector<Writer> writers(items.size());
  for (size_t i = 0; i < items.size(); ++i) {
    writers[i].Write(items[i], suite, (request.add_operations()->*field)());
  }
  absl::StatusOr<v1::BatchResponse> response = client.Batch(request);
  std::vector<absl::StatusOr<Answer>> outcomes;
  outcomes.reserve(items.size());
  for (size_t i = 0; i < items.size(); ++i) {
    if (!response.ok()) {
      outcomes.emplace_back(response.status());
    } else if (v1::Result& result = *response->mutable_results(i);
               result.has_error()) {
      outcomes.emplace_back(writers[i].Explain(client::ResultStatus(result)));
    } else {
      outcomes.emplace_back(read(result));
    }
  }
  return outcomes;
}

// An empty value would make a mask that anyone can compute, or a signature that
// anyone can forge.
absl::StatusOr<Secret> TakeAnswer(std::string& bytes) {
  if (bytes.empty()) return absl::InternalError(kNoResult);
  return Secret::Take(bytes);
}

}  // namespace

absl::StatusOr<RemoteSuite> RemoteSuite::Open(const client::Client& client,
                                              std::string_view name) {
  ASSIGN_OR_RETURN(const v1::ListSuitesResponse list, client.ListSuites());
  for (const v1::Suite& suite : list.suites()) {
    if (suite.name() != name) continue;
    ASSIGN_OR_RETURN(ScalarField scalars, ScalarField::Create(suite.order()));
    return RemoteSuite(client, suite, std::move(scalars));
  }
  // Any call with this suite gets the server's own error, which says whether
  // the suite is unknown or turned off.
  RETURN_IF_ERROR(client
                      .Pair(client::MakePairRequest(name, client::Generator(),
                                                    client::Generator()))
                      .status());
  return absl::UnavailableError("the replicas serve different suites");
}

absl::StatusOr<std::string> RemoteSuite::Join(
    std::string_view operand, v1::Group group,
    std::span<const std::string> points) const {
  if (points.empty()) return Refusal(operand, kMalformed, "there are none");
  const size_t size = PointBytes(group);
  std::string joined;
  joined.reserve(points.size() * size);
  for (size_t i = 0; i < points.size(); ++i) {
    if (points[i].size() == size) {
      joined += points[i];
      continue;
    }
    const std::string name = absl::StrCat(operand, "[", i, "]");
    // Most suites write the identity as one byte.
    if (points[i] == std::string(1, '\0')) {
      return Refusal(name, kIdentity, "is the point at infinity");
    }
    return Refusal(name, "WRONG_LENGTH",
                   absl::StrCat("has ", points[i].size(),
                                " bytes, but its encoding has ", size));
  }
  return joined;
}

absl::Status RemoteSuite::CheckSecretScalar(std::string_view operand,
                                            const Secret& scalar) const {
  if (scalar.size() != scalars_.bytes()) {
    return Refusal(operand, kMalformed,
                   absl::StrCat("has ", scalar.size(), " bytes, but one of ",
                                name_, " has ", scalars_.bytes()));
  }
  if (!scalars_.IsUnit(scalar.view())) {
    return Refusal(operand, kMalformed,
                   "is zero, or not below the group order");
  }
  return absl::OkStatus();
}

absl::StatusOr<Secret> RemoteSuite::Multiply(const Sum& sum) const {
  v1::MultiplyRequest request;
  Writer writer;
  writer.Write(sum, name_, &request);
  absl::StatusOr<v1::MultiplyResponse> response = client_.Multiply(request);
  if (!response.ok()) return writer.Explain(response.status());
  return TakeAnswer(*response->mutable_point());
}

absl::StatusOr<Secret> RemoteSuite::Pair(const Pairing& pairing,
                                         v1::Encoding encoding) const {
  v1::PairRequest request;
  request.set_suite(name_);
  request.set_encoding(encoding);
  request.set_cache(PolicyOf(pairing));
  Writer writer;
  writer.Write(pairing.g1, "g1", request.mutable_g1());
  writer.Write(pairing.g2, "g2", request.mutable_g2());
  absl::StatusOr<v1::PairResponse> response = client_.Pair(request);
  if (!response.ok()) return writer.Explain(response.status());
  return TakeAnswer(*response->mutable_value());
}

absl::StatusOr<bool> RemoteSuite::Holds(const Equation& equation) const {
  v1::CheckRequest request;
  Writer writer;
  writer.Write(equation, name_, &request);
  const absl::StatusOr<v1::CheckResponse> response = client_.Check(request);
  if (!response.ok()) return writer.Explain(response.status());
  return response->equal();
}

std::vector<absl::StatusOr<bool>> RemoteSuite::EachHolds(
    std::span<const Equation> equations) const {
  return SendEach<bool>(
      client_, name_, equations, &v1::Operation::mutable_check,
      [](const v1::Result& result) { return result.check().equal(); });
}

std::vector<absl::StatusOr<Secret>> RemoteSuite::MultiplyEach(
    std::span<const Sum> sums) const {
  return SendEach<Secret>(
      client_, name_, sums, &v1::Operation::mutable_multiply,
      [](v1::Result& result) {
        return TakeAnswer(*result.mutable_multiply()->mutable_point());
      });
}

std::vector<absl::StatusOr<Secret>> RemoteSuite::EvaluateEach(
    std::span<const Product> products) const {
  return SendEach<Secret>(
      client_, name_, products, &v1::Operation::mutable_product,
      [](v1::Result& result) {
        return TakeAnswer(*result.mutable_product()->mutable_value());
      });
}

absl::StatusOr<RemoteSuite::PowersAndSums> RemoteSuite::BlindAndMultiply(
    const Pairing& base, std::span<const std::string_view> exponents,
    v1::Encoding encoding, std::span<const Sum> sums) const {
  PowersAndSums all;
  if (exponents.empty()) return all;
  google::protobuf::Arena arena;
  auto& request = *google::protobuf::Arena::Create<v1::BatchRequest>(&arena);
  std::vector<Writer> writers(1 + sums.size());
  v1::BlindRequest& blind = *request.add_operations()->mutable_blind();
  blind.set_suite(name_);
  blind.set_encoding(encoding);
  writers[0].Write(base, "base", blind.mutable_base());
  for (const std::string_view exponent : exponents) {
    writers[0].Write(exponent, blind.add_exponents());
  }
  for (size_t i = 0; i < sums.size(); ++i) {
    writers[1 + i].Write(sums[i], name_,
                         request.add_operations()->mutable_multiply());
  }
  ASSIGN_OR_RETURN(v1::BatchResponse response, client_.Batch(request));
  if (std::cmp_not_equal(response.results_size(), writers.size())) {
    return absl::InternalError(kNoResult);
  }

  for (size_t i = 0; i < writers.size(); ++i) {
    v1::Result& result = *response.mutable_results(i);
    if (result.has_error()) {
      return writers[i].Explain(client::ResultStatus(result));
    }
    if (i > 0) {
      all.sums.push_back(result.multiply().point());
      continue;
    }
    for (std::string& value : *result.mutable_blind()->mutable_values()) {
      ASSIGN_OR_RETURN(all.powers.emplace_back(), TakeAnswer(value));
    }
  }
  if (all.powers.size() != exponents.size()) {
    return absl::InternalError(kNoResult);
  }
  return all;
}

}  // namespace pairingd::protocols
