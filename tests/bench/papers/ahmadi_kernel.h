// The operations of ahmadi_fields.h, for a kernel's source to instantiate.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_KERNEL_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_KERNEL_H_

#include "core/algebra/binary_field.h"
#include "core/algebra/field.h"
#include "core/algebra/ternary_modulus.h"
#include "tests/bench/papers/ahmadi_fields.h"
#include "tests/bench/papers/timing.h"

namespace pairingd::bench {

template <core::Field F>
F SampleOf(int seed) {
  F a;
  F::FromBytes(core::BytesIn<F>::Broadcast(FieldBytes(seed).data()), &a);
  return a;
}

// Repeats x = step(x, y).
template <typename T, typename Step>
Operation Chain(const T& first, const T& y, Step step) {
  return [x = first, y, step]() mutable {
    for (int i = 0; i < kChainLength; ++i) {
      x = step(x, y);
      Keep(x);
    }
  };
}

template <core::Field F>
ServedField OperationsOf() {
  const F a = SampleOf<F>(1);
  const F b = SampleOf<F>(2);
  ServedField field = {
      .add = Chain(a, b, [](const F& x, const F& y) { return x + y; }),
      .multiply = Chain(a, b, [](const F& x, const F& y) { return x * y; }),
      .lanes = F::kLanes};
  if constexpr (F::kCharacteristic == 3) {
    field.cube = Chain(a, b, [](const F& x, const F&) { return x.Cube(); });
    field.invert =
        Chain(a, b, [](const F& x, const F& y) { return x.Inverse() + y; });
  }
  return field;
}

template <template <typename> typename Ternary, typename BinaryKernel>
ServedFields AhmadiFields() {
  return {OperationsOf<Ternary<core::TernaryTrinomial<239, 24>>>(),
          OperationsOf<Ternary<core::TernaryPentanomial509>>(),
          OperationsOf<core::BinaryField<BinaryKernel, 1223, 255>>()};
}

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_KERNEL_H_
