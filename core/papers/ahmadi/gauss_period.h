// Gauss periods over F_3, and the structure of their normal bases (Ahmadi,
// Hankerson and Menezes, section 3).
//
// With r = m k + 1 prime and beta a primitive r-th root of unity, the period
// alpha of type (m, k) is the sum of beta^h over the k-th roots of unity h
// modulo r. Its conjugates alpha_i = alpha^(3^i) may form a basis of F_3^m.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_GAUSS_PERIOD_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_GAUSS_PERIOD_H_

#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pairingd::core::ahm {

class GaussPeriod {
 public:
  // The non-zero entries, 1 or -1, by row and column.
  using Matrix = std::map<std::pair<int, int>, int>;

  // Null unless m k + 1 is prime and the conjugates form a basis.
  static std::optional<GaussPeriod> Create(int m, int k);

  // The i for which beta^`exponent` is a term of alpha_i. `exponent` is
  // positive, and not a multiple of r.
  int IndexOf(int exponent) const { return index_[exponent % index_.size()]; }

  // T_0, whose entry (i, j) is the coefficient of alpha_0 in alpha_i alpha_j.
  // It has as many entries of each sign as the paper's T.
  Matrix MultiplicationMatrix() const;

 private:
  explicit GaussPeriod(std::vector<int> index) : index_(std::move(index)) {}

  // By exponent modulo r. Entry 0 means nothing.
  std::vector<int> index_;
};

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_GAUSS_PERIOD_H_
