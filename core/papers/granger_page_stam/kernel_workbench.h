// Builds the workbenches of workbench.h, over any kernel of F_3^m.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_KERNEL_WORKBENCH_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_KERNEL_WORKBENCH_H_

#include <memory>
#include <vector>

#include "core/base/big_uint.h"
#include "core/family/ternary/curve.h"
#include "core/family/ternary/eta.h"
#include "core/family/ternary/torus.h"
#include "core/family/ternary/tower.h"
#include "core/group/group_law.h"
#include "core/papers/barreto/ternary.h"
#include "core/papers/granger_page_stam/duursma_lee.h"
#include "core/papers/granger_page_stam/extension_group.h"
#include "core/papers/granger_page_stam/kernel_probes.h"
#include "core/papers/granger_page_stam/workbench.h"
#include "core/papers/ternary_parameters.h"

namespace pairingd::core::gps {

// Table 3's baseline: Barreto, Kim, Lynn and Scott's loop on the curve's order,
// and its final exponentiation.
template <typename Tower>
typename Tower::Fq6 BklsVartime(const AffinePoint<typename Tower::Fq>& p,
                                const AffinePoint<typename Tower::Fq>& q) {
  using Bkls = bkls::Ternary<Tower>;
  constexpr BigUint kQPlusOne = BigUint::Power(3, Tower::kM) + 1;
  constexpr BigUint kS = BigUint::Power(3, Tower::kLogS);
  static const std::vector<int> kDigits = Bkls::SignedTernaryVartime(
      Tower::kMu > 0 ? kQPlusOne + kS : kQPlusOne - kS);
  if ((p.identity | q.identity).Declassify()) return Tower::Fq6::One();
  return TernaryEta<Tower>::FinalExponentiation(
      Bkls::MillerByTripling(p, q, kDigits));
}

// The T2 form of what `kLoop` returns.
template <typename Tower, auto kLoop>
auto Compressed(const AffinePoint<typename Tower::Fq>& p,
                const AffinePoint<typename Tower::Fq>& q) {
  return Normalize<TernaryTorus<Tower>>(kLoop(p, q));
}

template <typename Tower, auto kLoop>
using T2PairingProbe =
    KernelPairingProbe<typename Tower::Fq, Compressed<Tower, kLoop>>;

template <template <typename> typename FieldOf, int kM>
Workbench MakeWorkbench() {
  using Fq = FieldOf<typename Ss3Params<kM>::Modulus>;
  using Tower = TernaryTower<Fq, Ss3Params<kM>::kB>;
  using Loops = DuursmaLee<Tower>;
  return {
      .m = kM,
      .order = {Tower::kLogS, Tower::kMu},
      .bkls = std::make_unique<T2PairingProbe<Tower, BklsVartime<Tower>>>(),
      .duursma_lee = std::make_unique<T2PairingProbe<Tower, Loops::Plain>>(),
      .unrolled = std::make_unique<T2PairingProbe<Tower, Loops::Unrolled>>(),
      .extension = std::make_unique<KernelPowerProbe<ExtensionGroup<Tower>>>(),
      .quotient = std::make_unique<KernelPowerProbe<TernaryTorus<Tower>>>(),
      .curve = std::make_unique<KernelPowerProbe<TernaryCurve<Tower>>>(),
      .fq = std::make_unique<KernelFieldProbe<Tower, Fq>>(),
      .fq3 = std::make_unique<KernelFieldProbe<Tower, typename Tower::Fq3>>(),
      .fq6 = std::make_unique<KernelFieldProbe<Tower, typename Tower::Fq6>>()};
}

template <template <typename> typename FieldOf>
std::vector<Workbench> MakeWorkbenches() {
  std::vector<Workbench> benches;
  for (const auto make :
       {MakeWorkbench<FieldOf, 79>, MakeWorkbench<FieldOf, 97>,
        MakeWorkbench<FieldOf, 163>, MakeWorkbench<FieldOf, 193>,
        MakeWorkbench<FieldOf, 239>, MakeWorkbench<FieldOf, 353>}) {
    benches.push_back(make());
  }
  return benches;
}

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_KERNEL_WORKBENCH_H_
