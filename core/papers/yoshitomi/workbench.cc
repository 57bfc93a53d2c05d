#include "core/papers/yoshitomi/workbench.h"

#include <memory>
#include <vector>

#include "core/family/ternary/tower.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/granger_page_stam/kernel_probes.h"
#include "core/papers/ternary_parameters.h"
#include "core/papers/yoshitomi/comb.h"
#include "core/papers/yoshitomi/comb_workbench.h"

namespace pairingd::core::yoshitomi {
namespace {

template <typename Fq>
std::unique_ptr<gps::FieldProbe> ProbeOf() {
  using Tower = TernaryTower<Fq, Ss3Params<Fq::kDegree>::kB>;
  return std::make_unique<gps::KernelFieldProbe<Tower, Fq>>();
}

template <int kM>
Products MakeProducts() {
  using Modulus = typename Ss3Params<kM>::Modulus;
  return {kM, ProbeOf<CombField<Modulus, Comb::kPlain>>(),
          ProbeOf<CombField<Modulus, Comb::kImproved>>(),
          ProbeOf<PortableTernaryField<Modulus>>()};
}

}  // namespace

std::vector<Workbench> Workbenches() {
  std::vector<Workbench> benches;
  for (const auto make :
       {MakeWorkbench<97, Comb::kImproved>, MakeWorkbench<97, Comb::kPlain>,
        MakeWorkbench<167, Comb::kPlain>, MakeWorkbench<193, Comb::kPlain>,
        MakeWorkbench<239, Comb::kPlain>, MakeWorkbench<313, Comb::kPlain>}) {
    benches.push_back(make());
  }
  return benches;
}

std::vector<Products> ProductsToCompare() {
  std::vector<Products> all;
  for (const auto make :
       {MakeProducts<97>, MakeProducts<167>, MakeProducts<193>,
        MakeProducts<239>, MakeProducts<313>}) {
    all.push_back(make());
  }
  return all;
}

}  // namespace pairingd::core::yoshitomi
