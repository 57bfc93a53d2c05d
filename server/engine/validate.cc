#include "server/engine/validate.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/common/encoding.h"
#include "core/group/scalar.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "google/protobuf/unknown_field_set.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/catalog.h"
#include "server/engine/encodings.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"

namespace pairingd::server {
namespace {

using google::protobuf::RepeatedPtrField;

// The way to a field, spelt out only if there is an error.
struct Path {
  Path Child(std::string_view child, int child_index = -1) const {
    return {this, child, child_index};
  }

  std::string ToString() const {
    if (parent == nullptr) return "";
    std::string text = parent->ToString();
    absl::StrAppend(&text, text.empty() ? "" : ".", name);
    if (index >= 0) absl::StrAppend(&text, "[", index, "]");
    return text;
  }

  const Path* parent = nullptr;
  std::string_view name;
  int index = -1;
};

constexpr Path kRoot;

// Each method returns false once it has recorded an error.
class Validator {
 public:
  Validator(const Catalog& catalog, bool anonymous, Plan& plan)
      : catalog_(catalog), anonymous_(anonymous), plan_(plan) {}

  std::optional<Error> Run(const v1::Operation& operation) && {
    Read(operation);
    return std::move(error_);
  }

 private:
  bool Read(const v1::Operation& operation) {
    if (!Known(operation, kRoot)) return false;
    plan_.call = operation.request_case();
    switch (plan_.call) {
      case v1::Operation::kPair:
        return Read(operation.pair());
      case v1::Operation::kBlind:
        return Read(operation.blind());
      case v1::Operation::kProduct:
        return Read(operation.product());
      case v1::Operation::kCheck:
        return Read(operation.check());
      case v1::Operation::kMultiply:
        return Read(operation.multiply());
      case v1::Operation::REQUEST_NOT_SET:
        return Missing(kRoot.Child("request"),
                       "needs one of pair, blind, product, check and multiply");
    }
  }

  bool Read(const v1::PairRequest& request) {
    return ReadCommon(request) && KnownCachePolicy(request, kRoot) &&
           ReadPairing(request, request.cache(), kRoot,
                       plan_.terms.emplace_back()) &&
           ReadOutput(request.encoding());
  }

  bool Read(const v1::BlindRequest& request) {
    // A hit would let any other anonymous caller confirm a guess at the base.
    const v1::CachePolicy policy =
        anonymous_ ? v1::CACHE_POLICY_UNSPECIFIED : v1::CACHE_POLICY_USE;
    if (!ReadCommon(request) ||
        !ReadBase(request.base(), policy, kRoot.Child("base"),
                  plan_.terms.emplace_back()) ||
        !NotEmpty(request.exponents(), "exponents")) {
      return false;
    }
    plan_.exponents.resize(request.exponents_size());
    for (int i = 0; i < request.exponents_size(); ++i) {
      if (!ReadScalar(request.exponents(i), kRoot.Child("exponents", i),
                      plan_.exponents[i])) {
        return false;
      }
    }
    return ReadOutput(request.encoding());
  }

  bool Read(const v1::ProductRequest& request) {
    plan_.terms.reserve(request.factors_size());
    return ReadCommon(request) && NotEmpty(request.factors(), "factors") &&
           ReadFactors(request.factors(), "factors", /*invert=*/false) &&
           ReadOutput(request.encoding());
  }

  bool Read(const v1::CheckRequest& request) {
    plan_.terms.reserve(request.left_size() + request.right_size());
    plan_.left_terms = request.left_size();
    return ReadCommon(request) && NotEmpty(request.left(), "left") &&
           ReadFactors(request.left(), "left", /*invert=*/false) &&
           ReadFactors(request.right(), "right", /*invert=*/true);
  }

  bool Read(const v1::MultiplyRequest& request) {
    if (!ReadCommon(request) || !ReadGroup(request.group()) ||
        !NotEmpty(request.terms(), "terms")) {
      return false;
    }
    plan_.terms.resize(request.terms_size());
    for (int i = 0; i < request.terms_size(); ++i) {
      const v1::Term& in = request.terms(i);
      const Path path = kRoot.Child("terms", i);
      Term& term = plan_.terms[i];
      term.negate = in.negate();
      if (!Known(in, path) ||
          !ReadPoint(in.point(), *plan_.steps, path.Child("point"),
                     term.base) ||
          (in.has_scalar() && !ReadScalar(in.scalar(), path.Child("scalar"),
                                          term.scalar.emplace()))) {
        return false;
      }
    }
    return ReadOutput(request.encoding());
  }

