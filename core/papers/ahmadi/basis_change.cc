#include "core/papers/ahmadi/basis_change.h"

#include <utility>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/papers/ahmadi/polynomial_basis.h"

namespace pairingd::core::ahm {

namespace {

// beta + 1 / beta, for a beta of order r = 2 m + 1. In both fields 3 is a
// square modulo r, so r divides 3^m - 1 and beta is in the field itself.
template <typename Basis>
typename Basis::Element FindPeriod() {
  using Element = typename Basis::Element;
  const auto [cofactor, remainder] = BigUint::Divide(
      BigUint::Power(3, Basis::kDegree) - 1, 2 * Basis::kDegree + 1);
  ABSL_CHECK(remainder == 0);
  const Element one = Element::Term(1, 0);
  Element beta = one;
  for (int i = cofactor.BitLength() - 1; i >= 0; --i) {
    beta = Basis::CombProductVartime(beta, beta);
    if (cofactor.Bit(i)) {
      beta = Basis::CombProductVartime(beta, Element::Term(1, 1));
    }
  }
  ABSL_CHECK(beta != one);
  return beta + Basis::EuclideanInverseVartime(beta);
}

}  // namespace

template <typename Modulus>
const BasisChange<Modulus>& BasisChange<Modulus>::Get() {
  static const BasisChange kChange;
  return kChange;
}

template <typename Modulus>
BasisChange<Modulus>::BasisChange() {
  using Basis = PolynomialBasis<Modulus>;
  for (int i = 0; i < kM; ++i) {
    to_polynomial_[i] = i == 0 ? FindPeriod<Basis>()
                               : Basis::CubeVartime(to_polynomial_[i - 1]);
    to_normal_[i] = Element::Term(1, i);
  }

  // Gauss-Jordan elimination. Row i is one element, in both bases, and ends as
  // t^i.
  Matrix rows = to_polynomial_;
  for (int i = 0; i < kM; ++i) {
    int pivot = i;
    while (pivot < kM && rows[pivot][i] == 0) ++pivot;
    ABSL_CHECK_LT(pivot, kM);
    std::swap(rows[i], rows[pivot]);
    std::swap(to_normal_[i], to_normal_[pivot]);
    to_normal_[i] = to_normal_[i].Scale(rows[i][i]);
    rows[i] = rows[i].Scale(rows[i][i]);
    for (int j = 0; j < kM; ++j) {
      const int factor = rows[j][i];
      if (j == i || factor == 0) continue;
      rows[j] = rows[j] - rows[i].Scale(factor);
      to_normal_[j] = to_normal_[j] - to_normal_[i].Scale(factor);
    }
  }
}

template <typename Modulus>
auto BasisChange<Modulus>::ToNormal(const Element& polynomial) const
    -> Element {
  return Apply(to_normal_, polynomial);
}

template <typename Modulus>
auto BasisChange<Modulus>::ToPolynomial(const Element& normal) const
    -> Element {
  return Apply(to_polynomial_, normal);
}

template <typename Modulus>
auto BasisChange<Modulus>::Apply(const Matrix& matrix, const Element& a)
    -> Element {
  Element image = {};
  for (int i = 0; i < kM; ++i) image = image + matrix[i].Scale(a[i]);
  return image;
}

template class BasisChange<Modulus239>;
template class BasisChange<Modulus509>;

}  // namespace pairingd::core::ahm
