// What all extension fields share: they are vectors over their base field.

#ifndef PAIRINGD_CORE_ALGEBRA_EXTENSION_H_
#define PAIRINGD_CORE_ALGEBRA_EXTENSION_H_

#include <type_traits>
#include <utility>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/linear.h"
#include "core/base/mask.h"

namespace pairingd::core {

template <typename Coefficient, int kSize>
struct PlainVector;

// A coefficient's slices, as linear.h defines them, if it has any.
template <typename Coefficient>
struct SlicesOf {
  static constexpr int kSlices = 0;
  using Slice = Coefficient;
};
template <Sliced Coefficient>
struct SlicesOf<Coefficient> {
  static constexpr int kSlices = Coefficient::kSlices;
  using Slice = typename Coefficient::Slice;
};

// `Self` as `kSize` coefficients, lowest power first, with their sums.
template <typename Self, typename Coefficient, int kSize>
struct CoefficientVector {
  // The vector whose coefficient i is `f(i)`.
  template <typename Function>
  [[gnu::always_inline]] static Self Generate(Function f) {
    static_assert(kSize == 2 || kSize == 3);
    if constexpr (kSize == 2) {
      return Self{f(0), f(1)};
    } else {
      return Self{f(0), f(1), f(2)};
    }
  }

  const Coefficient& operator[](int i) const { return c[i]; }
  Coefficient& operator[](int i) { return c[i]; }

  Self operator+(const Self& b) const {
    return Generate([&](int i) { return c[i] + b[i]; });
  }
  Self operator-(const Self& b) const {
    return Generate([&](int i) { return c[i] - b[i]; });
  }
  Self operator-() const {
    return Generate([&](int i) { return -c[i]; });
  }

  static Self Select(Mask mask, const Self& a, const Self& b) {
    return Generate(
        [&](int i) { return Coefficient::Select(mask, a[i], b[i]); });
  }

  Self WeakReduce() const {
    return Generate([&](int i) { return c[i].WeakReduce(); });
  }

  // For headroom.h.
  static constexpr int kHeadroom = kHeadroomOf<Coefficient>;
  Self Carried() const {
    return Generate([&](int i) { return c[i].Carried(); });
  }
  Self Without(const Self& b) const
    requires requires(Coefficient x) { x.Without(x); }
  {
    return Generate([&](int i) { return c[i].Without(b[i]); });
  }

  static constexpr bool kShuffles = Shuffles<Coefficient>;
  template <typename Sources>
  Self Shuffle(const Sources& sources) const {
    return Generate([&](int i) { return c[i].Shuffle(sources); });
  }

  static constexpr int kSlices = SlicesOf<Coefficient>::kSlices;
  using Slice = PlainVector<typename SlicesOf<Coefficient>::Slice, kSize>;
  [[gnu::always_inline]] auto GetSlice(int slice) const {
    return Slice::Generate([&](int i) { return c[i].GetSlice(slice); });
  }
  template <typename T>
  [[gnu::always_inline]] void SetSlice(int slice, const T& value) {
#pragma unroll
    for (int i = 0; i < kSize; ++i) c[i].SetSlice(slice, value[i]);
  }

  Coefficient c[kSize];
};

// A product before its reduction, or a slice.
template <typename Coefficient, int kSize>
struct PlainVector
    : CoefficientVector<PlainVector<Coefficient, kSize>, Coefficient, kSize> {};

// The parts of `Field` that act on each coefficient alone. `Self` extends
// `BaseField` by `kDegree`, and adds the products and the inverse.
template <typename Self, typename BaseField, int kDegree, bool kLazy = true>
struct Extension : CoefficientVector<Self, BaseField, kDegree> {
  using Base = BaseField;
  using Wide =
      std::conditional_t<!kLazy || std::is_same_v<typename Base::Wide, Base>,
                         Self, PlainVector<typename Base::Wide, kDegree>>;
  using CoefficientVector<Self, Base, kDegree>::Generate;
  using CoefficientVector<Self, Base, kDegree>::c;

