// With t the master scalar, T = tP the public key and k a wrap's exponent:
//
//                    Boneh-Franklin    Sakai-Kasahara
//   identity         a point Q         a scalar h
//   private key d    tQ                P / (h + t)
//   U                kP                k(hP + T)
//   e(U, d)          e(T, Q)^k         e(P, P)^k

#include "client/protocols/ibe.h"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/protocols/ibe_dialect.h"
#include "client/protocols/ibe_keys.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

absl::Status CheckSize(std::string_view operand, size_t size, size_t expected) {
  if (size == expected) return absl::OkStatus();
  return Refusal(operand, kMalformed,
                 absl::StrCat("has ", size, " bytes, not ", expected));
}

// `operand` holds `key`.
absl::Status CheckKey(const RemoteSuite& suite, std::string_view operand,
                      const IbePublicKey& key) {
  if (key.suite != suite.name()) {
    return Refusal(operand, kMismatch,
                   absl::StrCat("is for ", key.suite, ", not ", suite.name()));
  }
  if (key.group != v1::GROUP_G1 && key.group != v1::GROUP_G2) {
    return Refusal(operand, kMalformed, "names neither G1 nor G2");
  }
  return absl::OkStatus();
}

// The arithmetic of one identity under one public key: the table above. It
// keeps views of its arguments.
class Recipient {
 public:
  // Errors blame `operand` for `key`.
  static absl::StatusOr<Recipient> Create(const RemoteSuite& suite,
                                          std::string_view operand,
                                          const IbePublicKey& key,
                                          std::string_view identity) {
    RETURN_IF_ERROR(CheckKey(suite, operand, key));
    if (identity.empty()) return Refusal("identity", kMalformed, "is empty");
    Recipient recipient(suite, operand, key, identity);
    if (!recipient.hashes_to_a_point()) {
      ASSIGN_OR_RETURN(recipient.h_,
                       recipient.dialect().IdentityScalar(identity));
    }
    return recipient;
  }

  const IbeDialect& dialect() const { return *dialect_; }

  absl::StatusOr<Secret> PrivateKey(const Secret& t) const {
    const v1::Group group = OtherGroup(key_.group);
    if (hashes_to_a_point()) {
      return suite_.Multiply(SumOf(group, {{Q(), t.view()}}));
    }
    const Secret inverse = suite_.scalars().Invert(
        suite_.scalars().Add(h_.view(), t.view()).view());
    return suite_.Multiply(SumOf(group, {{Point(), inverse.view()}}));
  }

  // Whether e(U, d) is as it should be for k = 1.
  absl::StatusOr<bool> Owns(const Secret& d) const {
    std::vector<Factor> left = {
        {Pairing(key_.group, Point(), D(d)), h_.view()}};
    if (!hashes_to_a_point()) left.push_back({Pairing(key_.group, T(), D(d))});
    return suite_.Holds({.left = std::move(left), .right = {{Base()}}});
  }

  // e(U, d) and U, as the sender computes them.
  absl::StatusOr<RemoteSuite::PowerAndSum> Send(const Secret& k,
                                                v1::CachePolicy cache) const {
    Pairing base = Base();
    base.cache = cache;
    const Secret kh = TimesH(k);
    return suite_.BlindAndMultiply({std::move(base), k.view()},
                                   dialect_->value_encoding(), U(k, kh));
  }

  // e(U, d).
  absl::StatusOr<Secret> Receive(std::string_view u, const Secret& d) const {
    const Point point = {Point::Kind::kOneOff, "wrapped", u,
                         dialect_->point_encoding()};
    return suite_.Pair(Pairing(key_.group, point, D(d)),
                       dialect_->value_encoding());
  }

  absl::StatusOr<bool> WasSent(std::string_view u, const Secret& k) const {
    const Secret kh = TimesH(k);
    ASSIGN_OR_RETURN(const Secret expected, suite_.Multiply(U(k, kh)));
    return SameBytes(u, expected.view());
  }

 private:
  Recipient(const RemoteSuite& suite, std::string_view operand,
            const IbePublicKey& key, std::string_view identity)
      : suite_(suite),
        operand_(operand),
        key_(key),
        identity_(identity),
        dialect_(IbeDialect::Of(suite, key.scheme)),
        dst_(IdentityDst(key)) {}

  bool hashes_to_a_point() const {
    return key_.scheme == IbeScheme::kBonehFranklin;
  }

  Point T() const {
    return {Point::Kind::kRecurring, std::string(operand_), key_.point,
            dialect_->point_encoding()};
  }

  Point Q() const {
    return {.kind = Point::Kind::kHashed,
            .name = "identity",
            .bytes = identity_,
            .dst = dst_};
  }

  Point D(const Secret& d) const {
    return {Point::Kind::kSecret, "private_key", d.view(),
            dialect_->point_encoding()};
  }

  Pairing Base() const {
    return hashes_to_a_point() ? Pairing(key_.group, T(), Q())
                               : Pairing(key_.group, Point(), Point());
  }

  Secret TimesH(const Secret& k) const {
    return hashes_to_a_point() ? Secret()
                               : suite_.scalars().Multiply(k.view(), h_.view());
  }

  // The point U of a wrap. In Sakai-Kasahara it is written as (kh)P + kT. That
  // needs no earlier call for hP + T, and the server keeps tables for both P
  // and T.
  Sum U(const Secret& k, const Secret& kh) const {
    return hashes_to_a_point()
               ? SumOf(key_.group, {{Point(), k.view()}})
               : SumOf(key_.group, {{Point(), kh.view()}, {T(), k.view()}});
  }

