// An isomorphism between the polynomial basis of F_3^m and the normal basis of
// type 2 (Ahmadi, Hankerson and Menezes, section 4.4).

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_BASIS_CHANGE_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_BASIS_CHANGE_H_

#include <array>

#include "core/papers/ahmadi/polynomial_basis.h"
#include "core/papers/ahmadi/trit_vector.h"

namespace pairingd::core::ahm {

template <typename Modulus>
class BasisChange {
  static constexpr int kM = Modulus::kDegree;

 public:
  using Element = TritVector<WordsFor(kM)>;

  // Finds the period and inverts its matrix on the first call.
  static const BasisChange& Get();

  Element ToNormal(const Element& polynomial) const;
  Element ToPolynomial(const Element& normal) const;

 private:
  // The images of the elements of a basis.
  using Matrix = std::array<Element, kM>;

  BasisChange();

  static Element Apply(const Matrix& matrix, const Element& a);

  Matrix to_normal_;
  Matrix to_polynomial_;
};

extern template class BasisChange<Modulus239>;
extern template class BasisChange<Modulus509>;

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_BASIS_CHANGE_H_
