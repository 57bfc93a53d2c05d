// The Suite interface over one kernel's types. Each family in core/family
// supplies what it takes.

#ifndef PAIRINGD_CORE_SUITE_KERNEL_SUITE_H_
#define PAIRINGD_CORE_SUITE_KERNEL_SUITE_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/algebra/field.h"
#include "core/base/fast_path.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/group/group_law.h"
#include "core/group/scalar.h"
#include "core/suite/job_order.h"
#include "core/suite/kernel_group.h"
#include "core/suite/lane_set.h"
#include "core/suite/suite.h"

namespace pairingd::core {

// `Pairing` names the groups `G1`, `G2` (the same type on a symmetric suite)
// and `Gt`, and has, with Value = Gt::Projective:
//
//   static constexpr BigUint kOrder;
//   // A product of up to MillerChunk::kMaxDepth pairs, none with the identity.
//   static Value MillerLoop(span<const G1::Affine>, span<const G2::Affine>);
//   // The class of the pairing value, in the quotient group.
//   static Value FinalExponentiation(const Value&);
//
//   // G1 or G2 where precomputed lines save time, and otherwise void.
//   using LinesGroup = ...;
//   // Whether a lone request can put the spare lanes to work.
//   static constexpr bool kHasLonePaths;
//
// With a LinesGroup, it also has:
//
//   static constexpr int kLinesWords;
//   static void PrepareLines(const LinesGroup::Affine&, const WordsOut&);
//   // The first operands are the points of the other group.
//   static Value MillerLoop(span<const Affine>, span<const WordsIn>);
//
// With lone paths, it also has `LoneMillerLoop` and `LoneFinalExponentiation`,
// whose operands and results are the same in all lanes.
template <typename Pairing>
class KernelSuite final : public Suite {
  using G1 = typename Pairing::G1;
  using G2 = typename Pairing::G2;
  using Gt = typename Pairing::Gt;
  using Value = typename Gt::Projective;
  using F = typename Gt::Coordinate;

  static constexpr bool kSymmetric = std::is_same_v<G1, G2>;
  static constexpr bool kHasLines =
      !std::is_void_v<typename Pairing::LinesGroup>;
  static constexpr bool kLinesOfG2 =
      std::is_same_v<typename Pairing::LinesGroup, G2>;

 public:
  KernelSuite()
      : order_(Pairing::kOrder), g1_(order_), g2_(order_), gt_(order_) {}

  int lanes() const override { return F::kLanes; }
  const Order& order() const override { return order_; }
  const PointGroup& g1() const override { return g1_; }
  const PointGroup& g2() const override {
    if constexpr (kSymmetric) {
      return g1_;
    } else {
      return g2_;
    }
  }
  const Group& gt() const override { return gt_; }

  const PointGroup* lines_group() const override {
    if (!kHasLines) return nullptr;
    return kLinesOfG2 ? &g2() : &g1();
  }
  size_t lines_bytes() const override {
    if constexpr (kHasLines) return Pairing::kLinesWords * sizeof(uint64_t);
    return 0;
  }

  void PrepareLines(Jobs<LinesJob> jobs) const override {
    const FieldScope<F> scope;
    if constexpr (kHasLines) {
      ForEachLaneSet<F>(jobs, [](const LaneSet<F, LinesJob>& set) {
        const auto point = set.template Load<typename Pairing::LinesGroup>(
            [](const LinesJob& job) -> auto& { return *job.point; });
        Pairing::PrepareLines(
            point, set.Allocate(Pairing::kLinesWords, point.identity));
      });
    }
  }

  void MillerLoop(Jobs<MillerJob> jobs) const override {
    const FieldScope<F> scope;
    std::vector<MillerChunk> chunks =
        CutIntoChunks(jobs, F::kLanes, Value::kWords);
    ForEachLaneSet<F, MillerChunk>(AddressesOf(chunks), [](const auto& set) {
      MillerSet(set).Store(
          set.Pointers([](const MillerChunk& chunk) { return chunk.out; }));
    });
  }