  Sum SumOf(v1::Group group, std::vector<Term> terms) const {
    return {group, std::move(terms), dialect_->point_encoding(), "identity"};
  }

  const RemoteSuite& suite_;
  std::string_view operand_;
  const IbePublicKey& key_;
  std::string_view identity_;
  std::unique_ptr<IbeDialect> dialect_;
  std::string dst_;
  // Empty in Boneh-Franklin.
  Secret h_;
};

}  // namespace

absl::StatusOr<IbeMasterKey> Ibe::SetUp(IbeScheme scheme,
                                        v1::Group group) const {
  return SetUp(scheme, group, suite_.scalars().Random());
}

absl::StatusOr<IbeMasterKey> Ibe::SetUp(IbeScheme scheme, v1::Group group,
                                        Secret scalar) const {
  IbePublicKey key = {.suite = suite_.name(), .scheme = scheme, .group = group};
  RETURN_IF_ERROR(CheckKey(suite_, "group", key));
  RETURN_IF_ERROR(suite_.CheckSecretScalar("scalar", scalar));
  ASSIGN_OR_RETURN(
      const Secret point,
      suite_.Multiply({group,
                       {{Point(), scalar.view()}},
                       IbeDialect::Of(suite_, scheme)->point_encoding()}));
  key.point = point.view();
  return IbeMasterKey{std::move(key), std::move(scalar)};
}

absl::StatusOr<IbePrivateKey> Ibe::Extract(const IbeMasterKey& master_key,
                                           std::string_view identity) const {
  ASSIGN_OR_RETURN(
      const Recipient recipient,
      Recipient::Create(suite_, "master_key", master_key.public_key, identity));
  RETURN_IF_ERROR(suite_.CheckSecretScalar("master_key", master_key.scalar));
  ASSIGN_OR_RETURN(Secret point, recipient.PrivateKey(master_key.scalar));
  return IbePrivateKey{master_key.public_key, std::string(identity),
                       std::move(point)};
}

absl::Status Ibe::Validate(const IbePublicKey& public_key) const {
  RETURN_IF_ERROR(CheckKey(suite_, "public_key", public_key));
  const Point point = {
      Point::Kind::kRecurring, "public_key", public_key.point,
      IbeDialect::Of(suite_, public_key.scheme)->point_encoding()};
  return suite_
      .Multiply({.group = public_key.group,
                 .terms = {{point}},
                 .public_operands = true})
      .status();
}

absl::Status Ibe::Validate(const IbePrivateKey& private_key) const {
  ASSIGN_OR_RETURN(
      const Recipient recipient,
      Recipient::Create(suite_, "private_key", private_key.public_key,
                        private_key.identity));
  ASSIGN_OR_RETURN(const bool owns, recipient.Owns(private_key.point));
  if (owns) return absl::OkStatus();
  return Refusal("private_key", kDoesNotVerify,
                 "is not the key of this identity under this public key");
}

absl::StatusOr<std::string> Ibe::WrapKey(const IbePublicKey& public_key,
                                         std::string_view identity,
                                         const Secret& key) const {
  return WrapKeyWithSigma(
      public_key, identity, key,
      RandomBytes(IbeDialect::Of(suite_, public_key.scheme)->sigma_bytes()));
}

absl::StatusOr<std::string> Ibe::WrapKeyWithSigma(
    const IbePublicKey& public_key, std::string_view identity,
    const Secret& key, const Secret& sigma) const {
  ASSIGN_OR_RETURN(
      const Recipient recipient,
      Recipient::Create(suite_, "public_key", public_key, identity));
  const IbeDialect& dialect = recipient.dialect();
  RETURN_IF_ERROR(CheckSize("key", key.size(), kKeyBytes));
  RETURN_IF_ERROR(CheckSize("sigma", sigma.size(), dialect.sigma_bytes()));

  const Secret seed = Secret::Join({sigma.view(), key.view()});
  ASSIGN_OR_RETURN(
      const RemoteSuite::PowerAndSum sent,
      recipient.Send(dialect.Exponent(seed.view(), identity), cache_));
  return absl::StrCat(sent.sum,
                      dialect.Mask(seed.view(), sent.power.view()).view());
}

absl::StatusOr<Secret> Ibe::UnwrapKey(const IbePrivateKey& private_key,
                                      std::string_view wrapped) const {
  const auto& [public_key, identity, d] = private_key;
  ASSIGN_OR_RETURN(
      const Recipient recipient,
      Recipient::Create(suite_, "private_key", public_key, identity));
  const IbeDialect& dialect = recipient.dialect();
  RETURN_IF_ERROR(
      CheckSize("wrapped", wrapped.size(), WrappedBytes(public_key)));

  const std::string_view u = wrapped.substr(0, public_key.point.size());
  ASSIGN_OR_RETURN(const Secret value, recipient.Receive(u, d));
  const Secret seed = dialect.Unmask(wrapped.substr(u.size()), value.view());
  ASSIGN_OR_RETURN(
      const bool honest,
      recipient.WasSent(u, dialect.Exponent(seed.view(), identity)));
  if (!honest) {
    return Refusal("wrapped", kDoesNotDecrypt,
                   "is for another identity, or was altered");
  }
  return Secret(seed.view().substr(dialect.sigma_bytes()));
}

size_t Ibe::WrappedBytes(const IbePublicKey& public_key) const {
  return public_key.point.size() +
         IbeDialect::Of(suite_, public_key.scheme)->sigma_bytes() + kKeyBytes;
}

}  // namespace pairingd::protocols
