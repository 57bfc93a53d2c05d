// Variable-base scalar multiplication in any group, by interleaved windows. In
// the quotient group this is the exponentiation of Granger, Page and Stam,
// section 4.2, with regular digits and masked look-ups to make them
// constant-time.

#ifndef PAIRINGD_CORE_GROUP_VARIABLE_BASE_H_
#define PAIRINGD_CORE_GROUP_VARIABLE_BASE_H_

#include <array>
#include <cstddef>

#include "absl/log/absl_check.h"
#include "core/base/double_buffer.h"
#include "core/group/recoder.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/group/windows.h"

namespace pairingd::core {

template <PrimeOrderGroup G>
class VariableBaseMultiplier {
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;
  using W = Windows<G, G::kWindowBase>;

 public:
  explicit VariableBaseMultiplier(const Order& order)
      : recoder_(order, G::ScalarSplit(), G::kWindowBase) {
    ABSL_CHECK_EQ(recoder_.parts(), G::kParts);
  }

  const Splitter& splitter() const { return recoder_.splitter(); }

  // About how many additions a multiple takes.
  int cost() const { return W::Cost(1, recoder_.windows()) + recoder_.size(); }

  // k times `base`.
  Projective Multiply(const Affine& base, const typename W::Scalars& k) const {
    const typename W::Digits digits(recoder_, k);
    std::array<typename W::Row, G::kParts> rows;
    W::FillRow(base, rows[0]);
    if constexpr (G::kParts > 1) {
      for (int part = 1; part < G::kParts; ++part) {
        for (size_t i = 0; i < rows[0].size(); ++i) {
          rows[part][i] = G::Endomorphism(rows[part - 1][i]);
        }
      }
    }
    DoubleBuffer<Projective> sum;
    const int top = recoder_.windows() - 1;
    for (int window = top; window >= 0; --window) {
      if (window < top) sum.Update([&] { return W::TimesBase(*sum); });
      for (int part = 0; part < G::kParts; ++part) {
        const Affine term = W::Choose(rows[part], digits.At(part, window));
        sum.Update([&] {
          return window == top && part == 0 ? G::ToProjective(term)
                                            : G::Add(*sum, term);
        });
      }
    }
    return *sum;
  }

 private:
  Recoder recoder_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_VARIABLE_BASE_H_
