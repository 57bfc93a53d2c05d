// The Group interface over one kernel's types: it moves jobs into lanes and
// results out, and holds no mathematics.

#ifndef PAIRINGD_CORE_SUITE_KERNEL_GROUP_H_
#define PAIRINGD_CORE_SUITE_KERNEL_GROUP_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/fast_path.h"
#include "core/base/hash_function.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/point_codec.h"
#include "core/group/fixed_base.h"
#include "core/group/group_law.h"
#include "core/group/splitter.h"
#include "core/group/variable_base.h"
#include "core/group/vartime_sums.h"
#include "core/group/windows.h"
#include "core/suite/job_order.h"
#include "core/suite/lane_set.h"
#include "core/suite/suite.h"
#include "core/torus/foreign_forms.h"
#include "core/torus/value_codec.h"

namespace pairingd::core {

// The steps that points and values share.
template <PrimeOrderGroup G, typename Interface>
class KernelGroup : public Interface {
  using F = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Projective = typename G::Projective;

 public:
  explicit KernelGroup(const Order& order)
      : variable_base_(order), fixed_base_(order) {}

  size_t element_words() const override { return G::kWords; }
  size_t table_bytes() const override {
    return fixed_base_.words() * sizeof(uint64_t);
  }
  int table_payoff() const override {
    return 1 + fixed_base_.table_cost() /
                   (variable_base_.cost() - fixed_base_.cost());
  }
  const Splitter& splitter() const override {
    return variable_base_.splitter();
  }

  void Tabulate(Jobs<TabulateJob> jobs) const override {
    const FieldScope<F> scope;
    std::vector<uint64_t*> rows;
    ForEachLaneSet<F>(jobs, [&](const LaneSet<F, TabulateJob>& set) {
      const auto base = set.template Load<G>(
          [](const TabulateJob& job) -> auto& { return *job.base; });
      const WordsOut<F> tables =
          set.Allocate(fixed_base_.words(), base.identity);
      fixed_base_.StartTable(base, tables);
      for (int lane = 0; lane < set.size(); ++lane) {
        for (int row = 0; row < fixed_base_.rows(); ++row) {
          rows.push_back(tables[lane] +
                         row * FixedBaseMultiplier<G>::kRowWords);
        }
      }
    });
    ForEachLaneSet<F, uint64_t>(rows, [](const LaneSet<F, uint64_t>& set) {
      FixedBaseMultiplier<G>::FinishRow(
          set.Pointers([](uint64_t& first) { return &first; }));
    });
  }

  void Multiply(Jobs<MultiplyJob> jobs) const override {
    const FieldScope<F> scope;
    for (const std::vector<MultiplyJob*>& alike : SortByTable(jobs)) {
      MultiplyAlike(alike);
    }
  }

  void Sum(Jobs<SumJob> jobs) const override {
    const FieldScope<F> scope;
    ForEachLaneSet<F, SumJob>(SortByLength(jobs), [](const auto& set) {
      if constexpr (Shuffles<F>) {
        if (set.size() == 1 && set[0].terms.size() > F::kLanes) {
          return set.template Store<G>(Normalize<G>(LoneSum(set[0])));
        }
      }
      set.template Store<G>(Normalize<G>(SumSet(set)));
    });
  }

  void SumBucketsVartime(Jobs<BucketJob> jobs) const override {
    AddUpVartime(jobs);
  }
  void InterleaveVartime(Jobs<InterleaveJob> jobs) const override {
    AddUpVartime(jobs);
  }

 private:
  // Sets each job's `out` from what `compute` returns for its set of lanes. One
  // inversion serves them all.
  template <typename Job, typename Function>
  static void StoreNormalized(Jobs<Job> jobs, Function compute) {
    SecretVector<Projective> results;
    results.reserve((jobs.size() + F::kLanes - 1) / F::kLanes);
    ForEachLaneSet<F>(jobs, [&](const LaneSet<F, Job>& set) {
      results.push_back(compute(set));
    });
    SecretVector<Affine> normalized(results.size());
    G::NormalizeAll(results, normalized);
    const Affine* next = normalized.data();
    ForEachLaneSet<F>(jobs, [&](const LaneSet<F, Job>& set) {
      set.template Store<G>(*next++);
    });
  }

  template <typename Job>
  static void AddUpVartime(Jobs<Job> jobs) {
    if (jobs.empty()) return;
    const FieldScope<F> scope;
    StoreNormalized(jobs, [](const LaneSet<F, Job>& set) {
      return VartimeSums<G>::AddUp(
          set.Pointers([](const Job& job) { return &job.sum; }));
    });
  }

