// The kernels, and the choice of one at run time.
//
// A kernel is the field arithmetic for one set of instructions. Every suite
// runs on every kernel, and all give the same bytes. Each has a folder here,
// whose fields.h names the fields that it supplies.

#ifndef PAIRINGD_CORE_KERNEL_KERNEL_H_
#define PAIRINGD_CORE_KERNEL_KERNEL_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace pairingd::core {

// Slowest first, here and below.
enum class Kernel { kPortable, kAvx2, kAvx512 };

inline constexpr Kernel kAllKernels[] = {Kernel::kPortable, Kernel::kAvx2,
                                         Kernel::kAvx512};

// Whether any kernel but kPortable can be compiled for the build's processor.
#ifdef __x86_64__
inline constexpr bool kHasVectorKernels = true;
#else
inline constexpr bool kHasVectorKernels = false;
#endif

std::string_view KernelName(Kernel kernel);

bool CpuRuns(Kernel kernel);

// Whether ADX and BMI2 are present, as they are from Intel's Broadwell and
// AMD's Zen. The toolchain's build of blst uses them without asking.
bool CpuRunsBlst();

// The kernels that this processor runs.
std::vector<Kernel> SupportedKernels();

// The kernel of that name, or the fastest supported one for "auto". Returns
// InvalidArgument for an unknown name, and FailedPrecondition for a kernel that
// this processor cannot run.
absl::StatusOr<Kernel> ChooseKernel(std::string_view name);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_KERNEL_H_
