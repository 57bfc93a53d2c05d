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
#include <span>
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

absl::Status NotItsKey() {
  return Refusal("private_key", kDoesNotVerify,
                 "is not the key of this identity under this public key");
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

  // That e(U, d) is as it should be for k = 1.
  Equation Owns(const Point& d) const {
    std::vector<Factor> left = {{Pairing(key_.group, Point(), d), h_.view()}};
    if (!hashes_to_a_point()) left.push_back({Pairing(key_.group, T(), d)});
    return {.left = std::move(left), .right = {{Base()}}};
  }

  Point D(const Secret& d, Ibe::KeyIs key_is) const {
    return {key_is == Ibe::KeyIs::kSecret ? Point::Kind::kSecret
                                          : Point::Kind::kRecurring,
            "private_key", d.view(), dialect_->point_encoding()};
  }

  // `sigmas` has one for each key, end to end.
  absl::StatusOr<std::vector<std::string>> Wrap(std::span<const Secret> keys,
                                                std::string_view sigmas,
                                                v1::CachePolicy cache) const {
    const size_t size = dialect_->sigma_bytes();
    std::vector<Seed> seeds;
    seeds.reserve(keys.size());
    std::vector<std::string_view> exponents;
    std::vector<Sum> points;
    for (size_t i = 0; i < keys.size(); ++i) {
      const Seed& seed = seeds.emplace_back(Expand(
          Secret::Join({sigmas.substr(i * size, size), keys[i].view()})));
      exponents.push_back(seed.k.view());
      points.push_back(U(seed));
    }
    Pairing base = Base();
    base.cache = cache;
    ASSIGN_OR_RETURN(RemoteSuite::PowersAndSums sent,
                     suite_.BlindAndMultiply(
                         base, exponents, dialect_->value_encoding(), points));
    for (size_t i = 0; i < keys.size(); ++i) {
      sent.sums[i] +=
          dialect_->Mask(seeds[i].bytes.view(), sent.powers[i].view()).view();
    }
    return std::move(sent.sums);
  }

  // Each wrap has the right length.
  std::vector<absl::StatusOr<Secret>> Unwrap(
      const Point& d, std::span<const std::string_view> wraps) const {
    std::vector<absl::StatusOr<Secret>> outcomes = Receive(d, wraps);
    const size_t u_bytes = key_.point.size();
    std::vector<Seed> seeds;
    seeds.reserve(wraps.size());
    std::vector<Sum> points;
    for (size_t i = 0; i < wraps.size(); ++i) {
      if (!outcomes[i].ok()) continue;
      points.push_back(U(seeds.emplace_back(Expand(
          dialect_->Unmask(wraps[i].substr(u_bytes), outcomes[i]->view())))));
    }
    const std::vector<absl::StatusOr<Secret>> repeated =
        suite_.MultiplyEach(points);
    for (size_t i = 0, next = 0; i < wraps.size(); ++i) {
      if (!outcomes[i].ok()) continue;
      outcomes[i] =
          KeyIfSent(wraps[i].substr(0, u_bytes), seeds[next], repeated[next]);
      ++next;
    }
    return outcomes;
  }

 private:
  // A wrap's seed, and the scalars that follow from it.
  struct Seed {
    Secret bytes;
    Secret k;
    // Empty in Boneh-Franklin.
    Secret kh;
  };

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

  Pairing Base() const {
    return hashes_to_a_point() ? Pairing(key_.group, T(), Q())
                               : Pairing(key_.group, Point(), Point());
  }

  Seed Expand(Secret bytes) const {
    Secret k = dialect_->Exponent(bytes.view(), identity_);
    Secret kh = hashes_to_a_point()
                    ? Secret()
                    : suite_.scalars().Multiply(k.view(), h_.view());
    return {std::move(bytes), std::move(k), std::move(kh)};
  }

  // e(U, d) for each wrap. For a published key, the two sides of Owns travel
  // with them.
  std::vector<absl::StatusOr<Secret>> Receive(
      const Point& d, std::span<const std::string_view> wraps) const {
    const v1::Encoding encoding = dialect_->value_encoding();
    std::vector<Product> products;
    for (const std::string_view wrap : wraps) {
      const Point u = {Point::Kind::kOneOff, "wrapped",
                       wrap.substr(0, key_.point.size()),
                       dialect_->point_encoding()};
      products.push_back({{{Pairing(key_.group, u, d)}}, encoding});
    }
    if (d.kind == Point::Kind::kSecret || wraps.empty()) {
      return suite_.EvaluateEach(products);
    }
    Equation owns = Owns(d);
    products.push_back({std::move(owns.left), encoding});
    products.push_back({std::move(owns.right), encoding});
    std::vector<absl::StatusOr<Secret>> values = suite_.EvaluateEach(products);
    const absl::StatusOr<Secret>& left = values[wraps.size()];
    const absl::StatusOr<Secret>& right = values.back();
    absl::Status valid = left.status();
    valid.Update(right.status());
    if (valid.ok() && left->view() != right->view()) valid = NotItsKey();
    values.resize(wraps.size());
    if (!valid.ok()) values.assign(wraps.size(), valid);
    return values;
  }

  // The seed's key, if repeating its wrap gave the point `u` again.
  absl::StatusOr<Secret> KeyIfSent(std::string_view u, const Seed& seed,
                                   const absl::StatusOr<Secret>& again) const {
    RETURN_IF_ERROR(again.status());
    if (SameBytes(u, again->view())) {
      return Secret(seed.bytes.view().substr(dialect_->sigma_bytes()));
    }
    return Refusal("wrapped", kDoesNotDecrypt,
                   "is for another identity, or was altered");
  }

  // The point U of a wrap. In Sakai-Kasahara it is written as (kh)P + kT. That
  // needs no earlier call for hP + T, and the server keeps tables for both P
  // and T.
  Sum U(const Seed& seed) const {
    const std::string_view k = seed.k.view();
    return hashes_to_a_point()
               ? SumOf(key_.group, {{Point(), k}})
               : SumOf(key_.group, {{Point(), seed.kh.view()}, {T(), k}});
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
  ASSIGN_OR_RETURN(const bool owns, suite_.Holds(recipient.Owns(recipient.D(
                                        private_key.point, KeyIs::kSecret))));
  return owns ? absl::OkStatus() : NotItsKey();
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
  RETURN_IF_ERROR(CheckSize("key", key.size(), kKeyBytes));
  RETURN_IF_ERROR(
      CheckSize("sigma", sigma.size(), recipient.dialect().sigma_bytes()));
  ASSIGN_OR_RETURN(std::vector<std::string> wrapped,
                   recipient.Wrap({&key, 1}, sigma.view(), cache_));
  return std::move(wrapped[0]);
}

absl::StatusOr<Secret> Ibe::UnwrapKey(const IbePrivateKey& private_key,
                                      std::string_view wrapped) const {
  return std::move(UnwrapEach(private_key, {&wrapped, 1})[0]);
}

absl::StatusOr<std::vector<std::string>> Ibe::WrapEach(
    const IbePublicKey& public_key, std::string_view identity,
    std::span<const Secret> keys) const {
  ASSIGN_OR_RETURN(
      const Recipient recipient,
      Recipient::Create(suite_, "public_key", public_key, identity));
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].size() == kKeyBytes) continue;
    return CheckSize(absl::StrCat("keys[", i, "]"), keys[i].size(), kKeyBytes);
  }
  const Secret sigmas =
      RandomBytes(keys.size() * recipient.dialect().sigma_bytes());
  return recipient.Wrap(keys, sigmas.view(), cache_);
}