  // The first job is the longest.
  static Projective SumSet(const LaneSet<F, SumJob>& set) {
    const Element identity = {SecretVector<uint64_t>(G::kWords), true};
    Projective sum = G::Identity();
    for (size_t i = 0; i < set[0].terms.size(); ++i) {
      const auto term = [&](const SumJob& job) {
        return i < job.terms.size() ? job.terms[i] : SumJob::Term{&identity};
      };
      const Affine next = G::Negate(
          set.template Load<G>(
              [&](const SumJob& job) -> auto& { return *term(job).element; }),
          set.Where([&](const SumJob& job) { return term(job).negate; }));
      sum = i == 0 ? G::ToProjective(next) : G::Add(sum, next);
    }
    return sum;
  }

  // The terms are dealt out, and a tree of sums joins the lanes.
  static Projective LoneSum(const SumJob& job) {
    NoteFastPath(FastPath::kLoneSum);
    std::array<SumJob, F::kLanes> shares;
    std::array<SumJob*, F::kLanes> addresses;
    for (int i = 0; i < F::kLanes; ++i) addresses[i] = &shares[i];
    for (size_t i = 0; i < job.terms.size(); ++i) {
      shares[i % F::kLanes].terms.push_back(job.terms[i]);
    }
    Projective sum = SumSet(LaneSet<F, SumJob>(addresses));
    std::array<int, F::kLanes> partners;
    for (int distance = 1; distance < F::kLanes; distance *= 2) {
      for (int i = 0; i < F::kLanes; ++i) partners[i] = i ^ distance;
      sum = G::Add(sum, sum.Shuffle(partners));
    }
    return sum;
  }

  static Affine Bases(const LaneSet<F, MultiplyJob>& set) {
    return set.template Load<G>(
        [](const MultiplyJob& job) -> auto& { return *job.base; });
  }

  // All of `jobs` have tables, or none.
  void MultiplyAlike(Jobs<MultiplyJob> jobs) const {
    if constexpr (G::kHasLibraryMultiply) {
      if (!HasTable(*jobs[0])) {
        NoteFastPath(FastPath::kLibraryMultiply);
        return ForEachLaneSet<F>(jobs, [](const LaneSet<F, MultiplyJob>& set) {
          set.template Store<G>(G::Multiply(Bases(set), *set[0].scalar));
        });
      }
    }
    StoreNormalized(jobs, [&](const LaneSet<F, MultiplyJob>& set) {
      return MultiplySet(set);
    });
  }

  Projective MultiplySet(const LaneSet<F, MultiplyJob>& set) const {
    const auto scalars =
        set.Pointers([](const MultiplyJob& job) { return job.scalar; });
    if constexpr (!G::kHasLibraryMultiply) {
      if (!HasTable(set[0])) {
        if constexpr (VariableBaseMultiplier<G>::kSpreads) {
          if (set.size() == 1) {
            return variable_base_.LoneMultiply(Bases(set), *scalars[0]);
          }
        }
        return variable_base_.Multiply(Bases(set), scalars);
      }
    }
    const WordsIn<F> tables = set.Pointers(
        [](const MultiplyJob& job) { return job.table->words.data(); });
    if constexpr (FixedBaseMultiplier<G>::kSpreads) {
      if (set.size() == 1) {
        return fixed_base_.LoneMultiply(tables[0], *scalars[0]);
      }
    }
    return fixed_base_.Multiply(tables, scalars);
  }

  VariableBaseMultiplier<G> variable_base_;
  FixedBaseMultiplier<G> fixed_base_;
};

// `G` suits PointCodec, and also has:
//
//   static std::unique_ptr<PointFormat> Format();
//   static constexpr std::string_view kGenerator;  // Hex, default encoding.
//   // Input i goes to lane i; there may be fewer inputs than lanes.
//   static Affine Hash(const PointFormat&, std::span<const HashInput>);
//   static constexpr bool kHashesInVariableTime;
//   // Optional: an array, if there is more than SHA-256.
//   static constexpr auto kHashFunctions;
template <PrimeOrderGroup G>
class KernelPointGroup final : public KernelGroup<G, PointGroup> {
  using F = typename G::Coordinate;
  using Codec = PointCodec<G>;

 public:
  explicit KernelPointGroup(const Order& order)
      : KernelGroup<G, PointGroup>(order), format_(G::Format()) {
    const std::string bytes =
        BigUint::FromHex(G::kGenerator).ToBytes(G::kGenerator.size() / 2);
    DecodeJob job = {bytes, encodings().front().encoding};
    Decode({{&job}});
    ABSL_CHECK(job.verdict == Verdict::kOk) << "bad generator";
    generator_ = job.out;
  }

  std::span<const EncodingSize> encodings() const override {
    return format_->encodings();
  }
  const Element& generator() const override { return generator_; }

