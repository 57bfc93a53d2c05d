// Formulas of sums and selections, evaluated in one pass.
//
// A lane element is far larger than the registers, so a formula taken one
// operation at a time spends most of its time storing intermediate results.
// Where sums carry nothing, it can be taken one limb at a time instead:
//
//   Linear<Fp2>([]<typename Out>(const auto& a, const auto& b) -> Out {
//     return a + TimesXi(b - a);
//   }, x, y);

#ifndef PAIRINGD_CORE_ALGEBRA_LINEAR_H_
#define PAIRINGD_CORE_ALGEBRA_LINEAR_H_

namespace pairingd::core {

// A type whose linear operations act on each of its `kSlices` slices alone. It
// has the type `Slice`, and the members `GetSlice(i)` and `SetSlice(i, slice)`.
template <typename T>
concept Sliced = T::kSlices > 0;

// formula<Out>(operands...), which may only add, subtract, negate, select and
// rearrange, and must accept the operands' slices as well.
template <typename Out, typename Formula, typename... Operands>
[[gnu::always_inline]] inline Out Linear(Formula formula,
                                         const Operands&... operands) {
  if constexpr (Sliced<Out>) {
    Out result;
#pragma nounroll
    for (int i = 0; i < Out::kSlices; ++i) {
      [[clang::always_inline]] result.SetSlice(
          i, formula.template operator()<typename Out::Slice>(
                 operands.GetSlice(i)...));
    }
    return result;
  } else {
    return formula.template operator()<Out>(operands...);
  }
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_LINEAR_H_
