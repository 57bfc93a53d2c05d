#include "core/suite/two_fields.h"

#include <cstdint>
#include <memory>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/fast_path.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/family/sextic/bn.h"
#include "core/kernel/kernel.h"
#include "core/kernel/portable/prime_field.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/parameters/bn254.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/conformance.h"
#include "gtest/gtest.h"

namespace pairingd::core {

namespace {

using Fp = PortablePrimeField<Bn254Params::kPrime>;

// Two lanes on any processor. It stores -x where Fp stores x, so an operand
// that reached the wrong field unconverted would give a wrong result.
struct TwoLanes : EagerReduction<TwoLanes> {
  static constexpr const BigUint& kModulus = Fp::kModulus;
  static constexpr int kLanes = 2;
  static constexpr int kCharacteristic = Fp::kCharacteristic;
  static constexpr int kBytes = Fp::kBytes;
  static constexpr int kWords = Fp::kWords;

  template <typename Function>
  static TwoLanes Each(Function f) {
    return {{}, {f(0), f(1)}};
  }
  static Mask Join(Mask first, Mask second) {
    return Mask::InLane(0, first.bits()) | Mask::InLane(1, second.bits());
  }

  static TwoLanes Zero() {
    return Each([](int) { return Fp::Zero(); });
  }
  static TwoLanes One() {
    return Each([](int) { return Fp::One(); });
  }
  TwoLanes operator+(const TwoLanes& b) const {
    return Each([&](int i) { return x[i] + b.x[i]; });
  }
  TwoLanes operator-(const TwoLanes& b) const {
    return Each([&](int i) { return x[i] - b.x[i]; });
  }
  TwoLanes operator*(const TwoLanes& b) const {
    return Each([&](int i) { return x[i] * b.x[i]; });
  }
  TwoLanes operator-() const { return Zero() - *this; }
  TwoLanes Square() const { return *this * *this; }
  TwoLanes Inverse() const {
    return Each([&](int i) { return x[i].Inverse(); });
  }
  Mask IsZero() const { return Join(x[0].IsZero(), x[1].IsZero()); }
  [[gnu::noinline]] static TwoLanes Select(Mask mask, const TwoLanes& a,
                                           const TwoLanes& b) {
    return Each([&](int i) {
      return Fp::Select(Mask(mask.bits() >> i), a.x[i], b.x[i]);
    });
  }
  static Mask FromBytes(const LanePointers<const uint8_t, 2>& in,
                        TwoLanes* out) {
    return Join(Fp::FromBytes({in[0]}, &out->x[0]),
                Fp::FromBytes({in[1]}, &out->x[1]));
  }
  void ToBytes(const LanePointers<uint8_t, 2>& out) const {
    for (const int i : {0, 1}) x[i].ToBytes({out[i]});
  }
  static TwoLanes Load(const LanePointers<const uint64_t, 2>& in) {
    return Each([&](int i) { return -Fp::Load({in[i]}); });
  }
  void Store(const LanePointers<uint64_t, 2>& out) const {
    for (const int i : {0, 1}) (-x[i]).Store({out[i]});
  }

  Fp x[2];
};

std::unique_ptr<Suite> Create(const Crossovers& crossovers) {
  return WithScalarField<Fp>(
      std::make_unique<KernelSuite<Bn<Bn254Params, TwoLanes>>>(),
      FindSuite("bn254")->Create(Kernel::kPortable), crossovers);
}

using enum FastPath;

constexpr Crossovers::OfGroup kOne = {1, 1, 1, 1, 1, 3};

// Whatever mix of steps goes to the scalar field, the results are the same.
INSTANTIATE_TEST_SUITE_P(
    TwoFields, ConformanceTest,
    testing::Values(Subject{"bn254",
                            Kernel::kPortable,
                            "_no_step",
                            [] { return Create({}); },
                            {kLines, kPairedEntries}},
                    Subject{"bn254",
                            Kernel::kPortable,
                            "_every_step",
                            [] { return Create({kOne, kOne, kOne, 1, 1, 1}); },
                            {kScalarField, kLines, kPairedEntries}},
                    Subject{"bn254",
                            Kernel::kPortable,
                            "_miller_loop",
                            [] { return Create({.miller_pairs = 3}); },
                            {kScalarField, kLines, kPairedEntries}},
                    Subject{"bn254",
                            Kernel::kPortable,
                            "_final_exponentiation",
                            [] { return Create({.final_exponentiation = 1}); },
                            {kScalarField, kLines, kPairedEntries}}),
    SubjectName);

}  // namespace

}  // namespace pairingd::core