  template <typename Request>
  bool ReadCommon(const Request& request) {
    plan_.suite = catalog_.Find(request.suite());
    if (!Known(request, kRoot)) return false;
    if (plan_.suite == nullptr) {
      error_ = catalog_.Refusal(request.suite());
      return false;
    }
    plan_.steps = &plan_.suite->gt;
    plan_.allow_identity = request.allow().identity();
    allow_unreduced_ = request.allow().unreduced_scalars();
    return Known(request.allow(), kRoot.Child("allow"));
  }

  bool ReadGroup(v1::Group group) {
    const Path path = kRoot.Child("group");
    if (!v1::Group_IsValid(group)) return UnknownNumber(group, path);
    if (group == v1::GROUP_UNSPECIFIED && !plan_.suite->math->symmetric()) {
      return Missing(path, "is required on an asymmetric suite");
    }
    plan_.steps = group == v1::GROUP_G2 ? &plan_.suite->g2() : &plan_.suite->g1;
    return true;
  }

  bool ReadFactors(const RepeatedPtrField<v1::Factor>& factors,
                   std::string_view name, bool invert) {
    for (int i = 0; i < factors.size(); ++i) {
      const v1::Factor& in = factors[i];
      const Path path = kRoot.Child(name, i);
      Term& term = plan_.terms.emplace_back();
      term.negate = in.invert() != invert;
      if (!Known(in, path) ||
          !ReadBase(in.base(), v1::CACHE_POLICY_UNSPECIFIED, path.Child("base"),
                    term) ||
          (in.has_exponent() &&
           !ReadScalar(in.exponent(), path.Child("exponent"),
                       term.scalar.emplace()))) {
        return false;
      }
    }
    return true;
  }

  bool ReadBase(const v1::Base& base, v1::CachePolicy default_policy,
                const Path& path, Term& term) {
    if (!Known(base, path) || !KnownCachePolicy(base, path)) return false;
    const v1::CachePolicy policy = base.cache() == v1::CACHE_POLICY_UNSPECIFIED
                                       ? default_policy
                                       : base.cache();
    const Path encoding_path = path.Child("value_encoding");
    if (!v1::Encoding_IsValid(base.value_encoding())) {
      return UnknownNumber(base.value_encoding(), encoding_path);
    }
    if (base.has_pairing()) {
      const Path pairing_path = path.Child("pairing");
      return Known(base.pairing(), pairing_path) &&
             ReadPairing(base.pairing(), policy, pairing_path, term);
    }
    if (!base.has_value()) return Missing(path, "needs a pairing or a value");
    term.base = {.kind = Source::Kind::kEncoded,
                 .steps = &plan_.suite->gt,
                 .cached = policy == v1::CACHE_POLICY_USE,
                 .bytes = base.value()};
    if (base.value_encoding() == v1::ENCODING_UNSPECIFIED) {
      return TellByLength(path.Child("value"), term.base);
    }
    return ReadEncoding(base.value_encoding(), plan_.suite->gt, encoding_path,
                        term.base.form);
  }

  bool TellByLength(const Path& path, Source& value) {
    using enum core::Encoding;
    std::string lengths;
    for (const core::Encoding encoding : {kT6, kT2, kFull}) {
      const core::EncodingSize* form = value.steps->FindForm(encoding);
      if (form == nullptr) continue;
      value.form = *form;
      if (form->bytes == value.bytes.size()) return true;
      absl::StrAppend(&lengths, lengths.empty() ? "" : " or ", form->bytes);
    }
    return Fail(
        Reason::kWrongLength, path,
        absl::StrCat("has ", value.bytes.size(), " bytes, not ", lengths));
  }

  template <typename Message>
  bool ReadPairing(const Message& points, v1::CachePolicy policy,
                   const Path& path, Term& term) {
    const ServedSuite& suite = *plan_.suite;
    if (!ReadPoint(points.g1(), suite.g1, path.Child("g1"), term.g1) ||
        !ReadPoint(points.g2(), suite.g2(), path.Child("g2"), term.g2)) {
      return false;
    }
    if (policy == v1::CACHE_POLICY_BYPASS) {
      term.g1.cached = term.g2.cached = false;
    }
    term.base = {.kind = Source::Kind::kPairing,
                 .steps = &suite.gt,
                 .cached = policy == v1::CACHE_POLICY_USE ||
                           (term.g1.cached && term.g2.cached)};
    return true;
  }

