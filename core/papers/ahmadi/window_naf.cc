#include "core/papers/ahmadi/window_naf.h"

#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"

namespace pairingd::core::ahm {

namespace {

int WindowModulus(int radix, int width) {
  ABSL_CHECK((radix == 2 || radix == 3) && 2 <= width && width <= 8);
  return BigUint::Power(radix, width).word(0);
}

}  // namespace

int LargestNafDigit(int radix, int width) {
  return WindowModulus(radix, width) / 2;
}

std::vector<int> WindowNafVartime(BigUint k, int radix, int width) {
  const int modulus = WindowModulus(radix, width);
  std::vector<int> digits;
  while (k != 0) {
    const auto [quotient, remainder] = BigUint::Divide(k, modulus);
    const int low = remainder.word(0);
    if (low % radix == 0) {
      digits.push_back(0);
      k = quotient * (modulus / radix) + low / radix;
    } else {
      const bool borrow = 2 * low > modulus;
      digits.push_back(borrow ? low - modulus : low);
      k = borrow ? quotient + 1 : quotient;
      if (k != 0) digits.insert(digits.end(), width - 1, 0);
    }
  }
  return digits;
}

}  // namespace pairingd::core::ahm
