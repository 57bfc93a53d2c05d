// A field that counts its operations, to check the costs that papers state:
//
//   using F = CountingField<PortableTernaryField<TernaryTrinomial<97, 12>>>;
//   const OperationCounts counts = F::Count([&] { c = a * b.Inverse(); });

#ifndef PAIRINGD_CORE_PAPERS_COUNTING_FIELD_H_
#define PAIRINGD_CORE_PAPERS_COUNTING_FIELD_H_

#include <cstdint>

#include "core/algebra/field.h"
#include "core/base/mask.h"

namespace pairingd::core {

// An inversion or a square root counts once, whatever it is made of.
struct OperationCounts {
  bool operator==(const OperationCounts&) const = default;

  int64_t products = 0;
  int64_t squarings = 0;
  int64_t cubings = 0;
  int64_t inversions = 0;
  int64_t square_roots = 0;
};

template <Field F>
class CountingField : public EagerReduction<CountingField<F>> {
 public:
  static constexpr int kLanes = F::kLanes;
  static constexpr int kCharacteristic = F::kCharacteristic;
  // Zero if `F` states none.
  static constexpr int kDegree = [] {
    if constexpr (requires { F::kDegree; }) return F::kDegree;
    return 0;
  }();
  static constexpr int kBits = [] {
    if constexpr (requires { F::kBits; }) return F::kBits;
    return 0;
  }();
  static constexpr int kBytes = F::kBytes;
  static constexpr int kWords = F::kWords;

  // The operations on elements of this type that `work` performs.
  template <typename Work>
  static OperationCounts Count(Work work) {
    counts_ = {};
    work();
    return counts_;
  }

  CountingField() = default;
  explicit CountingField(const F& value) : value_(value) {}
  const F& value() const { return value_; }

  static CountingField Zero() { return CountingField(F::Zero()); }
  static CountingField One() { return CountingField(F::One()); }

  // Out of line, because what is counted needs no speed and should compile
  // quickly.
  [[gnu::noinline]] CountingField operator+(const CountingField& b) const {
    return CountingField((value_ + b.value_).WeakReduce());
  }
  [[gnu::noinline]] CountingField operator-(const CountingField& b) const {
    return CountingField((value_ - b.value_).WeakReduce());
  }
  [[gnu::noinline]] CountingField operator-() const {
    return CountingField(-value_);
  }

  CountingField operator*(const CountingField& b) const {
    ++counts_.products;
    return CountingField(value_ * b.value_);
  }
  CountingField Square() const {
    ++counts_.squarings;
    return CountingField(value_.Square());
  }
  CountingField SquareTimes(int count) const {
    counts_.squarings += count;
    return CountingField(value_.SquareTimes(count));
  }
  CountingField Cube(int count = 1) const {
    counts_.cubings += count;
    return CountingField(value_.Cube(count));
  }
  CountingField Inverse() const {
    ++counts_.inversions;
    return CountingField(value_.Inverse());
  }
  CountingField Sqrt() const {
    ++counts_.square_roots;
    return CountingField(value_.Sqrt());
  }
  Mask Sqrt(CountingField* root) const {
    ++counts_.square_roots;
    return value_.Sqrt(&root->value_);
  }

  Mask IsZero() const { return value_.IsZero(); }
  static CountingField Select(Mask mask, const CountingField& a,
                              const CountingField& b) {
    return CountingField(F::Select(mask, a.value_, b.value_));
  }

  static Mask FromBytes(BytesIn<F> bytes, CountingField* out) {
    return F::FromBytes(bytes, &out->value_);
  }
  void ToBytes(BytesOut<F> bytes) const { value_.ToBytes(bytes); }
  static CountingField Load(WordsIn<F> words) {
    return CountingField(F::Load(words));
  }
  void Store(WordsOut<F> words) const { value_.Store(words); }

 private:
  static inline thread_local OperationCounts counts_;

  F value_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_PAPERS_COUNTING_FIELD_H_
