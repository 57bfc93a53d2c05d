// Public powers and shared inversions, in any field.

#ifndef PAIRINGD_CORE_ALGEBRA_POWERS_H_
#define PAIRINGD_CORE_ALGEBRA_POWERS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/double_buffer.h"
#include "core/base/mask.h"
#include "core/base/secret.h"

namespace pairingd::core {

// a^exponent by sliding windows. The time depends on the exponent, not on `a`.
template <Field F>
F PublicPower(const F& a, const BigUint& exponent) {
  constexpr int kWindow = 5;
  std::array<F, 1 << (kWindow - 1)> odd_powers;
  odd_powers[0] = a;
  const F square = a.Square();
  for (size_t i = 1; i < odd_powers.size(); ++i) {
    odd_powers[i] = odd_powers[i - 1] * square;
  }
  DoubleBuffer<F> result(F::One());
  for (int high = exponent.BitLength() - 1; high >= 0;) {
    int low = high;
    if (exponent.Bit(high)) {
      low = std::max(high - kWindow + 1, 0);
      while (!exponent.Bit(low)) ++low;
    }
    const int width = high - low + 1;
    for (int i = 0; i < width; ++i) {
      result.Update([&] { return result->Square(); });
    }
    const uint64_t window = exponent.Bits(low, width);
    if (window != 0) {
      result.Update([&] { return *result * odd_powers[window / 2]; });
    }
    high = low - 1;
  }
  return *result;
}

// Replaces each element by its inverse, with one inversion (Montgomery's
// trick). A zero stays zero and leaves the others unharmed. Sets `was_zero`,
// which is as long as `elements`.
template <Field F>
[[gnu::noinline]] void InvertAll(std::span<F> elements,
                                 std::span<Mask> was_zero) {
  const size_t count = elements.size();
  for (size_t i = 0; i < count; ++i) was_zero[i] = elements[i].IsZero();
  if (count == 1) {
    elements[0] = elements[0].Inverse();
    return;
  }
  SecretVector<F> products;
  products.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    elements[i] = F::Select(was_zero[i], F::One(), elements[i]);
    products.push_back(i == 0 ? elements[0] : products.back() * elements[i]);
  }
  F inverse = products.back().Inverse();
  for (size_t i = count - 1; i > 0; --i) {
    const F own = inverse * products[i - 1];
    inverse = inverse * elements[i];
    elements[i] = F::Select(was_zero[i], F::Zero(), own);
  }
  elements[0] = F::Select(was_zero[0], F::Zero(), inverse);
}

// InvertAll on the `denominator` of each of `items`.
template <Field F>
struct Inverses {
  template <typename Item, typename Function>
  Inverses(std::span<const Item> items, Function denominator)
      : was_zero(items.size()) {
    values.reserve(items.size());
    for (const Item& item : items) values.push_back(denominator(item));
    InvertAll<F>(values, was_zero);
  }

  SecretVector<F> values;
  std::vector<Mask> was_zero;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_POWERS_H_
