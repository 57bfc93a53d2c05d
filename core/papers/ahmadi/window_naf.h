// Multiples by the width-w non-adjacent form: in radix 2 as in Algorithm 3.36
// of Hankerson, Menezes and Vanstone's "Guide to Elliptic Curve Cryptography",
// and in radix 3 as Ahmadi, Hankerson and Menezes propose in section 4.4.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_WINDOW_NAF_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_WINDOW_NAF_H_

#include <cstdlib>
#include <vector>

#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/naf.h"

namespace pairingd::core::ahm {

// radix^width / 2, rounded down.
inline int LargestNafDigit(int radix, int width) {
  return BigUint::Power(radix, width).word(0) / 2;
}

// The multiples of one base that NafDigits stand for. On average one digit in
// w + 1 is not zero in radix 2, and two in 2 w + 1 in radix 3. `G` is a
// GroupLaw, or one of groups.h; radix 3 needs `G::Triple`.
template <typename G, int kRadix>
class NafTable {
  static_assert(kRadix == 2 || kRadix == 3);
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;

 public:
  // One mixed addition for each entry after the first, and one inversion.
  NafTable(const Affine& base, int width) : width_(width) {
    const int largest = LargestNafDigit(kRadix, width);
    std::vector<Projective> all = {G::Identity(), G::ToProjective(base)};
    std::vector<Projective> wanted = {all[1]};
    for (int n = 2; n <= largest; ++n) {
      if (n % kRadix != 0) {
        all.push_back(G::Add(all[n - 1], base));
        wanted.push_back(all.back());
      } else if (n < largest) {
        all.push_back(TimesRadix(all[n / kRadix]));
      }
    }
    entries_.resize(wanted.size());
    G::NormalizeAll(wanted, entries_);
  }

  // The cost follows the length of `k`, which is why section 5.3 proposes
  // multipliers of 256 bits.
  Projective MultiplyVartime(const BigUint& k) const {
    const NafDigits digits(k, kRadix, width_);
    if (digits.size() == 0) return G::Identity();
    Projective sum = G::ToProjective(EntryVartime(digits[digits.size() - 1]));
    for (int i = digits.size() - 1; i-- > 0;) {
      sum = TimesRadix(sum);
      if (digits[i] != 0) sum = G::Add(sum, EntryVartime(digits[i]));
    }
    return sum;
  }

 private:
  static Projective TimesRadix(const Projective& p) {
    if constexpr (kRadix == 2) {
      return G::Double(p);
    } else {
      return G::Triple(p);
    }
  }

  Affine EntryVartime(int digit) const {
    const int size = std::abs(digit);
    return G::Negate(entries_[size - size / kRadix - 1],
                     digit < 0 ? Mask::All() : Mask::None());
  }

  int width_;
  std::vector<Affine> entries_;
};

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_WINDOW_NAF_H_
