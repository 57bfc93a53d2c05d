// The kernels that the tests of the small characteristics run on.

#ifndef PAIRINGD_CORE_KERNEL_TESTS_PROBED_KERNEL_H_
#define PAIRINGD_CORE_KERNEL_TESTS_PROBED_KERNEL_H_

#include <ostream>

#include "core/kernel/kernel.h"

namespace pairingd::core {

template <typename Probes>
struct ProbedKernel {
  bool RunsHere() const { return CpuRuns(kernel); }

  friend std::ostream& operator<<(std::ostream& out,
                                  const ProbedKernel& kernel) {
    return out << kernel.name;
  }

  const char* name;
  // One for each field. Only where RunsHere().
  Probes (*probes)();
  Kernel kernel = Kernel::kPortable;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_TESTS_PROBED_KERNEL_H_