  void FinalExponentiation(Jobs<FinalExponentiationJob> jobs) const override {
    const FieldScope<F> scope;
    std::vector<FinalExponentiationTask> tasks =
        ListValues(jobs, Value::kWords);
    uint64_t one[Value::kWords];
    Value::One().Store(WordsOut<F>::Broadcast(one));
    ForEachLaneSet<F, FinalExponentiationTask>(
        AddressesOf(tasks), [&](const auto& set) {
          const auto factor = [&](size_t i) {
            return Value::Load(
                set.Pointers([&](const FinalExponentiationTask& task) {
                  return i < task.values.size() ? task.values[i] : one;
                }));
          };
          Value product = factor(0);
          for (size_t i = 1; i < set[0].values.size(); ++i) {
            product = product * factor(i);
          }
          set.template Store<Gt>(Normalize<Gt>(
              FinalExponentiationOf(product, /*lone=*/set.size() == 1)));
        });
    for (FinalExponentiationTask& task : tasks) {
      task.job->out = std::move(task.out);
    }
  }

 private:
  struct NoGroup {
    explicit NoGroup(const Order& /*order*/) {}
  };

  template <typename T>
  static std::vector<T*> AddressesOf(std::vector<T>& items) {
    std::vector<T*> addresses;
    addresses.reserve(items.size());
    for (T& item : items) addresses.push_back(&item);
    return addresses;
  }

  // One `member` of every pair. The inverse of a pairing is that of a negated
  // point, so a side that `takes_signs` is negated where the pair says invert.
  template <typename G>
  static SecretVector<typename G::Affine> LoadSide(
      const LaneSet<F, MillerChunk>& set,
      const Element* MillerJob::Pair::* member, bool takes_signs) {
    SecretVector<typename G::Affine> points;
    points.reserve(set[0].depth);
    for (int i = 0; i < set[0].depth; ++i) {
      points.push_back(
          G::Negate(set.template Load<G>([&](const MillerChunk& s) -> auto& {
            return *(s.pairs[i]->*member);
          }),
                    set.Where([&](const MillerChunk& s) {
                      return takes_signs && s.pairs[i]->invert;
                    })));
    }
    return points;
  }

  static Value MillerSet(const LaneSet<F, MillerChunk>& set) {
    if constexpr (kHasLines) {
      if (set[0].uses_lines) {
        NoteFastPath(FastPath::kLines);
        std::vector<WordsIn<F>> lines(set[0].depth);
        for (size_t i = 0; i < lines.size(); ++i) {
          lines[i] = set.Pointers([&](const MillerChunk& s) {
            return s.pairs[i]->lines->words.data();
          });
        }
        return MillerLoopOf(
            set,
            LoadSide<std::conditional_t<kLinesOfG2, G1, G2>>(
                set, kLinesOfG2 ? &MillerJob::Pair::g1 : &MillerJob::Pair::g2,
                true),
            lines);
      }
    }
    return MillerLoopOf(set, LoadSide<G1>(set, &MillerJob::Pair::g1, true),
                        LoadSide<G2>(set, &MillerJob::Pair::g2, false));
  }

  template <typename P, typename Q>
  static Value MillerLoopOf(const LaneSet<F, MillerChunk>& set, const P& p,
                            const Q& q) {
    if constexpr (Pairing::kHasLonePaths) {
      // Spare lanes repeat the last chunk.
      if (set[0].out == set[F::kLanes - 1].out) {
        NoteFastPath(FastPath::kLoneMillerLoop);
        return Pairing::LoneMillerLoop(p, q);
      }
    }
    return Pairing::MillerLoop(p, q);
  }

  static Value FinalExponentiationOf(const Value& f, bool lone) {
    if constexpr (Pairing::kHasLonePaths) {
      if (lone) {
        NoteFastPath(FastPath::kLoneFinalExponentiation);
        return Pairing::LoneFinalExponentiation(f);
      }
    }
    return Pairing::FinalExponentiation(f);
  }

  Order order_;
  KernelPointGroup<G1> g1_;
  std::conditional_t<kSymmetric, NoGroup, KernelPointGroup<G2>> g2_;
  KernelValueGroup<Gt> gt_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_KERNEL_SUITE_H_
