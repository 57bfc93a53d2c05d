// The floating-point state that the `avx2` kernel's prime fields compute in.
// Any processor can compile this, for the tests that all kernels share.

#ifndef PAIRINGD_CORE_KERNEL_AVX2_FLOAT_STATE_H_
#define PAIRINGD_CORE_KERNEL_AVX2_FLOAT_STATE_H_

#include <cstdint>

namespace pairingd::core {

// Sets this thread's MXCSR register for its lifetime, and then puts back what
// was there. That includes the exception flags, which secrets could have set.
class Avx2FloatState {
 public:
  // The fields of MXCSR (Intel's manual, volume 1, section 10.2.3).
  static constexpr uint32_t kInexactFlag = 0x0020;
  static constexpr uint32_t kDenormalsAreZero = 0x0040;
  static constexpr uint32_t kExceptionMasks = 0x1f80;
  static constexpr uint32_t kRoundDown = 0x2000;
  static constexpr uint32_t kRoundUp = 0x4000;
  static constexpr uint32_t kFlushToZero = 0x8000;

  // Rounds to nearest, and traps nothing. The kernel rounds all the time, so
  // that flag starts out set and the register never changes.
  static constexpr uint32_t kKernelState = kExceptionMasks | kInexactFlag;

  explicit Avx2FloatState(uint32_t state = kKernelState) { Set(state); }
  Avx2FloatState(const Avx2FloatState&) = delete;
  Avx2FloatState& operator=(const Avx2FloatState&) = delete;
  ~Avx2FloatState() { Set(saved_); }

  static uint32_t Current() {
    uint32_t state = 0;
#ifdef __x86_64__
    asm volatile("stmxcsr %0" : "=m"(state) : : "memory");
#endif
    return state;
  }

 private:
  // Operands come from memory and results go there, so the clobber keeps all
  // arithmetic on its own side.
  static void Set([[maybe_unused]] uint32_t state) {
#ifdef __x86_64__
    asm volatile("ldmxcsr %0" : : "m"(state) : "memory");
#endif
  }

  const uint32_t saved_ = Current();
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_AVX2_FLOAT_STATE_H_
