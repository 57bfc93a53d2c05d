// The arithmetic of multi-scalar multiplication in any group: Pippenger's
// buckets and Straus's interleaved windows. Each lane has a sum of its own.
// Branches and addresses depend on the digits.
//
// The order of operations depends on the digits too, so one run of the overflow
// proof cannot cover all inputs. Instead, this uses nothing but the group law,
// which core/suite/closure_proof.h shows to be safe in any order. Nor has the
// law special cases, so a bucket may hold equal and opposite elements.

#ifndef PAIRINGD_CORE_GROUP_VARTIME_SUMS_H_
#define PAIRINGD_CORE_GROUP_VARTIME_SUMS_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/algebra/field.h"
#include "core/base/double_buffer.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/group/public_digits.h"
#include "core/group/windows.h"

namespace pairingd::core {

template <PrimeOrderGroup G>
class VartimeSums {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;
  template <typename Sum>
  using PerLane = LanePointers<const Sum, F::kLanes>;

 public:
  // Let S(j) be the sum of the terms whose magnitude is j or more. The result
  // is S(1) + S(2) + ..., and a running sum of the sorted terms passes through
  // every S(j). So no lane needs buckets in memory, and all lanes stay busy
  // however unevenly their buckets are filled.
  static Projective AddUp(const PerLane<BucketSum>& sums) {
    size_t length = 0;
    int buckets = 0;
    for (const BucketSum* sum : sums.lane) {
      length = std::max(length, sum->terms.size());
      buckets = std::max(buckets, sum->buckets());
    }
    // Each lane's S(j), from just above its least magnitude.
    std::vector<Projective> passed(buckets - 1, G::Identity());
    DoubleBuffer<Projective> running(G::Identity());
    for (size_t i = 0; i < length; ++i) {
      running.Update([&] { return G::Add(*running, Gather(sums, i)); });
      for (int lane = 0; lane < F::kLanes; ++lane) {
        const std::span<const BucketSum::Term> terms = sums[lane]->terms;
        if (i + 1 >= terms.size()) continue;
        for (int j = terms[i + 1].magnitude; j < terms[i].magnitude; ++j) {
          Projective& slot = passed[j - terms.back().magnitude];
          slot = G::Select(Mask::InLane(lane, 1), *running, slot);
        }
      }
    }
    DoubleBuffer<Projective> total(TimesLeastMagnitude(sums, *running));
    for (const Projective& partial : passed) {
      total.Update([&] { return G::Add(*total, partial); });
    }
    return *total;
  }

  // All bases share one chain of doublings.
  static Projective AddUp(const PerLane<InterleavedSum>& sums) {
    const Rows rows = Tabulate(sums);
    std::array<std::span<const InterleavedSum::Digit>, F::kLanes> rest;
    int top = 0;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      rest[lane] = sums[lane]->digits;
      top = std::max(top, rest[lane].front().shift);
    }
    DoubleBuffer<Projective> total(G::Identity());
    for (int shift = top; shift >= 0;) {
      // Takes each lane's next digit, if it has one at this shift.
      Affine term;
      Mask taken, negative;
      for (int lane = 0; lane < F::kLanes; ++lane) {
        if (rest[lane].empty() || rest[lane].front().shift < shift) continue;
        const InterleavedSum::Digit& digit = rest[lane].front();
        rest[lane] = rest[lane].subspan(1);
        const Affine& entry = rows[digit.base][digit.part][digit.magnitude - 1];
        const Mask own = Mask::InLane(lane, 1);
        term = taken.bits() == 0 ? entry : G::Select(own, entry, term);
        taken |= own;
        negative |= Mask::InLane(lane, digit.negative);
      }
      if (taken.bits() != 0) {
        term.identity = ~taken;
        total.Update([&] { return G::Add(*total, G::Negate(term, negative)); });
      } else if (--shift >= 0) {
        total.Update([&] { return G::Double(*total); });
      }
    }
    return *total;
  }

