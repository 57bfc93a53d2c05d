// Granger, Page and Stam's exponentiation Methods 1 to 4, in any of their three
// groups. The methods differ only in their digits and in the table that the
// digits index:
//
//   PowerTable<TernaryTorus<Tower>> table;
//   table.Precompute(method, base);
//   const auto power = table.PowerVartime(ExpandVartime(method, k, order));

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXPONENTIATION_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXPONENTIATION_H_

#include <array>
#include <cstddef>
#include <span>

#include "core/base/mask.h"
#include "core/papers/granger_page_stam/expansion.h"

namespace pairingd::core::gps {

// `G` is an ExtensionGroup, a TernaryTorus or a TernaryCurve; their laws are
// written additively. Entries are affine, so that every product is mixed. Where
// the paper inverts for each entry, they share one inversion.
template <typename G>
class PowerTable {
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;

 public:
  // The order of `base` divides the curve's.
  void Precompute(Method method, const Affine& base) {
    entries_[1] = base;
    switch (method) {
      case Method::kSignedTernary:
        return PrecomputeUpTo(2, /*multiples_of_three=*/false);
      case Method::kSignedNonary:
        return PrecomputeUpTo(8, /*multiples_of_three=*/true);
      case Method::kSlidingWindow:
        return PrecomputeUpTo(kMaxDigit, /*multiples_of_three=*/false);
      case Method::kFrobenius:
        return PrecomputeJoint();
    }
  }

  // `digits` are those of the method that was last precomputed.
  Projective PowerVartime(const Digits& digits) const {
    if (digits.empty()) return G::Identity();
    Projective power = G::ToProjective(EntryVartime(digits.back()));
    for (size_t i = digits.size() - 1; i-- > 0;) {
      power = G::Triple(power);
      if (digits[i] != 0) power = G::Add(power, EntryVartime(digits[i]));
    }
    return power;
  }

 private:
  static constexpr int kMaxDigit = 26;

  Affine EntryVartime(int digit) const {
    return digit > 0 ? entries_[digit]
                     : G::Negate(entries_[-digit], Mask::All());
  }

  void PrecomputeUpTo(int last, bool multiples_of_three) {
    std::array<Projective, kMaxDigit + 1> powers;
    std::array<Projective, kMaxDigit> wanted;
    std::array<int, kMaxDigit> digits;
    size_t count = 0;
    powers[1] = G::ToProjective(entries_[1]);
    for (int i = 2; i <= last; ++i) {
      powers[i] = i == 2       ? G::Double(powers[1])
                  : i % 3 == 0 ? G::Triple(powers[i / 3])
                               : G::Add(powers[i - 1], entries_[1]);
      if (i % 3 == 0 && !multiples_of_three) continue;
      wanted[count] = powers[i];
      digits[count++] = i;
    }
    SetEntries({digits.data(), count}, wanted.data());
  }

  // Algorithm 1. Five products give (2, 0), (1, 1), (1, 2), (2, 1) and (2, 2);
  // the Frobenius map and negation give the other eighteen.
  void PrecomputeJoint() {
    CompleteOrbit(1, 0);
    const Projective once = G::ToProjective(entries_[JointDigit(1, 0)]);
    const Affine& image = entries_[JointDigit(0, 1)];
    const Projective twice = G::Double(once);
    const Projective both = G::Add(once, image);
    const Projective products[] = {twice, both, G::Add(both, image),
                                   G::Add(twice, image), G::Double(both)};
    const int digits[] = {JointDigit(2, 0), JointDigit(1, 1), JointDigit(1, 2),
                          JointDigit(2, 1), JointDigit(2, 2)};
    SetEntries(digits, products);
    CompleteOrbit(2, 0);
    CompleteOrbit(1, 1);
  }

  // (i, j)^q is (-j, i + j), as q^2 = q - 1. Three steps negate, so two reach
  // the rest of the orbit up to sign.
  void CompleteOrbit(int i, int j) {
    Affine entry = entries_[JointDigit(i, j)];
    for (const int digit : {JointDigit(-j, i + j), JointDigit(-i - j, i)}) {
      entry = G::Endomorphism(entry);
      if (digit > 0) {
        entries_[digit] = entry;
      } else {
        entries_[-digit] = G::Negate(entry, Mask::All());
      }
    }
  }

  // `powers` has one element for each of `digits`.
  [[gnu::noinline]] void SetEntries(std::span<const int> digits,
                                    const Projective* powers) {
    std::array<Affine, kMaxDigit> affine;
    G::NormalizeAll({powers, digits.size()}, {affine.data(), digits.size()});
    for (size_t i = 0; i < digits.size(); ++i) entries_[digits[i]] = affine[i];
  }

  // By digit. A negative digit takes the inverse, which is free in each group.
  std::array<Affine, kMaxDigit + 1> entries_;
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXPONENTIATION_H_
