// What the tests of every field share.

#ifndef PAIRINGD_CORE_KERNEL_TESTS_FIELD_PROBE_H_
#define PAIRINGD_CORE_KERNEL_TESTS_FIELD_PROBE_H_

#include <cstdint>

#include "core/algebra/field.h"
#include "core/base/mask.h"

namespace pairingd::core {

template <Field F>
F StoreAndLoad(const F& a) {
  uint64_t words[F::kLanes * F::kWords];
  a.Store(WordsOut<F>::Strided(words, F::kWords));
  return F::Load(WordsIn<F>::Strided(words, F::kWords));
}

// Writes kApply(operation, a, b), and returns whether `a` was canonical. Each
// string holds one element for each lane.
template <Field F, typename Operation, auto kApply>
Mask ApplyToBytes(Operation operation, const uint8_t* a_bytes,
                  const uint8_t* b_bytes, uint8_t* out) {
  const FieldScope<F> scope;
  F a;
  F b;
  const Mask canonical =
      F::FromBytes(BytesIn<F>::Strided(a_bytes, F::kBytes), &a);
  F::FromBytes(BytesIn<F>::Strided(b_bytes, F::kBytes), &b);
  kApply(operation, a, b).ToBytes(BytesOut<F>::Strided(out, F::kBytes));
  return canonical;
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_TESTS_FIELD_PROBE_H_
