// A running sum of a table's entries.

#ifndef PAIRINGD_CORE_GROUP_ENTRY_SUM_H_
#define PAIRINGD_CORE_GROUP_ENTRY_SUM_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "core/algebra/field.h"
#include "core/base/double_buffer.h"
#include "core/base/fast_path.h"
#include "core/base/mask.h"
#include "core/group/windows.h"

namespace pairingd::core {

// Entries join it two at a time if there is `G::AddFinite` and the base is
// even, so that no digit is zero.
template <PrimeOrderGroup G>
class EntrySum {
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;
  using W = Windows<G, G::kTableBase>;

 public:
  // `words` holds each lane's entry. Unless `full`, some lanes have none, and
  // the digit zero.
  void Add(const uint64_t* words, const typename W::DigitPerLane& digits,
           bool full) {
    const auto term = [&] {
      const auto entries =
          WordsIn<typename G::Coordinate>::Strided(words, G::kWords);
      return W::ApplyDigit(G::Load(entries, Mask::None()), digits);
    };
    if constexpr (kInPairs) {
      if (full) {
        if (holding_) {
          Join(G::AddFinite(held_, term()));
        } else {
          ::new (&held_) Affine(term());
        }
        holding_ = !holding_;
        return;
      }
    }
    Join(term());
  }

  // After at least one Add.
  const Projective& Finish() {
    if (kInPairs) NoteFastPath(FastPath::kPairedEntries);
    if (std::exchange(holding_, false)) Join(held_);
    return *sum_;
  }

 private:
  static constexpr bool kInPairs = G::kHasAddFinite && G::kTableBase % 2 == 0;

  void Join(const Affine& term) {
    sum_.Update(
        [&] { return empty_ ? G::ToProjective(term) : G::Add(*sum_, term); });
    empty_ = false;
  }
  void Join(const Projective& term) {
    sum_.Update([&] { return empty_ ? term : G::Add(*sum_, term); });
    empty_ = false;
  }

  bool holding_ = false;
  bool empty_ = true;
  Affine held_;
  DoubleBuffer<Projective> sum_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_ENTRY_SUM_H_
