// The probes of ternary_field_probe.h, for a kernel's source to instantiate.

#ifndef PAIRINGD_CORE_KERNEL_TESTS_TERNARY_FIELD_PROBES_H_
#define PAIRINGD_CORE_KERNEL_TESTS_TERNARY_FIELD_PROBES_H_

#include <cstdint>
#include <vector>

#include "core/algebra/field.h"
#include "core/algebra/ternary_modulus.h"
#include "core/base/mask.h"
#include "core/kernel/tests/ternary_field_probe.h"

namespace pairingd::core {

template <Field F>
void RunTernaryProbe(const uint8_t* a_bytes, const uint8_t* b_bytes,
                     TernaryResults* results) {
  const auto write = [](const F& x, TernaryResults::Bytes& bytes)
                         __attribute__((noinline)) {
                           bytes.resize(F::kBytes);
                           x.ToBytes({bytes.data()});
                         };
  F a;
  F b;
  F root;
  results->is_canonical = F::FromBytes({a_bytes}, &a).Declassify();
  F::FromBytes({b_bytes}, &b);
  results->is_zero = a.IsZero().Declassify();
  results->equals_b = Equal(a, b).Declassify();
  results->is_square = a.Sqrt(&root).Declassify();
  results->negative_words.resize(F::kWords);
  (-a).Store({results->negative_words.data()});
  write(a, results->a);
  write(a + b, results->sum);
  write(a - b, results->difference);
  write(-a, results->negative);
  write(a * b, results->product);
  write(a.Square(), results->square);
  write(a.Cube(), results->cube);
  write(a.Inverse(), results->inverse);
  write(root, results->root);
  write(F::Select(Mask::All(), a, b), results->chosen);
  write(F::Select(Mask::None(), a, b), results->not_chosen);
  write(F::Load({results->negative_words.data()}), results->reloaded);
  write((a - b).Cube() * -(a + b) + F::One() - F::Zero(), results->chained);
}

template <template <typename> typename FieldOf, typename... Moduli>
std::vector<TernaryProbe> TernaryProbesFor() {
  return {{Moduli::kDegree,
           {Moduli::kTail.begin(), Moduli::kTail.end()},
           &RunTernaryProbe<FieldOf<Moduli>>}...};
}

template <template <typename> typename FieldOf>
std::vector<TernaryProbe> TernaryProbes() {
  return TernaryProbesFor<FieldOf, TernaryTrinomial<5, 4>,
                          TernaryTrinomial<7, 2>, TernaryTrinomial<79, 26>,
                          TernaryTrinomial<97, 12>, TernaryTrinomial<163, 80>,
                          TernaryTrinomial<167, 96>, TernaryTrinomial<193, 12>,
                          TernaryTrinomial<239, 24>, TernaryTrinomial<313, 126>,
                          TernaryTrinomial<353, 142>, TernaryPentanomial509>();
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_TESTS_TERNARY_FIELD_PROBES_H_
