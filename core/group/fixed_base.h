// Fixed-base scalar multiplication in any group: from a table, with no
// doublings.
//
// A table has a row for each window: the positive digits' multiples of B^window
// times the base. One table serves every part of the split.

#ifndef PAIRINGD_CORE_GROUP_FIXED_BASE_H_
#define PAIRINGD_CORE_GROUP_FIXED_BASE_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/algebra/field.h"
#include "core/base/double_buffer.h"
#include "core/base/fast_path.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/group/entry_sum.h"
#include "core/group/recoder.h"
#include "core/group/scalar.h"
#include "core/group/windows.h"

namespace pairingd::core {

template <PrimeOrderGroup G>
class FixedBaseMultiplier {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;
  using W = Windows<G, G::kTableBase>;

 public:
  explicit FixedBaseMultiplier(const Order& order)
      : recoder_(order, G::ScalarSplit(), G::kTableBase) {}

  static constexpr size_t kRowWords = G::kTableBase / 2 * G::kWords;
  int rows() const { return recoder_.windows(); }
  size_t words() const { return rows() * kRowWords; }

  // About how many additions a table takes, and then a multiple.
  int table_cost() const { return W::Cost(rows(), rows()); }
  int cost() const { return recoder_.size(); }

  // Writes the first entry of every row.
  void StartTable(const Affine& base, const WordsOut<F>& table) const {
    SecretVector<Projective> firsts = {G::ToProjective(base)};
    firsts.reserve(rows());
    while (firsts.size() < rows()) {
      firsts.push_back(W::TimesBase(firsts.back()));
    }
    SecretVector<Affine> normalized(firsts.size());
    G::NormalizeAll(firsts, normalized);
    for (int i = 0; i < rows(); ++i) {
      G::Store(normalized[i], table + i * kRowWords);
    }
  }

  // Writes the rest of a row. Rows are independent, so one table fills lanes.
  static void FinishRow(const WordsOut<F>& words) {
    WordsIn<F> first;
    for (int lane = 0; lane < F::kLanes; ++lane) first.lane[lane] = words[lane];
    typename W::Row row;
    W::FillRow(G::Load(first, Mask::None()), row);
    for (size_t i = 1; i < row.size(); ++i) {
      G::Store(row[i], words + i * G::kWords);
    }
  }

  // k times the base of `table`, which is not the identity.
  Projective Multiply(const WordsIn<F>& table,
                      const typename W::Scalars& k) const {
    // One prefetch in each row loads its page into the TLB ahead of time.
    for (int window = 0; window < rows(); ++window) {
      for (const uint64_t* first : table.lane) {
        Prefetch(first + window * kRowWords + kRowWords / 2, 1);
      }
    }
    const typename W::Digits digits(recoder_, k);
    std::array<EntrySum<G>, G::kParts> sums;
    for (int window = 0; window < rows(); ++window) {
      uint64_t chosen[G::kParts][F::kLanes * G::kWords];
      for (int lane = 0; lane < F::kLanes; ++lane) {
        Scan(table[lane] + window * kRowWords, digits.At(0, window)[lane],
             &chosen[0][lane * G::kWords], F::kLanes * G::kWords);
      }
      for (int part = 0; part < G::kParts; ++part) {
        // The next rows come from main memory during this window's sums.
        for (int lane = part; lane < F::kLanes && window + 1 < rows();
             lane += G::kParts) {
          Prefetch(table[lane] + (window + 1) * kRowWords, kRowWords);
        }
        sums[part].Add(chosen[part], digits.At(part, window), /*full=*/true);
      }
    }
    return Horner<G>([&](int part) -> auto& { return sums[part].Finish(); });
  }

  // Whether the lanes can share out one multiplication.
  static constexpr bool kSpreads = Shuffles<F> && F::kLanes % G::kParts == 0;

