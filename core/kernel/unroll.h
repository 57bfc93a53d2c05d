// Straight-line code for the vector kernels. Include where their instructions
// are turned on.

#ifndef PAIRINGD_CORE_KERNEL_UNROLL_H_
#define PAIRINGD_CORE_KERNEL_UNROLL_H_

#include <type_traits>

namespace pairingd::core {

// Calls f(0) to f(kTimes - 1), with constants. Unlike a loop, this is unrolled
// before the compiler decides what lives in registers.
template <int kTimes, typename Function>
[[gnu::always_inline]] inline void Unroll(Function f) {
  if constexpr (kTimes > 0) {
    Unroll<kTimes - 1>(f);
    [[clang::always_inline]] f(std::integral_constant<int, kTimes - 1>());
  }
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_UNROLL_H_
