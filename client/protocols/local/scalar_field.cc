#include "client/protocols/local/scalar_field.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/protocols/local/primitives.h"
#include "client/protocols/local/secret.h"
#include "openssl/bn.h"

namespace pairingd::protocols {

struct ScalarField::Modulus {
  // r, big-endian.
  std::string bytes;
  std::unique_ptr<BIGNUM, decltype(&BN_free)> r = {BN_new(), BN_free};
  std::unique_ptr<BN_MONT_CTX, decltype(&BN_MONT_CTX_free)> montgomery = {
      BN_MONT_CTX_new(), BN_MONT_CTX_free};
};

// Owns the numbers of one operation. Freeing a BN_CTX wipes them.
class ScalarField::Calculation {
 public:
  explicit Calculation(const ScalarField& field)
      : field_(field), context_(BN_CTX_secure_new()) {
    ABSL_CHECK(context_ != nullptr);
    BN_CTX_start(context_);
  }
  Calculation(const Calculation&) = delete;
  Calculation& operator=(const Calculation&) = delete;
  ~Calculation() {
    BN_CTX_end(context_);
    BN_CTX_free(context_);
  }

  BN_CTX* context() const { return context_; }
  const BIGNUM* r() const { return field_.modulus_->r.get(); }
  BN_MONT_CTX* montgomery() const { return field_.modulus_->montgomery.get(); }

  BIGNUM* New() const {
    BIGNUM* const number = BN_CTX_get(context_);
    ABSL_CHECK(number != nullptr);
    BN_set_flags(number, BN_FLG_CONSTTIME);
    return number;
  }

  // Modulo r.
  BIGNUM* Read(std::string_view bytes) const { return Read(bytes, r()); }

  BIGNUM* Read(std::string_view bytes, const BIGNUM* modulus) const {
    BIGNUM* const whole = New();
    BIGNUM* const residue = New();
    ABSL_CHECK(BN_bin2bn(Unsigned(bytes), bytes.size(), whole) != nullptr &&
               BN_nnmod(residue, whole, modulus, context_) == 1);
    return residue;
  }

  Secret Write(const BIGNUM* residue) const {
    Secret bytes(field_.bytes());
    ABSL_CHECK(BN_bn2binpad(residue, bytes.data(), bytes.size()) > 0);
    return bytes;
  }

 private:
  const ScalarField& field_;
  BN_CTX* const context_;
};

absl::StatusOr<ScalarField> ScalarField::Create(std::string_view order) {
  const auto modulus = std::make_shared<Modulus>();
  BIGNUM* const r = modulus->r.get();
  ABSL_CHECK(r != nullptr && modulus->montgomery != nullptr &&
             BN_bin2bn(Unsigned(order), order.size(), r) != nullptr);
  if (!BN_is_odd(r) || BN_is_one(r)) {
    return absl::InvalidArgumentError("the group's order is not an odd prime");
  }
  modulus->bytes = order;
  ScalarField field;
  field.modulus_ = modulus;
  const Calculation in(field);
  ABSL_CHECK(BN_MONT_CTX_set(in.montgomery(), r, in.context()) == 1);
  return field;
}

size_t ScalarField::bits() const { return BN_num_bits(modulus_->r.get()); }

bool ScalarField::IsUnit(std::string_view a) const {
  // a - r borrows if a < r. BN_cmp would stop at the first word that differs.
  const std::string_view r = modulus_->bytes;
  const auto digit = [](std::string_view number, size_t place) -> unsigned {
    return place < number.size() ? Unsigned(number)[number.size() - 1 - place]
                                 : 0;
  };
  unsigned borrow = 0;
  unsigned bits = 0;
  for (size_t place = 0; place < std::max(a.size(), r.size()); ++place) {
    borrow = (digit(a, place) - digit(r, place) - borrow) >> 8 & 1;
    bits |= digit(a, place);
  }
  return (borrow & (bits + 0xff) >> 8) != 0;
}

Secret ScalarField::Random() const {
  while (true) {
    Secret scalar = Reduce(RandomBytes(wide_bytes()).view());
    if (IsUnit(scalar.view())) return scalar;
  }
}

Secret ScalarField::Reduce(std::string_view a) const {
  const Calculation in(*this);
  return in.Write(in.Read(a));
}

Secret ScalarField::ReduceToUnit(std::string_view a) const {
  const Calculation in(*this);
  BIGNUM* const units = in.New();
  ABSL_CHECK(BN_sub(units, in.r(), BN_value_one()) == 1);
  BIGNUM* const unit = in.Read(a, units);
  ABSL_CHECK(BN_mod_add_quick(unit, unit, BN_value_one(), in.r()) == 1);
  return in.Write(unit);
}

Secret ScalarField::Add(std::string_view a, std::string_view b) const {
  const Calculation in(*this);
  BIGNUM* const sum = in.New();
  ABSL_CHECK(BN_mod_add_quick(sum, in.Read(a), in.Read(b), in.r()) == 1);
  return in.Write(sum);
}

// a + (r - b), since BN_mod_sub_quick branches on which is larger.
Secret ScalarField::Subtract(std::string_view a, std::string_view b) const {
  const Calculation in(*this);
  BIGNUM* const sum = in.New();
  ABSL_CHECK(BN_usub(sum, in.r(), in.Read(b)) == 1 &&
             BN_mod_add_quick(sum, sum, in.Read(a), in.r()) == 1);
  return in.Write(sum);
}

Secret ScalarField::Multiply(std::string_view a, std::string_view b) const {
  const Calculation in(*this);
  BIGNUM* const product = in.New();
  ABSL_CHECK(BN_to_montgomery(product, in.Read(a), in.montgomery(),
                              in.context()) == 1 &&
             BN_mod_mul_montgomery(product, product, in.Read(b),
                                   in.montgomery(), in.context()) == 1);
  return in.Write(product);
}

// a^(r - 2), since the steps of Euclid's algorithm would depend on a.
Secret ScalarField::Invert(std::string_view a) const {
  const Calculation in(*this);
  BIGNUM* const exponent = in.New();
  BIGNUM* const inverse = in.New();
  ABSL_CHECK(BN_copy(exponent, in.r()) != nullptr &&
             BN_sub_word(exponent, 2) == 1 &&
             BN_mod_exp_mont_consttime(inverse, in.Read(a), exponent, in.r(),
                                       in.context(), in.montgomery()) == 1);
  return in.Write(inverse);
}

}  // namespace pairingd::protocols
