#include "server/engine/validate.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/base/encoding.h"
#include "core/group/scalar.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "google/protobuf/unknown_field_set.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/catalog.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"
#include "server/engine/point_sum.h"

namespace pairingd::server {
namespace {

using google::protobuf::RepeatedPtrField;

constexpr Path kRoot;

// Each method returns false once it has recorded an error.
class Validator {
 public:
  Validator(const Catalog& catalog, bool anonymous,
            std::pmr::memory_resource& arena, Plan& plan)
      : catalog_(catalog), anonymous_(anonymous), arena_(&arena), plan_(plan) {}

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
                       plan_.terms.emplace_back().operand) &&
           ReadOutput(request.encoding(), kValueEncodings);
  }

  bool Read(const v1::BlindRequest& request) {
    // Anonymous callers share their entries, so by default their bases are not
    // cached: a hit would let one of them confirm a guess at another's base.
    const v1::CachePolicy policy =
        anonymous_ ? v1::CACHE_POLICY_UNSPECIFIED : v1::CACHE_POLICY_USE;
    if (!ReadCommon(request) ||
        !ReadBase(request.base(), policy, Enter(kRoot, "base"),
                  plan_.terms.emplace_back().operand) ||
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
    return ReadOutput(request.encoding(), kValueEncodings);
  }

  bool Read(const v1::ProductRequest& request) {
    plan_.terms.reserve(request.factors_size());
    return ReadCommon(request) && NotEmpty(request.factors(), "factors") &&
           ReadFactors(request.factors(), "factors", /*invert=*/false) &&
           ReadOutput(request.encoding(), kValueEncodings);
  }

  bool Read(const v1::CheckRequest& request) {
    plan_.terms.reserve(request.left_size() + request.right_size());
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
      const Path& path = Enter(kRoot, "terms", i);
      Term& term = plan_.terms[i];
      term.negate = in.negate();
      if (!Known(in, path) ||
          !ReadPoint(in.point(), *plan_.steps, /*may_cache=*/true,
                     Enter(path, "point"), term.operand) ||
          (in.has_scalar() && !ReadScalar(in.scalar(), path.Child("scalar"),
                                          term.scalar.emplace()))) {
        return false;
      }
    }
    return ReadOutput(request.encoding(), kPointEncodings);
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
    if constexpr (requires { request.public_operands(); }) {
      plan_.public_operands = request.public_operands();
    }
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
      const Path& path = Enter(kRoot, name, i);
      Term& term = plan_.terms.emplace_back();
      term.negate = in.invert() != invert;
      if (!Known(in, path) ||
          !ReadBase(in.base(), v1::CACHE_POLICY_UNSPECIFIED,
                    Enter(path, "base"), term.operand) ||
          (in.has_exponent() &&
           !ReadScalar(in.exponent(), path.Child("exponent"),
                       term.scalar.emplace()))) {
        return false;
      }
    }
    return true;
  }

  bool ReadBase(const v1::Base& base, v1::CachePolicy default_policy,
                const Path& path, const Operand*& out) {
    if (!Known(base, path) || !KnownCachePolicy(base, path)) return false;
    const v1::CachePolicy policy = base.cache() == v1::CACHE_POLICY_UNSPECIFIED
                                       ? default_policy
                                       : base.cache();
    const Path encoding_path = path.Child("value_encoding");
    if (!v1::Encoding_IsValid(base.value_encoding())) {
      return UnknownNumber(base.value_encoding(), encoding_path);
    }
    if (base.has_pairing()) {
      const Path& pairing_path = Enter(path, "pairing");
      return Known(base.pairing(), pairing_path) &&
             ReadPairing(base.pairing(), policy, pairing_path, out);
    }
    if (!base.has_value()) return Missing(path, "needs a pairing or a value");
    const Operand::Properties properties = {
        .steps = plan_.suite->gt,
        .path = Enter(path, "value"),
        .kept = WhereToKeep(policy == v1::CACHE_POLICY_USE)};
    core::EncodingSize form = {};
    const bool known =
        base.value_encoding() == v1::ENCODING_UNSPECIFIED
            ? TellByLength(base.value(), properties.path, form)
            : ReadEncoding(base.value_encoding(), kValueEncodings,
                           properties.steps, encoding_path, form);
    out = New<EncodedOperand>(properties, base.value(), form);
    return known;
  }

  // Finds the encoding of a target-group element from its length.
  bool TellByLength(std::string_view value, const Path& path,
                    core::EncodingSize& out) {
    using enum core::Encoding;
    std::string lengths;
    for (const core::Encoding encoding : {kT6, kT2, kFull}) {
      const core::EncodingSize* form = plan_.suite->gt.FindForm(encoding);
      if (form == nullptr) continue;
      out = *form;
      if (form->bytes == value.size()) return true;
      absl::StrAppend(&lengths, lengths.empty() ? "" : " or ", form->bytes);
    }
    return WrongLength(path, value, lengths);
  }

  template <typename Message>
  bool ReadPairing(const Message& points, v1::CachePolicy policy,
                   const Path& path, const Operand*& out) {
    const ServedSuite& suite = *plan_.suite;
    const bool may_cache = policy != v1::CACHE_POLICY_BYPASS;
    const Operand* g1 = nullptr;
    const Operand* g2 = nullptr;
    if (!ReadPoint(points.g1(), suite.g1, may_cache, Enter(path, "g1"), g1) ||
        !ReadPoint(points.g2(), suite.g2(), may_cache, Enter(path, "g2"), g2)) {
      return false;
    }
    const bool cached =
        policy == v1::CACHE_POLICY_USE || (g1->cached() && g2->cached());
    const Operand::Properties properties = {
        suite.gt, path, cached ? Kept::kInCache : Kept::kNowhere};
    out = New<PairingOperand>(properties, suite, *g1, *g2);
    return true;
  }

  bool ReadPoint(const v1::Point& point, const GroupSteps& steps,
                 bool may_cache, const Path& path, const Operand*& out) {
    if (!Known(point, path)) return false;
    const Path encoding_path = path.Child("encoding");
    if (!v1::PointEncoding_IsValid(point.encoding())) {
      return UnknownNumber(point.encoding(), encoding_path);
    }
    const Operand::Properties properties = {
        .steps = steps,
        .path = path,
        .kept =
            WhereToKeep(may_cache && (point.fixed() || point.has_generator()))};
    switch (point.source_case()) {
      case v1::Point::kEncoded: {
        core::EncodingSize form = {};
        const bool known = ReadEncoding(point.encoding(), kPointEncodings,
                                        steps, encoding_path, form);
        out = New<EncodedOperand>(properties, point.encoded(), form);
        return known;
      }
      case v1::Point::kHash:
        return ReadHash(point.hash(), properties, out);
      case v1::Point::kGenerator:
        out = New<GeneratorOperand>(properties);
        return point.generator() ||
               Missing(path.Child("generator"), "must be true");
      case v1::Point::kSum: {
        core::EncodingSize form = {};
        return ReadEncoding(point.encoding(), kPointEncodings, steps,
                            encoding_path, form) &&
               ReadSum(point.sum(), form, properties, out);
      }
      case v1::Point::SOURCE_NOT_SET:
        return Missing(path, "needs one of encoded, hash, generator and sum");
    }
  }

  bool ReadHash(const v1::HashInput& hash, const Operand::Properties& point,
                const Operand*& out) {
    const Path path = point.path.Child("hash");
    if (!Known(hash, path)) return false;
    if (hash.dst().empty()) {
      return Missing(path.Child("dst"), "must not be empty");
    }
    for (const auto& [name, function] : kHashFunctions) {
      if (name != hash.function()) continue;
      out = New<HashOperand>(point, hash.message(), hash.dst(), function);
      return std::ranges::count(point.steps.points->hash_functions(),
                                function) > 0 ||
             Fail(Reason::kUnsupportedHash, path.Child("function"),
                  absl::StrCat("is not a hash function of ",
                               plan_.suite->info->name));
    }
    return UnknownNumber(hash.function(), path.Child("function"));
  }

  // `point` says where the list is kept. The sum itself never is.
  bool ReadSum(const v1::PointSum& sum, core::EncodingSize form,
               const Operand::Properties& point, const Operand*& out) {
    const Path& path = Enter(point.path, "sum");
    const Path& list_path = Enter(path, "points");
    if (!Known(sum, path)) return false;
    if (sum.points().empty()) return Missing(list_path, "needs at least one");
    if (sum.points().size() % form.bytes != 0) {
      return WrongLength(list_path, sum.points(),
                         absl::StrCat("a multiple of ", form.bytes));
    }
    const ListOperand& list = *New<ListOperand>(
        Operand::Properties{point.steps, list_path, point.kept}, sum.points(),
        form);
    plan_.open_members += list.open_members();
    out = New<SumOperand>(
        Operand::Properties{point.steps, point.path, Kept::kNowhere},
        plan_.suite->math->order(), list,
        SumOperand::Coefficients{sum.scalars(), sum.include(),
                                 plan_.public_operands, allow_unreduced_});
    return (!sum.has_scalars() ||
            ReadScalars(sum.scalars(), list.size(), path)) &&
           (!sum.has_include() ||
            ReadInclude(sum.include(), list.size(), path.Child("include")));
  }

  bool ReadScalars(std::string_view scalars, size_t count, const Path& sum) {
    const size_t bytes = plan_.suite->math->order().bytes();
    if (scalars.size() != count * bytes) {
      return WrongLength(
          sum.Child("scalars"), scalars,
          absl::StrCat(bytes, " for each of ", count, " points"));
    }
    core::Scalar scalar;
    for (size_t i = 0; i < count; ++i) {
      if (!ReadScalar(scalars.substr(i * bytes, bytes), sum.Child("scalars", i),
                      scalar)) {
        return false;
      }
    }
    return true;
  }

  bool ReadInclude(std::string_view bits, size_t count, const Path& path) {
    const size_t bytes = (count + 7) / 8;
    if (bits.size() != bytes) {
      return WrongLength(path, bits,
                         absl::StrCat(bytes, " for ", count, " points"));
    }
    return static_cast<uint8_t>(bits.back()) >> (count - 8 * (bytes - 1)) ==
               0 ||
           Fail(Reason::kWrongLength, path,
                "has a bit set past the last point");
  }

  // Only public operands are compared with one another.
  Kept WhereToKeep(bool cached) const {
    if (cached) return Kept::kInCache;
    return plan_.public_operands ? Kept::kInRequest : Kept::kNowhere;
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
        return WrongLength(path, bytes,
                           absl::StrCat("1 to ", 2 * order.bytes()));
    }
  }

  template <typename Enum, typename Names>
  bool ReadOutput(Enum name, const Names& names) {
    return ReadEncoding(name, names, *plan_.steps, kRoot.Child("encoding"),
                        plan_.output);
  }

  template <typename Enum, typename Names>
  bool ReadEncoding(Enum name, const Names& names, const GroupSteps& steps,
                    const Path& path, core::EncodingSize& out) {
    if (name == Enum()) {
      out = steps.group->encodings().front();
      return true;
    }
    for (const auto& [known_name, encoding] : names) {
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

  bool WrongLength(const Path& path, std::string_view bytes,
                   std::string_view expected) {
    return Fail(Reason::kWrongLength, path,
                absl::StrCat("has ", bytes.size(), " bytes, not ", expected));
  }

  bool Missing(const Path& path, std::string_view detail) {
    return Fail(Reason::kMissingField, path, detail);
  }

  bool Fail(Reason reason, const Path& path, std::string_view detail) {
    error_ = {reason, path.ToString(), std::string(detail)};
    return false;
  }

  template <typename T, typename... Args>
  const T* New(const Args&... args) {
    static_assert(std::is_trivially_destructible_v<T>);
    return arena_.new_object<T>(args...);
  }

  // Like Path::Child, but the result lasts as long as the plan. An operand's
  // path and its ancestors must all come from here.
  const Path& Enter(const Path& parent, std::string_view name, int index = -1) {
    return *New<Path>(parent.Child(name, index));
  }

  const Catalog& catalog_;
  const bool anonymous_;
  std::pmr::polymorphic_allocator<> arena_;
  Plan& plan_;
  bool allow_unreduced_ = false;
  std::optional<Error> error_;
};

}  // namespace

std::optional<Error> Validate(const v1::Operation& operation,
                              const Catalog& catalog, bool anonymous,
                              std::pmr::memory_resource& arena, Plan& plan) {
  return Validator(catalog, anonymous, arena, plan).Run(operation);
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