  static constexpr int kLanes = Base::kLanes;
  static constexpr int kCharacteristic = Base::kCharacteristic;
  static constexpr bool kLowestStep = !requires { typename Base::Base; };
  // Whether the tower starts with a quadratic step, over a kernel that reduces
  // both its coefficients at once.
  static constexpr bool kReducesPairs =
      (kDegree == 2 || !kLowestStep) &&
      requires { requires Base::kReducesPairs; };
  static constexpr int kBytes = kDegree * Base::kBytes;
  static constexpr int kWords = kDegree * Base::kWords;

  static Self FromBase(const Base& a) {
    return Generate([&](int i) { return i == 0 ? a : Base::Zero(); });
  }
  static Self Zero() { return FromBase(Base::Zero()); }
  static Self One() { return FromBase(Base::One()); }

  static Self Reduce(const Wide& a) {
    if constexpr (std::is_same_v<Wide, Self>) {
      return a;
    } else if constexpr (kReducesPairs && kLowestStep) {
      return ReduceLinear([]<typename Out>(const auto& x) { return x; }, a);
    } else {
      return Generate([&](int i) { return Base::Reduce(a[i]); });
    }
  }

  // Reduce(Linear<Wide>(formula, operands...)). Where the kernel reduces pairs,
  // the formula feeds the reduction as it goes, and nothing wide is stored.
  template <typename Formula, typename... Operands>
  [[gnu::noinline]] static Self ReduceLinear(Formula formula,
                                             const Operands&... operands) {
    const auto slice = [&](const auto&... slices) {
      [[clang::always_inline]] return formula
          .template operator()<typename Self::Slice>(slices...);
    };
    if constexpr (!kReducesPairs || std::is_same_v<Wide, Self>) {
      return Reduce(Linear<Wide>(formula, operands...));
    } else if constexpr (kLowestStep) {
      return Base::template ReduceBoth<Self>([&](int i) {
        [[clang::always_inline]] return slice(operands.GetSlice(i)...);
      });
    } else {
      // Each coefficient takes the whole formula, and the compiler drops what
      // only the others need.
      return [&]<int... kI>(std::integer_sequence<int, kI...>) -> Self {
        return {Base::ReduceLinear(
            [&]<typename Out>(const auto&... slices) -> Out {
              [[clang::always_inline]] return slice(slices...)[kI];
            },
            operands...)...};
      }(std::make_integer_sequence<int, kDegree>());
    }
  }

  [[gnu::noinline]] Self operator*(const Self& b) const {
    return Reduced([&] { return Self::MulWide(self(), b); });
  }
  [[gnu::noinline]] Self Square() const {
    return Reduced([&] { return Self::SquareWide(self()); });
  }

  // The product with an element of any field lower in the tower.
  template <typename Subfield>
  Self Scale(const Subfield& factor) const {
    return Generate([&](int i) {
      if constexpr (std::is_same_v<Subfield, Base>) {
        return c[i] * factor;
      } else {
        return c[i].Scale(factor);
      }
    });
  }

  Mask IsZero() const {
    Mask zero = Mask::All();
    for (const Base& coefficient : c) zero &= coefficient.IsZero();
    return zero;
  }

  static Mask FromBytes(const BytesIn<Base>& in, Self* out) {
    Mask canonical = Mask::All();
    for (int i = 0; i < kDegree; ++i) {
      canonical &= Base::FromBytes(in + i * Base::kBytes, &out->c[i]);
    }
    return canonical;
  }
  void ToBytes(const BytesOut<Base>& out) const {
    for (int i = 0; i < kDegree; ++i) c[i].ToBytes(out + i * Base::kBytes);
  }
  static Self Load(const WordsIn<Base>& in) {
    return Generate([&](int i) { return Base::Load(in + i * Base::kWords); });
  }
  void Store(const WordsOut<Base>& out) const {
    for (int i = 0; i < kDegree; ++i) c[i].Store(out + i * Base::kWords);
  }

 private:
  const Self& self() const { return static_cast<const Self&>(*this); }

  // Reduce(product()), without a copy where there is nothing to reduce.
  template <typename Product>
  static Self Reduced(Product product) {
    if constexpr (std::is_same_v<Wide, Self>) {
      return product();
    } else {
      return Reduce(product());
    }
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_EXTENSION_H_