  bool ReadPoint(const v1::Point& point, const GroupSteps& steps,
                 const Path& path, Source& source) {
    if (!Known(point, path)) return false;
    const Path encoding_path = path.Child("encoding");
    if (!v1::PointEncoding_IsValid(point.encoding())) {
      return UnknownNumber(point.encoding(), encoding_path);
    }
    source.steps = &steps;
    source.cached = point.fixed();
    switch (point.source_case()) {
      case v1::Point::kEncoded:
        source.kind = Source::Kind::kEncoded;
        source.bytes = point.encoded();
        return ReadEncoding(point.encoding(), steps, encoding_path,
                            source.form);
      case v1::Point::kHash: {
        source.kind = Source::Kind::kHash;
        source.bytes = point.hash().message();
        source.dst = point.hash().dst();
        const Path hash_path = path.Child("hash");
        return Known(point.hash(), hash_path) &&
               (!source.dst.empty() ||
                Missing(hash_path.Child("dst"), "must not be empty"));
      }
      case v1::Point::kGenerator:
        source.kind = Source::Kind::kGenerator;
        source.cached = true;
        return point.generator() ||
               Missing(path.Child("generator"), "must be true");
      case v1::Point::SOURCE_NOT_SET:
        return Missing(path, "needs one of encoded, hash and generator");
    }
  }

  bool ReadScalar(std::string_view bytes, const Path& path,
                  core::Scalar& scalar) {
    const core::Order& order = plan_.suite->math->order();
    switch (order.Parse(bytes, allow_unreduced_, &scalar)) {
      case core::Verdict::kOk:
        return true;
      case core::Verdict::kNotReduced:
        return Fail(Reason::kScalarNotReduced, path,
                    "is not below the group order; set allow.unreduced_scalars "
                    "to accept it");
      default:
        return Fail(Reason::kWrongLength, path,
                    absl::StrCat("has ", bytes.size(), " bytes, not 1 to ",
                                 2 * order.bytes()));
    }
  }

  template <typename Enum>
  bool ReadOutput(Enum name) {
    return ReadEncoding(name, *plan_.steps, kRoot.Child("encoding"),
                        plan_.output);
  }

  template <typename Enum>
  bool ReadEncoding(Enum name, const GroupSteps& steps, const Path& path,
                    core::EncodingSize& out) {
    if (name == Enum()) {
      out = steps.group->encodings().front();
      return true;
    }
    for (const auto& [known_name, encoding] : EncodingsOf(name)) {
      if (known_name != name) continue;
      if (const core::EncodingSize* form = steps.FindForm(encoding)) {
        out = *form;
        return true;
      }
      return Fail(
          Reason::kUnsupportedEncoding, path,
          absl::StrCat("is not an encoding of ", plan_.suite->info->name));
    }
    return UnknownNumber(name, path);
  }

  template <typename Message>
  bool Known(const Message& message, const Path& path) {
    if (message.unknown_fields().empty()) return true;
    error_ = RefuseUnknown(message.unknown_fields());
    if (error_) error_->field = path.ToString();
    return false;
  }

  template <typename Message>
  bool KnownCachePolicy(const Message& message, const Path& path) {
    return v1::CachePolicy_IsValid(message.cache()) ||
           UnknownNumber(message.cache(), path.Child("cache"));
  }

  template <typename List>
  bool NotEmpty(const List& list, std::string_view name) {
    return !list.empty() || Missing(kRoot.Child(name), "needs at least one");
  }

  bool UnknownNumber(int number, const Path& path) {
    return Fail(Reason::kUnknownEnumValue, path,
                absl::StrCat("this server knows no value numbered ", number));
  }

  bool Missing(const Path& path, std::string_view detail) {
    return Fail(Reason::kMissingField, path, detail);
  }

  bool Fail(Reason reason, const Path& path, std::string_view detail) {
    error_ = {reason, path.ToString(), std::string(detail)};
    return false;
  }

  const Catalog& catalog_;
  const bool anonymous_;
  Plan& plan_;
  bool allow_unreduced_ = false;
  std::optional<Error> error_;
};

}  // namespace

std::optional<Error> Validate(const v1::Operation& operation,
                              const Catalog& catalog, bool anonymous,
                              Plan& plan) {
  return Validator(catalog, anonymous, plan).Run(operation);
}

std::optional<Error> RefuseUnknown(
    const google::protobuf::UnknownFieldSet& fields) {
  if (fields.empty()) return std::nullopt;
  return Error{.reason = Reason::kUnknownField,
               .detail = absl::StrCat(
                   "field number ", fields.field(0).number(),
                   " is unknown to this server, or has the wrong type")};
}

}  // namespace pairingd::server
