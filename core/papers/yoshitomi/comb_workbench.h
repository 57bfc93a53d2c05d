// Builds a workbench of workbench.h for any of the suites' curves.

#ifndef PAIRINGD_CORE_PAPERS_YOSHITOMI_COMB_WORKBENCH_H_
#define PAIRINGD_CORE_PAPERS_YOSHITOMI_COMB_WORKBENCH_H_

#include <memory>

#include "core/family/ternary/tower.h"
#include "core/papers/granger_page_stam/kernel_probes.h"
#include "core/papers/ternary_parameters.h"
#include "core/papers/yoshitomi/comb.h"
#include "core/papers/yoshitomi/pairings.h"
#include "core/papers/yoshitomi/workbench.h"

namespace pairingd::core::yoshitomi {

template <int kM, Comb kComb>
Workbench MakeWorkbench() {
  using Fq = CombField<typename Ss3Params<kM>::Modulus, kComb>;
  using Tower = TernaryTower<Fq, Ss3Params<kM>::kB>;
  return {.m = kM,
          .improved_comb = kComb == Comb::kImproved,
          .duursma_lee = std::make_unique<
              gps::KernelPairingProbe<Fq, Pairings<Tower>::DuursmaLee>>(),
          .eta_t = std::make_unique<
              gps::KernelPairingProbe<Fq, Pairings<Tower>::EtaT>>(),
          .fq = std::make_unique<gps::KernelFieldProbe<Tower, Fq>>()};
}

}  // namespace pairingd::core::yoshitomi

#endif  // PAIRINGD_CORE_PAPERS_YOSHITOMI_COMB_WORKBENCH_H_