 private:
  // Entry [base][part][m - 1] is m psi^part of that base.
  using Rows = std::vector<std::array<std::vector<Affine>, G::kParts>>;

  // Each lane's term `i` with its sign, or the identity if it has no more.
  static Affine Gather(const PerLane<BucketSum>& sums, size_t i) {
    WordsIn<F> words;
    Mask finished, negative;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      const std::span<const BucketSum::Term> terms = sums[lane]->terms;
      const auto at = [&](size_t j) -> auto& {
        return terms[std::min(j, terms.size() - 1)];
      };
      words.lane[lane] = at(i).element;
      negative |= Mask::InLane(lane, at(i).negative);
      finished |= Mask::InLane(lane, i >= terms.size());
      constexpr int kLineWords = 8;
      for (int word = 0; word < G::kWords; word += kLineWords) {
        __builtin_prefetch(at(i + 1).element + word);
      }
    }
    return G::Negate(G::Load(words, finished), negative);
  }

  static Projective TimesLeastMagnitude(const PerLane<BucketSum>& sums,
                                        const Projective& p) {
    unsigned any = 0;
    for (const BucketSum* sum : sums.lane) any |= sum->terms.back().magnitude;
    const auto times_bit = [&](int bit) {
      Mask set;
      for (int lane = 0; lane < F::kLanes; ++lane) {
        set |= Mask::InLane(lane, sums[lane]->terms.back().magnitude >> bit);
      }
      return G::Select(set, p, G::Identity());
    };
    int bit = std::bit_width(any) - 1;
    DoubleBuffer<Projective> multiple(times_bit(bit));
    while (--bit >= 0) {
      multiple.Update(
          [&] { return G::Add(G::Double(*multiple), times_bit(bit)); });
    }
    return *multiple;
  }

  // Makes each row as long as some lane needs it, with one inversion for all.
  static Rows Tabulate(const PerLane<InterleavedSum>& sums) {
    // A row is made from that of the part before, which is thus no shorter.
    std::vector<std::array<int, G::kParts>> lengths;
    for (const InterleavedSum* sum : sums.lane) {
      lengths.resize(std::max(lengths.size(), sum->bases.size()));
      for (const InterleavedSum::Digit& digit : sum->digits) {
        for (int part = 0; part <= digit.part; ++part) {
          int& length = lengths[digit.base][part];
          length = std::max(length, digit.magnitude);
        }
      }
    }
    Rows rows(lengths.size());
    std::vector<Projective> multiples;
    for (size_t base = 0; base < rows.size(); ++base) {
      WordsIn<F> words;
      for (int lane = 0; lane < F::kLanes; ++lane) {
        const std::vector<const uint64_t*>& bases = sums[lane]->bases;
        words.lane[lane] = bases[std::min(base, bases.size() - 1)];
      }
      const Affine p = G::Load(words, Mask::None());
      rows[base][0].reserve(lengths[base][0]);
      rows[base][0].push_back(p);
      for (int m = 2; m <= lengths[base][0]; ++m) {
        multiples.push_back(m == 2 ? G::Double(G::ToProjective(p))
                                   : G::Add(multiples.back(), p));
      }
    }
    std::vector<Affine> normalized(multiples.size());
    if (!multiples.empty()) G::NormalizeAll(multiples, normalized);
    auto next = normalized.begin();
    for (size_t base = 0; base < rows.size(); ++base) {
      auto& row = rows[base];
      for (int m = 2; m <= lengths[base][0]; ++m) row[0].push_back(*next++);
      if constexpr (G::kParts > 1) {
        for (int part = 1; part < G::kParts; ++part) {
          row[part].reserve(lengths[base][part]);
          for (int i = 0; i < lengths[base][part]; ++i) {
            row[part].push_back(G::Endomorphism(row[part - 1][i]));
          }
        }
      }
    }
    return rows;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_VARTIME_SUMS_H_
