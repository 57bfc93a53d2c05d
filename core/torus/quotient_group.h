// Pairing values as the quotient group K(w)* / K* of Granger, Page and Stam.
//
// An element h of K(w) stands for the value h / conj(h), so a factor in K is
// free and no product needs an inversion. Scaled to a + w, it is the T2 form a,
// and multiplying by that takes two products in K instead of three. Like every
// GroupLaw this is written additively: Add multiplies values.

#ifndef PAIRINGD_CORE_TORUS_QUOTIENT_GROUP_H_
#define PAIRINGD_CORE_TORUS_QUOTIENT_GROUP_H_

#include <cstddef>
#include <span>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/linear.h"
#include "core/algebra/powers.h"
#include "core/base/mask.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// `Extension` is a Quadratic.
template <Field Extension>
struct QuotientGroup : NoFastPaths {
  using Coordinate = typename Extension::Base;
  using Projective = Extension;
  struct Affine {
    Coordinate a;
    Mask identity;
  };

  static constexpr int kWords = Coordinate::kWords;

  // The class that stands for `g`, of norm 1: c + g conj(c) does, for any c
  // that leaves it non-zero. With the c used here it is zero only for the g
  // whose T2 form would be 0, which is in no suite's group.
  static Projective FromValue(const Extension& g) {
    if constexpr (Extension::kHasTrace) {
      const Extension w = Extension::One().TimesGenerator();
      return w + g.Conjugate().TimesGenerator().Conjugate();
    } else {
      return Tighten(g + Extension::One());
    }
  }

  static Extension ToValue(const Projective& h) {
    return h.Square().Scale(h.Norm().Inverse());
  }

  [[gnu::noinline]] static Projective Identity() { return Extension::One(); }

  [[gnu::noinline]] static Projective ToProjective(const Affine& g) {
    return Extension::Select(g.identity, Identity(), {g.a, K::One()});
  }

  // False for zero, which stands for nothing.
  static Mask IsIdentity(const Projective& h) {
    return h[1].IsZero() & ~h[0].IsZero();
  }

  static Projective Add(const Projective& g, const Projective& h) {
    return g * h;
  }

  // The mixed product of Table 2: h (a + w) = h a + h w.
  [[gnu::noinline]] static Projective Add(const Projective& h,
                                          const Affine& g) {
    // Each coordinate is added to the other, so without a weak reduction their
    // magnitudes would grow with every product.
    return TightLinear<Extension>(
        [&]<typename Out>(const auto& old, const auto& reduced,
                          const auto& scaled) -> Out {
          return Out::Select(
              g.identity, old,
              scaled + Extension::TimesGenerator(Out{reduced, old[1]}));
        },
        h, h[0].WeakReduce(), h.Scale(g.a));
  }

  // (a + w)(b + w) takes one product. Neither operand is the identity.
  static constexpr bool kHasAddFinite = true;
  static Projective AddFinite(const Affine& g, const Affine& h) {
    static const Extension kSquare =
        Extension::One().TimesGenerator().TimesGenerator();
    return {g.a * h.a + kSquare[0], g.a + h.a + kSquare[1]};
  }

  static Projective Double(const Projective& h) { return h.Square(); }

  static Projective Negate(const Projective& h) { return h.Conjugate(); }

  // conj(a + w) is -a + w, up to sign; in characteristic 2, (a + t) + w.
  [[gnu::noinline]] static Affine Negate(const Affine& g, Mask mask) {
    if constexpr (Extension::kHasTrace) {
      return {K::Select(mask, Extension{g.a, K::One()}.Conjugate()[0], g.a),
              g.identity};
    } else {
      return {Linear<K>([&]<typename Out>(const auto& a)
                            -> Out { return Out::Select(mask, -a, a); },
                        g.a),
              g.identity};
    }
  }

  [[gnu::noinline]] static Projective Select(Mask mask, const Projective& g,
                                             const Projective& h) {
    return Extension::Select(mask, g, h);
  }
  static Affine Select(Mask mask, const Affine& g, const Affine& h) {
    return {K::Select(mask, g.a, h.a),
            (mask & g.identity) | (~mask & h.identity)};
  }

  // The identity gets a = 0.
  [[gnu::noinline]] static void NormalizeAll(
      std::span<const Projective> classes, std::span<Affine> out) {
    const auto [inverses, identity] =
        Inverses<K>(classes, [](const Projective& h) -> auto& { return h[1]; });
    for (size_t i = 0; i < classes.size(); ++i) {
      out[i] = {classes[i][0] * inverses[i], identity[i]};
    }
  }

  static Affine Load(const WordsIn<Coordinate>& in, Mask identity) {
    return {K::Load(in), identity};
  }
  static void Store(const Affine& g, const WordsOut<Coordinate>& out) {
    g.a.Store(out);
  }

  // The FULL encoding. A suite whose basis is not its tower's hides these two.
  static Mask FullFromBytes(const BytesIn<Coordinate>& in, Extension* g) {
    return Extension::FromBytes(in, g);
  }
  static void FullToBytes(const Extension& g, const BytesOut<Coordinate>& out) {
    g.ToBytes(out);
  }

 private:
  using K = Coordinate;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_TORUS_QUOTIENT_GROUP_H_
