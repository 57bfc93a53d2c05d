// Norms and traces by Itoh and Tsujii's addition chain.

#ifndef PAIRINGD_CORE_ALGEBRA_ORBIT_H_
#define PAIRINGD_CORE_ALGEBRA_ORBIT_H_

#include <bit>

namespace pairingd::core {

// Combines x, h(x), ..., h^(count - 1)(x), for a homomorphism h and a positive
// `count`. `advance(y, n)` is h^n(y). Applies h about `count` times, but calls
// `combine` at most 2 log2(count) times.
template <typename T, typename Advance, typename Combine>
T FoldOrbit(const T& x, unsigned count, Advance advance, Combine combine) {
  T folded = x;
  for (int bit = std::bit_width(count) - 2; bit >= 0; --bit) {
    folded = combine(folded, advance(folded, count >> (bit + 1)));
    if ((count >> bit) & 1) folded = combine(x, advance(folded, 1));
  }
  return folded;
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_ORBIT_H_
