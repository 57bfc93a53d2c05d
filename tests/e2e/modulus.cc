#include "tests/e2e/modulus.h"

#include <memory>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "openssl/bn.h"

namespace pairingd::test {
namespace {

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;
using Operation = int(BIGNUM* result, const BIGNUM* a, const BIGNUM* b,
                      const BIGNUM* modulus, BN_CTX*);

Number FromBytes(std::string_view bytes) {
  return {BN_bin2bn(reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), nullptr),
          BN_free};
}

std::string Apply(Operation* operation, std::string_view a, std::string_view b,
                  std::string_view modulus) {
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(),
                                                                BN_CTX_free);
  const Number result = FromBytes("");
  ABSL_CHECK(operation(result.get(), FromBytes(a).get(), FromBytes(b).get(),
                       FromBytes(modulus).get(), context.get()));
  std::string bytes(modulus.size(), '\0');
  BN_bn2binpad(result.get(), reinterpret_cast<unsigned char*>(bytes.data()),
               bytes.size());
  return bytes;
}

int Inverse(BIGNUM* result, const BIGNUM* a, const BIGNUM* /*b*/,
            const BIGNUM* modulus, BN_CTX* context) {
  return BN_is_zero(a) || BN_mod_inverse(result, a, modulus, context);
}

}  // namespace

bool Modulus::IsReduced(std::string_view a) const {
  return BN_cmp(FromBytes(a).get(), FromBytes(modulus_).get()) < 0;
}

std::string Modulus::Add(std::string_view a, std::string_view b) const {
  return Apply(BN_mod_add, a, b, modulus_);
}

std::string Modulus::Negate(std::string_view a) const {
  return Apply(BN_mod_sub, "", a, modulus_);
}

std::string Modulus::Multiply(std::string_view a, std::string_view b) const {
  return Apply(BN_mod_mul, a, b, modulus_);
}

std::string Modulus::Invert(std::string_view a) const {
  return Apply(Inverse, a, "", modulus_);
}

}  // namespace pairingd::test
