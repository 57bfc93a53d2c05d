// What the processor can run.

#ifndef PAIRINGD_CORE_KERNEL_CPU_H_
#define PAIRINGD_CORE_KERNEL_CPU_H_

namespace pairingd::core {

// Whether SSSE3 is present, which blst's SHA-256 uses on every kernel.
bool CpuHasSsse3();

// Whether ADX and BMI2 are present, as they are from Intel's Broadwell and
// AMD's Zen. The toolchain's build of blst uses them without asking.
bool CpuRunsBlst();

// Whether every extension that PAIRINGD_BEGIN_AVX2 turns on is present, as it
// is on Intel's Haswell and AMD's Zen.
bool CpuHasAvx2();

// Whether every extension that PAIRINGD_BEGIN_AVX512 turns on is present, as it
// is on Intel's Ice Lake and AMD's Zen 4.
bool CpuHasAvx512();

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_CPU_H_
