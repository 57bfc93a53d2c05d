// Yoshitomi et al.'s methods, for each column of their Table 6.

#ifndef PAIRINGD_CORE_PAPERS_YOSHITOMI_WORKBENCH_H_
#define PAIRINGD_CORE_PAPERS_YOSHITOMI_WORKBENCH_H_

#include <memory>
#include <vector>

#include "core/papers/granger_page_stam/probes.h"

namespace pairingd::core::yoshitomi {

// One curve, over a field that multiplies with one of the combs.
struct Workbench {
  int m;
  bool improved_comb;
  // These give FULL values.
  std::unique_ptr<gps::PairingProbe> duursma_lee, eta_t;
  std::unique_ptr<gps::FieldProbe> fq;
};

// The improved comb at m = 97, and then the plain one in order of m.
std::vector<Workbench> Workbenches();

// One field with each of three products.
struct Products {
  int m;
  std::unique_ptr<gps::FieldProbe> comb, improved_comb, portable;
};

// In order of m.
std::vector<Products> ProductsToCompare();

}  // namespace pairingd::core::yoshitomi

#endif  // PAIRINGD_CORE_PAPERS_YOSHITOMI_WORKBENCH_H_
