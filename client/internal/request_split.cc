#include "client/internal/request_split.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/internal/limits.h"
#include "client/requests.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {
namespace {

// Partial results travel in these encodings, because every suite has them and
// they can hold the identity.
constexpr v1::Encoding kPartialValue = v1::ENCODING_T2;
constexpr v1::PointEncoding kPartialPoint = v1::POINT_ENCODING_UNCOMPRESSED;

// Protobuf writes two lengths before a part's contents. Each grows by at most
// four bytes as the part is filled.
constexpr Cost kFraming = {.request_bytes = 8, .answer_bytes = 8};

size_t Bytes(const std::string& exponent) { return exponent.size(); }
size_t Bytes(const google::protobuf::Message& message) {
  return message.ByteSizeLong();
}

void AddExponent(const std::string& exponent, v1::Operation& part) {
  part.mutable_blind()->add_exponents(exponent);
}
void AddFactor(const v1::Factor& factor, v1::Operation& part) {
  *part.mutable_product()->add_factors() = factor;
}
void AddTerm(const v1::Term& term, v1::Operation& part) {
  *part.mutable_multiply()->add_terms() = term;
}

v1::Operation WithoutLists(v1::Operation operation) {
  if (operation.has_blind()) operation.mutable_blind()->clear_exponents();
  if (operation.has_product()) operation.mutable_product()->clear_factors();
  if (operation.has_check()) operation.mutable_check()->clear_left();
  if (operation.has_check()) operation.mutable_check()->clear_right();
  if (operation.has_multiply()) operation.mutable_multiply()->clear_terms();
  return operation;
}

template <typename Request>
v1::Operation BlankProduct(const Request& whole) {
  v1::ProductRequest part = MakeProductRequest(whole.suite(), {});
  part.set_encoding(kPartialValue);
  *part.mutable_allow() = whole.allow();
  part.set_public_operands(whole.public_operands());
  return MakeOperation(std::move(part));
}

v1::Operation BlankSum(v1::MultiplyRequest whole) {
  whole.set_encoding(kPartialPoint);
  return MakeOperation(std::move(whole));
}

// Whether a part's terms are all valid and add up to the identity. The server
// reports that as an error. Setting `allow.identity` would avoid the error, but
// would also let each term be the identity, which the caller may not want.
bool SumsToIdentity(const v1::Result& result) {
  return result.error().reason() == "IDENTITY_NOT_ALLOWED" &&
         result.error().field() == "terms";
}

// Turns "factors[2].base" into "left[12].base", in the message too. An index
// deeper in a field, as in "base.pairing.g1.sum.points[2]", is not the part's.
void Relocate(std::string_view list, int offset, v1::Error& error) {
  const std::string field = error.field();
  const size_t open = field.find_first_of(".["), close = field.find(']');
  int index = 0;
  if (close == field.npos || field[open] != '[' ||
      !absl::SimpleAtoi(field.substr(open + 1, close - open - 1), &index)) {
    return;
  }
  error.set_field(absl::StrCat(list, "[", offset + index, field.substr(close)));
  std::string_view rest = error.message();
  if (absl::ConsumePrefix(&rest, field)) {
    error.set_message(absl::StrCat(error.field(), rest));
  }
}

v1::Result JoinPowers(std::span<v1::Result> parts) {
  v1::Result result;
  v1::BlindResponse& whole = *result.mutable_blind();
  whole.set_cache_hit(true);
  for (v1::Result& part : parts) {
    if (!part.blind().cache_hit()) whole.set_cache_hit(false);
    for (std::string& value : *part.mutable_blind()->mutable_values()) {
      whole.add_values(std::move(value));
    }
  }
  return result;
}

}  // namespace

template <typename Element, typename Add>
bool RequestSplit::Cut(
    const google::protobuf::RepeatedPtrField<Element>& elements,
    std::string_view list, const v1::Operation& blank, Add add,
    const Limits& limits) {
  const Cost empty = limits.CostOf(blank) + kFraming;
  const size_t answer_bytes =
      blank.has_blind()
          ? limits.ValueBytes(blank.blind().suite(), blank.blind().encoding())
          : 0;
  Cost filled;
  for (int i = 0; i < elements.size(); ++i) {
    const Cost cost = {1, FieldBytes(Bytes(elements[i])), answer_bytes};
    if (!limits.AdmitsBytes(empty + cost)) return false;
    if (i == 0 || !limits.Admits(filled + cost)) {
      parts_.push_back(blank);
      origins_.push_back({list, i});
      filled = empty;
    }
    add(elements[i], parts_.back());
    filled = filled + cost;
  }
  elements_ += elements.size();
  return true;
}

std::optional<RequestSplit> RequestSplit::Of(const v1::Operation& operation,
                                             const Limits& limits) {
  RequestSplit split;
  // Copying, unlike moving, drops the memory that the cleared lists still hold.
  split.whole_.CopyFrom(WithoutLists(operation));
  const v1::Operation& whole = split.whole_;
  bool fits = false;
  if (whole.has_blind()) {
    fits = split.Cut(operation.blind().exponents(), "exponents", whole,
                     AddExponent, limits);
  } else if (whole.has_product()) {
    fits = split.Cut(operation.product().factors(), "factors",
                     BlankProduct(whole.product()), AddFactor, limits);
  } else if (whole.has_check()) {
    const v1::Operation blank = BlankProduct(whole.check());
    fits =
        split.Cut(operation.check().left(), "left", blank, AddFactor, limits) &&
        split.Cut(operation.check().right(), "right", blank, AddFactor, limits);
  } else if (whole.has_multiply()) {
    fits = split.Cut(operation.multiply().terms(), "terms",
                     BlankSum(whole.multiply()), AddTerm, limits);
  }
  if (!fits || split.size() < 2) return std::nullopt;
  return split;
}

std::variant<v1::Result, v1::Operation> RequestSplit::Join(
    std::span<v1::Result> results) const {
  for (size_t i = 0; i < size(); ++i) {
    if (!results[i].has_error() || SumsToIdentity(results[i])) continue;
    Relocate(origins_[i].list, origins_[i].offset, *results[i].mutable_error());
    return std::move(results[i]);
  }
  if (whole_.has_blind()) return JoinPowers(results);
  if (std::ranges::all_of(results, SumsToIdentity)) {
    return std::move(results.front());
  }

  v1::Operation join = whole_;
  for (size_t i = 0; i < size(); ++i) {
    if (join.has_multiply()) {
      if (SumsToIdentity(results[i])) continue;
      AddTerm(
          MakeTerm(EncodedPoint(results[i].multiply().point(), kPartialPoint)),
          join);
      continue;
    }
    const v1::Factor factor = MakeFactor(EncodedValue(
        results[i].product().value(), kPartialValue, v1::CACHE_POLICY_BYPASS));
    if (join.has_product()) {
      AddFactor(factor, join);
    } else if (origins_[i].list == "left") {
      *join.mutable_check()->add_left() = factor;
    } else {
      *join.mutable_check()->add_right() = factor;
    }
  }
  // A partial product may be 1. Allowing that is safe, since the caller's own
  // factors have already been validated.
  if (join.has_product()) {
    join.mutable_product()->mutable_allow()->set_identity(true);
  }
  if (join.has_check()) {
    join.mutable_check()->mutable_allow()->set_identity(true);
  }
  return join;
}

}  // namespace pairingd::client::internal
