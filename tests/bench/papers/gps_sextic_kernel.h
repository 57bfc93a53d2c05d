// SexticSteps over any kernel of BLS12-381's base field.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_GPS_SEXTIC_KERNEL_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_GPS_SEXTIC_KERNEL_H_

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/family/sextic/cyclotomic.h"
#include "core/family/sextic/tower.h"
#include "core/suite/parameters/bls12_381.h"
#include "core/torus/quotient_group.h"
#include "tests/bench/papers/gps_sextic.h"

namespace pairingd::bench {

// Every step takes constant time, so the operands need not be pairing values.
template <core::Field Fp>
class KernelSexticSteps final : public SexticSteps {
 public:
  int lanes() const override { return Fp::kLanes; }

  void Repeat(Step step, int count) override {
    for (int i = 0; i < count; ++i) {
      switch (step) {
        case Step::kProduct:
          value_ = value_ * factor_;
          break;
        case Step::kCyclotomicSquare:
          value_ = value_.Square();
          break;
        case Step::kMixedProduct:
          class_ = Quotient::Add(class_, affine_);
          break;
        case Step::kQuotientSquare:
          class_ = Quotient::Double(class_);
          break;
      }
    }
  }

 private:
  using Tower = core::SexticTower<Fp, core::Bls12381Params>;
  using Fp12 = typename Tower::Fp12;
  using Cyclotomic = core::Cyclotomic<Tower>;
  using Quotient = core::QuotientGroup<Fp12>;

  Fp12 class_ = Fp12::One().TimesGenerator() + Fp12::One();
  typename Quotient::Affine affine_ = {class_[0], core::Mask::None()};
  Cyclotomic value_ = {class_};
  Cyclotomic factor_ = {class_};
};

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_GPS_SEXTIC_KERNEL_H_
