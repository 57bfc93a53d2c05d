#include "client/protocols/ibe_dialect.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/protocols/ibe_keys.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/timelock_chain.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {
namespace {

// Ahmadi, Hankerson and Menezes, section 5.2. The hashes have the numbers that
// Boneh and Franklin gave them, which drand's tags keep.
class FujisakiOkamoto : public IbeDialect {
 public:
  explicit FujisakiOkamoto(const RemoteSuite& suite) : suite_(suite) {}

  v1::PointEncoding point_encoding() const override {
    return v1::POINT_ENCODING_UNSPECIFIED;
  }
  v1::Encoding value_encoding() const override { return v1::ENCODING_T2; }
  size_t sigma_bytes() const override { return 16; }

  absl::StatusOr<Secret> IdentityScalar(
      std::string_view identity) const override {
    return HashToScalar("IBE-H5", identity);
  }

  Secret Exponent(std::string_view seed,
                  std::string_view /*identity*/) const override {
    return HashToScalar("IBE-H3", seed);
  }

  Secret Mask(std::string_view seed, std::string_view value) const override {
    const std::string_view sigma = seed.substr(0, sigma_bytes());
    return Secret::Join({PlusH2(sigma, value).view(),
                         PlusH4(seed.substr(sigma_bytes()), sigma).view()});
  }

  Secret Unmask(std::string_view masked,
                std::string_view value) const override {
    const Secret sigma = PlusH2(masked.substr(0, sigma_bytes()), value);
    return Secret::Join(
        {sigma.view(),
         PlusH4(masked.substr(sigma_bytes()), sigma.view()).view()});
  }

 protected:
  const ScalarField& scalars() const { return suite_.scalars(); }

 private:
  static Secret PlusH2(std::string_view data, std::string_view value) {
    return Xor(data, Sha256({"IBE-H2", value}).view());
  }

  static Secret PlusH4(std::string_view data, std::string_view sigma) {
    return Xor(data, Sha256({"IBE-H4", sigma}).view());
  }

  Secret HashToScalar(std::string_view tag, std::string_view input) const {
    return scalars().Reduce(
        Hkdf(tag, input, suite_.name(), scalars().wide_bytes()).view());
  }

  const RemoteSuite& suite_;
};

class Drand final : public FujisakiOkamoto {
 public:
  using FujisakiOkamoto::FujisakiOkamoto;

  v1::Encoding value_encoding() const override { return v1::ENCODING_GNARK; }

  // drand's rejection sampling. Nine candidates in ten are below the order, and
  // the time shows only how many were rejected.
  Secret Exponent(std::string_view seed,
                  std::string_view /*identity*/) const override {
    const Secret digest = Sha256({"IBE-H3", seed});
    for (uint16_t i = 1;; ++i) {
      const std::string counter = {static_cast<char>(i),
                                   static_cast<char>(i >> 8)};
      Secret candidate = Sha256({counter, digest.view()});
      candidate.data()[0] >>= 1;  // drand shifts where others would mask.
      if (scalars().IsUnit(candidate.view())) return candidate;
    }
  }
};

// RFC 6508, with parameter set 1 of RFC 6509. The seed is the shared secret
// value alone.
class Sakke final : public IbeDialect {
 public:
  explicit Sakke(const ScalarField& scalars) : scalars_(scalars) {}

  v1::PointEncoding point_encoding() const override {
    return v1::POINT_ENCODING_UNCOMPRESSED;
  }
  v1::Encoding value_encoding() const override { return v1::ENCODING_RFC6508; }
  size_t sigma_bytes() const override { return 0; }

  absl::StatusOr<Secret> IdentityScalar(
      std::string_view identity) const override {
    Secret scalar = scalars_.Reduce(identity);
    if (!scalars_.IsUnit(identity) ||
        scalar.view() == BigEndian(1, scalars_.bytes())) {
      return Refusal("identity", kMalformed,
                     "SAKKE reads it as a number, which must be above 1 and "
                     "below the group order: keep it to 127 bytes");
    }
    return scalar;
  }

  Secret Exponent(std::string_view seed,
                  std::string_view identity) const override {
    return scalars_.Reduce(
        Expand(Sha256({seed, identity}), scalars_.bytes()).view());
  }

  Secret Mask(std::string_view seed, std::string_view value) const override {
    const Secret number = Expand(Sha256({value}), seed.size());
    return Xor(seed, number.view().substr(number.size() - seed.size()));
  }

  Secret Unmask(std::string_view masked,
                std::string_view value) const override {
    return Mask(masked, value);
  }

 private:
  // HashToIntegerRange of section 5.1, from its first hash to just before its
  // reduction: whole blocks, of at least `size` bytes.
  static Secret Expand(const Secret& digest, size_t size) {
    Secret chain(kSha256Bytes);
    Secret blocks;
    while (blocks.size() < size) {
      chain = Sha256({chain.view()});
      blocks = Secret::Join(
          {blocks.view(), Sha256({chain.view(), digest.view()}).view()});
    }
    return blocks;
  }

  const ScalarField& scalars_;
};

}  // namespace

std::unique_ptr<IbeDialect> IbeDialect::Of(const RemoteSuite& suite,
                                           IbeScheme scheme) {
  if (scheme == IbeScheme::kBonehFranklin && suite.name() == kBls12Suite) {
    return std::make_unique<Drand>(suite);
  }
  if (scheme == IbeScheme::kSakaiKasahara && suite.name() == kSakkeSuite) {
    return std::make_unique<Sakke>(suite.scalars());
  }
  return std::make_unique<FujisakiOkamoto>(suite);
}

std::string IdentityDst(const IbePublicKey& key) {
  if (!key.dst.empty()) return key.dst;
  if (key.suite != kBls12Suite) {
    return absl::StrCat("PAIRINGD-V1-IBE-", key.suite);
  }
  return std::string(key.group == v1::GROUP_G1 ? kDrandG2Dst : kDrandG1Dst);
}

}  // namespace pairingd::protocols
