#include "core/kernel/cpu.h"

namespace pairingd::core {

bool CpuHasSsse3() { return __builtin_cpu_supports("ssse3"); }

bool CpuRunsBlst() {
  return __builtin_cpu_supports("adx") && __builtin_cpu_supports("bmi2");
}

bool CpuHasAvx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("pclmul");
}

bool CpuHasAvx512() {
  return __builtin_cpu_supports("avx512f") &&
         __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512ifma") &&
         __builtin_cpu_supports("avx512vbmi") &&
         __builtin_cpu_supports("avx512vbmi2") &&
         __builtin_cpu_supports("gfni") && __builtin_cpu_supports("pclmul") &&
         __builtin_cpu_supports("vpclmulqdq") && __builtin_cpu_supports("bmi2");
}

}  // namespace pairingd::core
