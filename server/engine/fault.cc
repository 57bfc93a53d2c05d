#include "server/engine/fault.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/common/encoding.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"

namespace pairingd::server {
namespace {

std::string FieldOf(const Plan& plan, const Fault& fault) {
  if (fault.term == nullptr) return "terms";
  const size_t index = fault.term - plan.terms.data();
  const std::string_view point = fault.source == &fault.term->g1 ? "g1" : "g2";
  std::string base = fault.source == &fault.term->base
                         ? "base.value"
                         : absl::StrCat("base.pairing.", point);
  switch (plan.call) {
    case v1::Operation::kPair:
      return std::string(point);
    case v1::Operation::kProduct:
      return absl::StrCat("factors[", index, "].", base);
    case v1::Operation::kCheck:
      return index < plan.left_terms
                 ? absl::StrCat("left[", index, "].", base)
                 : absl::StrCat("right[", index - plan.left_terms, "].", base);
    case v1::Operation::kMultiply:
      return absl::StrCat("terms[", index, "].point");
    default:
      return base;
  }
}

Error ExplainVerdict(const Source& source, core::Verdict verdict,
                     const std::string& field) {
  const bool point = source.steps->points != nullptr;
  switch (verdict) {
    case core::Verdict::kWrongLength:
      return {Reason::kWrongLength, field,
              absl::StrCat("has ", source.bytes.size(),
                           " bytes, but its encoding has ", source.form.bytes)};
    case core::Verdict::kNotOnCurve:
      return {Reason::kPointNotOnCurve, field, "is not on the curve"};
    case core::Verdict::kNotInSubgroup:
      return {point ? Reason::kPointNotInSubgroup : Reason::kValueNotInSubgroup,
              field, "is not in the subgroup of prime order"};
    default:
      return {point ? Reason::kPointMalformed : Reason::kValueMalformed, field,
              "is not a canonical string of its encoding"};
  }
}

}  // namespace

Error Explain(const Plan& plan, const Fault& fault) {
  switch (fault.kind) {
    case Fault::Kind::kInvalid:
      return ExplainVerdict(*fault.source, fault.verdict, FieldOf(plan, fault));
    case Fault::Kind::kIdentity:
      return {Reason::kIdentityNotAllowed, FieldOf(plan, fault),
              absl::StrCat(fault.term == nullptr ? "sum to" : "is",
                           " the identity; set allow.identity to accept it")};
    default:
      return Cancelled();
  }
}

}  // namespace pairingd::server