  // Multiply for one scalar, in lane 0. Lane i takes part i mod kParts of every
  // few windows, and a tree of sums joins the lanes.
  Projective LoneMultiply(const uint64_t* table, const Scalar& k) const
    requires kSpreads
  {
    NoteFastPath(FastPath::kLoneMultiply);
    static constexpr Digit kZero = {};
    SecretVector<Digit> digits(recoder_.size());
    recoder_.Recode(k, digits);
    EntrySum<G> lanes;
    constexpr int kWindowsAtOnce = F::kLanes / G::kParts;
    for (int first = 0; first < rows(); first += kWindowsAtOnce) {
      const int count = std::min(kWindowsAtOnce, rows() - first);
      uint64_t chosen[F::kLanes * G::kWords] = {};
      auto own = W::DigitPerLane::Broadcast(&kZero);
      for (int i = 0; i < count; ++i) {
        const int window = first + i;
        const int lane = i * G::kParts;
        Scan(table + window * kRowWords, &digits[window],
             &chosen[lane * G::kWords], G::kWords);
        for (int part = 0; part < G::kParts; ++part) {
          own.lane[lane + part] = &digits[part * rows() + window];
        }
      }
      lanes.Add(chosen, own, /*full=*/count == kWindowsAtOnce);
    }
    DoubleBuffer<Projective> sum(lanes.Finish());
    std::array<int, F::kLanes> sources;
    for (int distance = F::kLanes / 2; distance >= G::kParts; distance /= 2) {
      for (int i = 0; i < F::kLanes; ++i) sources[i] = i ^ distance;
      sum.Update([&] { return G::Add(*sum, sum->Shuffle(sources)); });
    }
    const auto in_all_lanes = [&](int part) {
      sources.fill(part);
      return sum->Shuffle(sources);
    };
    if constexpr (G::kHasLoneHorner) {
      NoteFastPath(FastPath::kLoneHorner);
      return G::LoneHorner(in_all_lanes);
    } else {
      return Horner<G>(in_all_lanes);
    }
  }

 private:
  static void Prefetch(const uint64_t* words, size_t count) {
    constexpr size_t kLineWords = 8;
    for (size_t at = 0; at < count; at += kLineWords) {
      __builtin_prefetch(words + at, /*rw=*/0, /*locality=*/1);
    }
  }

  // Copies each part's entry of a stored row to `out`, `stride` words apart.
  // `digit` is the first part's, among all that Recode wrote. One reading of
  // every entry serves all parts.
  [[gnu::noinline]] void Scan(const uint64_t* row, const Digit* digit,
                              uint64_t* out, size_t stride) const {
    // A run of words that the compiler keeps in whatever registers there are,
    // and how many it has room for. Eight lanes mean AVX-512, with registers to
    // spare.
    constexpr int kSpareRegisters = F::kLanes == 8 ? 20 : G::kParts;
    constexpr int kRun = std::min<int>(8, std::bit_floor(unsigned{G::kWords}));
    constexpr int kRuns =
        std::min(kSpareRegisters / G::kParts, (G::kWords + kRun - 1) / kRun);
    using Run = uint64_t __attribute__((vector_size(8 * kRun)));
    constexpr int kEntries = G::kTableBase / 2;
    int64_t masks[G::kParts][kEntries];
    for (int part = 0; part < G::kParts; ++part) {
      const int64_t entry = ValueBarrier(digit[part * rows()].entry);
      for (int i = 0; i < kEntries; ++i) {
        masks[part][i] = ((entry ^ (i + 1)) - 1) >> 63;
      }
    }
    MemoryBarrier(masks);
    for (int at = 0; at < G::kWords; at += kRuns * kRun) {
      // The last runs may overlap those before.
      const auto start = [&](int r) {
        return std::min(at + r * kRun, G::kWords - kRun);
      };
      Run sums[G::kParts][kRuns] = {};
#pragma unroll 2
      for (int i = 0; i < kEntries; ++i) {
#pragma unroll
        for (int r = 0; r < kRuns; ++r) {
          Run run;
          std::memcpy(&run, row + i * G::kWords + start(r), sizeof(run));
#pragma unroll
          for (int part = 0; part < G::kParts; ++part) {
            sums[part][r] |= run & static_cast<uint64_t>(masks[part][i]);
          }
        }
      }
#pragma unroll
      for (int part = 0; part < G::kParts; ++part) {
#pragma unroll
        for (int r = 0; r < kRuns; ++r) {
          std::memcpy(out + part * stride + start(r), &sums[part][r],
                      sizeof(Run));
        }
      }
    }
  }

  Recoder recoder_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_FIXED_BASE_H_
