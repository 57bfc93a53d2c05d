#include "core/kernel/kernel.h"

#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace pairingd::core {

namespace {

#ifdef __x86_64__

bool CpuHasAdx() {
  return __builtin_cpu_supports("adx") && __builtin_cpu_supports("bmi2");
}

// These two test all that the kernel's target.h turns on.
bool CpuHasAvx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("pclmul");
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

#else

bool CpuHasAdx() { return false; }
bool CpuHasAvx2() { return false; }
bool CpuHasAvx512() { return false; }

#endif

// In the order of Kernel.
constexpr struct {
  std::string_view name;
  bool (*cpu_runs)();
} kKernels[] = {
    {"portable", [] { return true; }},
    {"avx2", CpuHasAvx2},
    {"avx512", CpuHasAvx512},
};
static_assert(std::size(kKernels) == std::size(kAllKernels));

}  // namespace

std::string_view KernelName(Kernel kernel) {
  return kKernels[static_cast<int>(kernel)].name;
}

bool CpuRuns(Kernel kernel) {
  return kKernels[static_cast<int>(kernel)].cpu_runs();
}

bool CpuRunsBlst() { return CpuHasAdx(); }

std::vector<Kernel> SupportedKernels() {
  std::vector<Kernel> supported;
  for (const Kernel kernel : kAllKernels) {
    if (CpuRuns(kernel)) supported.push_back(kernel);
  }
  return supported;
}

absl::StatusOr<Kernel> ChooseKernel(std::string_view name) {
  if (name == "auto") return SupportedKernels().back();
  std::string choices = "auto";
  for (const Kernel kernel : kAllKernels) {
    const bool last = kernel == *std::rbegin(kAllKernels);
    absl::StrAppend(&choices, last ? " or " : ", ", KernelName(kernel));
    if (name != KernelName(kernel)) continue;
    if (CpuRuns(kernel)) return kernel;
    return absl::FailedPreconditionError(
        absl::StrCat("this processor cannot run the ", name, " kernel"));
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown kernel \"", name, "\"; choose ", choices));
}

}  // namespace pairingd::core
