// Between pairing values and their FULL, T2, T6 and RFC 6508 bytes.

#ifndef PAIRINGD_CORE_TORUS_VALUE_CODEC_H_
#define PAIRINGD_CORE_TORUS_VALUE_CODEC_H_

#include <cstddef>

#include "core/algebra/field.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/group/group_law.h"

namespace pairingd::core {

template <typename F>
struct Fraction {
  F numerator, denominator;
};

// `G` is a QuotientGroup over K that also has:
//
//   // Where K is a Cubic: a0 in terms of a1 and a2, for the a of the torus T6.
//   // The numerator and denominator are never both zero.
//   static Fraction<K::Base> TorusEquation(const K::Base& a1, const K::Base&
//   a2);
//   // Whether the order divides r, given that g is not the identity and, if
//   // there is a torus equation, meets it.
//   static Mask Contains(const Affine& g);
template <typename G>
class ValueCodec {
  using K = typename G::Coordinate;
  using Affine = typename G::Affine;
  using Extension = typename G::Projective;

 public:
  static constexpr bool kHasT6 = requires { G::TorusEquation; };

  struct Decoded {
    Verdict VerdictOf(int lane) const {
      if (!canonical.Declassify(lane)) return Verdict::kMalformed;
      return in_subgroup.Declassify(lane) ? Verdict::kOk
                                          : Verdict::kNotInSubgroup;
    }

    Affine value;
    Mask canonical, in_subgroup;
  };

  // `form` is kFull, kT2, kRfc6508, or kT6 where there is one, here and below.
  static constexpr size_t SizeOf(Encoding form) {
    if (form == Encoding::kFull) return Extension::kBytes;
    return form == Encoding::kT6 ? K::kBytes / 3 * 2 : K::kBytes;
  }

  static Decoded Decode(Encoding form, const BytesIn<K>& in) {
    Decoded decoded = form == Encoding::kFull ? ReadFull(in)
                      : form == Encoding::kT6 ? ReadT6(in)
                                              : ReadT2(in);
    Affine& g = decoded.value;
    if (form == Encoding::kRfc6508) g.a = g.a.Inverse();
    decoded.in_subgroup &= g.identity | (IsInTorus(g.a) & G::Contains(g));
    return decoded;
  }

  static void Encode(Encoding form, const Affine& g, const BytesOut<K>& out) {
    if (form == Encoding::kFull) {
      return G::FullToBytes(G::ToValue(G::ToProjective(g)), out);
    }
    const K a = K::Select(g.identity, K::Zero(), g.a);
    if (form == Encoding::kT2) return a.ToBytes(out);
    if (form == Encoding::kRfc6508) return a.Inverse().ToBytes(out);
    if constexpr (kHasT6) {
      a[1].ToBytes(out);
      a[2].ToBytes(out + K::Base::kBytes);
    }
  }

 private:
  // Each reader's `in_subgroup` says only that the string stands for `value`.

  static Decoded ReadFull(const BytesIn<K>& in) {
    Extension g;
    const Mask canonical = G::FullFromBytes(in, &g);
    const Extension h = G::FromValue(g);
    return {Normalize<G>(h), canonical,
            Equal(g.Norm(), K::One()) & ~h.IsZero()};
  }

  static Decoded ReadT2(const BytesIn<K>& in) {
    K a;
    const Mask canonical = K::FromBytes(in, &a);
    return {{a, a.IsZero()}, canonical, Mask::All()};
  }

  // Where the equation divides by zero this gives a0 = 0, which then fails it.
  static Decoded ReadT6(const BytesIn<K>& in) {
    K a = K::Zero();
    Mask canonical;
    if constexpr (kHasT6) {
      using F = typename K::Base;
      canonical = F::FromBytes(in, &a[1]) & F::FromBytes(in + F::kBytes, &a[2]);
      const Fraction<F> a0 = G::TorusEquation(a[1], a[2]);
      a[0] = a0.numerator * a0.denominator.Inverse();
    }
    return {{a, a.IsZero()}, canonical, Mask::All()};
  }

  static Mask IsInTorus(const K& a) {
    if constexpr (kHasT6) {
      const auto a0 = G::TorusEquation(a[1], a[2]);
      return Equal(a[0] * a0.denominator, a0.numerator);
    } else {
      return Mask::All();
    }
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_TORUS_VALUE_CODEC_H_