  void Decode(Jobs<DecodeJob> jobs) const override {
    const FieldScope<F> scope;
    ForEachLaneSet<F>(jobs, [&](const LaneSet<F, DecodeJob>& set) {
      typename Codec::Points points;
      bool any_well_formed = false;
      for (int lane = 0; lane < set.size(); ++lane) {
        DecodeJob& job = set[lane];
        job.verdict = format_->Unpack(job.encoding, job.bytes, &points[lane]);
        any_well_formed |= job.verdict == Verdict::kOk;
      }
      if (!any_well_formed) return;
      const typename Codec::Decoded decoded = Codec::Decode(*format_, points);
      set.template Store<G>(decoded.point);
      for (int lane = 0; lane < set.size(); ++lane) {
        Verdict& verdict = set[lane].verdict;
        if (verdict == Verdict::kOk) verdict = decoded.VerdictOf(lane);
      }
    });
  }

  void Encode(Jobs<EncodeJob> jobs) const override {
    const FieldScope<F> scope;
    ForEachLaneSet<F>(jobs, [&](const LaneSet<F, EncodeJob>& set) {
      const typename Codec::Points points = Codec::Encode(set.template Load<G>(
          [](const EncodeJob& job) -> auto& { return *job.element; }));
      for (int lane = 0; lane < set.size(); ++lane) {
        set[lane].out = format_->Pack(set[lane].encoding, points[lane]);
      }
    });
  }

  std::span<const HashFunction> hash_functions() const override {
    if constexpr (requires { G::kHashFunctions; }) {
      return G::kHashFunctions;
    } else {
      return PointGroup::hash_functions();
    }
  }
  bool hashes_in_variable_time() const override {
    return G::kHashesInVariableTime;
  }

  void Hash(Jobs<HashJob> jobs) const override {
    const FieldScope<F> scope;
    ForEachLaneSet<F>(jobs, [&](const LaneSet<F, HashJob>& set) {
      HashInput inputs[F::kLanes];
      for (int lane = 0; lane < set.size(); ++lane) {
        inputs[lane] = {set[lane].message, set[lane].dst, set[lane].function};
      }
      set.template Store<G>(
          G::Hash(*format_, std::span(inputs).first(set.size())));
    });
  }

 private:
  std::unique_ptr<PointFormat> format_;
  Element generator_;
};

// `G` suits ValueCodec, and lists its encodings, default first, in the array
// `G::kEncodings`.
template <PrimeOrderGroup G>
class KernelValueGroup final : public KernelGroup<G, Group> {
  using F = typename G::Coordinate;
  using Codec = ValueCodec<G>;

 public:
  explicit KernelValueGroup(const Order& order) : KernelGroup<G, Group>(order) {
    for (const Encoding encoding : G::kEncodings) {
      encodings_.push_back({encoding, Codec::SizeOf(UnderlyingForm(encoding))});
    }
  }

  std::span<const EncodingSize> encodings() const override {
    return encodings_;
  }

  void Decode(Jobs<DecodeJob> jobs) const override {
    const FieldScope<F> scope;
    for (const std::vector<DecodeJob*>& alike : SortByForm(jobs)) {
      ForEachLaneSet<F, DecodeJob>(alike, DecodeSet);
    }
  }

  void Encode(Jobs<EncodeJob> jobs) const override {
    const FieldScope<F> scope;
    for (const std::vector<EncodeJob*>& alike : SortByForm(jobs)) {
      ForEachLaneSet<F, EncodeJob>(alike, EncodeSet);
    }
  }

 private:
  static void DecodeSet(const LaneSet<F, DecodeJob>& set) {
    const Encoding form = UnderlyingForm(set[0].encoding);
    const size_t size = Codec::SizeOf(form);
    SecretVector<uint8_t> bytes(F::kLanes * size);
    for (int lane = 0; lane < set.size(); ++lane) {
      const DecodeJob& job = set[lane];
      if (job.bytes.size() != size) continue;
      ToUnderlyingForm(
          job.encoding,
          {reinterpret_cast<const uint8_t*>(job.bytes.data()), size},
          {&bytes[lane * size], size});
    }
    const typename Codec::Decoded decoded =
        Codec::Decode(form, BytesIn<F>::Strided(bytes.data(), size));
    set.template Store<G>(decoded.value);
    for (int lane = 0; lane < set.size(); ++lane) {
      set[lane].verdict = set[lane].bytes.size() == size
                              ? decoded.VerdictOf(lane)
                              : Verdict::kWrongLength;
    }
  }

  static void EncodeSet(const LaneSet<F, EncodeJob>& set) {
    const Encoding form = UnderlyingForm(set[0].encoding);
    const size_t size = Codec::SizeOf(form);
    SecretVector<uint8_t> bytes(F::kLanes * size);
    Codec::Encode(form, set.template Load<G>([](const EncodeJob& job) -> auto& {
      return *job.element;
    }),
                  BytesOut<F>::Strided(bytes.data(), size));
    for (int lane = 0; lane < set.size(); ++lane) {
      EncodeJob& job = set[lane];
      job.out.resize(size);
      FromUnderlyingForm(job.encoding, {&bytes[lane * size], size},
                         {reinterpret_cast<uint8_t*>(job.out.data()), size});
    }
  }

  std::vector<EncodingSize> encodings_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_KERNEL_GROUP_H_
