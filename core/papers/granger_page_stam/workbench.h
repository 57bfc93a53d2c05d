// Granger, Page and Stam's methods on each curve of their Table 1.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_WORKBENCH_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_WORKBENCH_H_

#include <memory>
#include <vector>

#include "core/papers/granger_page_stam/expansion.h"
#include "core/papers/granger_page_stam/probes.h"

namespace pairingd::core::gps {

// One curve on one kernel.
struct Workbench {
  int m;
  CurveOrder order;
  // The baseline, and Algorithms 2 and 3. Each ends with the division that
  // gives its result in T2.
  std::unique_ptr<PairingProbe> bkls, duursma_lee, unrolled;
  // These take and give FULL values, T2 values and points.
  std::unique_ptr<PowerProbe> extension, quotient, curve;
  std::unique_ptr<FieldProbe> fq, fq3, fq6;
};

// In order of m.
std::vector<Workbench> PortableWorkbenches();
// Only where CpuRuns(Kernel::kAvx512).
std::vector<Workbench> Avx512Workbenches();

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_WORKBENCH_H_