std::vector<absl::StatusOr<Secret>> Ibe::UnwrapEach(
    const IbePrivateKey& private_key, std::span<const std::string_view> wrapped,
    KeyIs key_is) const {
  const auto& [public_key, identity, d] = private_key;
  const absl::StatusOr<Recipient> recipient =
      Recipient::Create(suite_, "private_key", public_key, identity);
  std::vector<absl::StatusOr<Secret>> keys;
  if (!recipient.ok()) {
    keys.assign(wrapped.size(), recipient.status());
    return keys;
  }
  const size_t size = WrappedBytes(public_key);
  std::vector<std::string_view> whole(wrapped.begin(), wrapped.end());
  std::erase_if(whole,
                [&](std::string_view wrap) { return wrap.size() != size; });
  std::vector<absl::StatusOr<Secret>> opened =
      recipient->Unwrap(recipient->D(d, key_is), whole);
  keys.reserve(wrapped.size());
  for (size_t next = 0; const std::string_view wrap : wrapped) {
    if (wrap.size() == size) {
      keys.push_back(std::move(opened[next++]));
    } else {
      keys.emplace_back(CheckSize("wrapped", wrap.size(), size));
    }
  }
  return keys;
}

size_t Ibe::WrappedBytes(const IbePublicKey& public_key) const {
  return public_key.point.size() +
         IbeDialect::Of(suite_, public_key.scheme)->sigma_bytes() + kKeyBytes;
}

}  // namespace pairingd::protocols
