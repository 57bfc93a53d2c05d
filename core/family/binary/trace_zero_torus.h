// Pairing values of the trace-zero variety, in F_q¹².
//
// Three bases meet here. The pairing works in BinaryQuartic<F_q³>, whose s and
// w are Cesena's β = α² + α and α. FULL lists the coefficients of 1, α, α² and
// α³. The quotient group is over K = F_q(β)(T), with the generator Tα + T²,
// whose trace T makes the equation of the torus T6 linear in a0.

#ifndef PAIRINGD_CORE_FAMILY_BINARY_TRACE_ZERO_TORUS_H_
#define PAIRINGD_CORE_FAMILY_BINARY_TRACE_ZERO_TORUS_H_

#include "core/algebra/field.h"
#include "core/algebra/quadratic.h"
#include "core/base/mask.h"
#include "core/family/binary/tower.h"
#include "core/torus/quotient_group.h"
#include "core/torus/value_codec.h"

namespace pairingd::core {

// Tα + T² has trace T and norm (β + 1)T² + 1.
template <Field Fq>
struct TraceZeroModulus {
  using Base = BinaryCubic<BinaryQuadratic<Fq>>;

  template <typename T>
  static T TimesTrace(const T& a) {
    return Base::TimesGenerator(a);
  }
  template <typename T>
  static T TimesConstant(const T& a) {
    const T b = TimesTrace(TimesTrace(a));
    return a + b + T{TimesS(b[0]), TimesS(b[1]), TimesS(b[2])};
  }
};

template <Field Fq>
class TraceZeroTorus : public QuotientGroup<Quadratic<TraceZeroModulus<Fq>>> {
  using Fq2 = BinaryQuadratic<Fq>;
  using Fq3 = BinaryCubic<Fq>;
  using K = BinaryCubic<Fq2>;
  using Fq12 = Quadratic<TraceZeroModulus<Fq>>;
  using Quartic = BinaryQuartic<Fq3>;

 public:
  using typename QuotientGroup<Fq12>::Affine;

  // The same element of the field, in the other basis.
  static Fq12 FromQuartic(const Quartic& f) {
    const K x = Transpose(f[0]);
    const K y = Transpose(f[1]);
    return {x + TimesT(y), TimesT(TimesT(y)) + y};  // 1/T is T² + 1.
  }
  static Quartic ToQuartic(const Fq12& g) {
    const K y = TimesT(g[1]);
    return {Transpose(g[0] + TimesT(y)), Transpose(y)};
  }

  static Mask FullFromBytes(const BytesIn<Fq>& in, Fq12* g) {
    Fq3 c[4];
    Mask canonical = Mask::All();
    for (int i = 0; i < 4; ++i) {
      canonical &= Fq3::FromBytes(in + i * Fq3::kBytes, &c[i]);
    }
    *g = FromQuartic({BinaryQuadratic<Fq3>{c[0], c[2] + c[3]},
                      BinaryQuadratic<Fq3>{c[1] + c[2] + c[3], c[3]}});
    return canonical;
  }
  static void FullToBytes(const Fq12& g, const BytesOut<Fq>& out) {
    const Quartic f = ToQuartic(g);
    const Fq3 c[4] = {f[0][0], f[0][1] + f[1][0], f[0][1] + f[1][1], f[1][1]};
    for (int i = 0; i < 4; ++i) c[i].ToBytes(out + i * Fq3::kBytes);
  }

  static Fraction<Fq2> TorusEquation(const Fq2& a1, const Fq2& a2) {
    return {(a1 + a2).Square() + a1 + TimesS(Fq2::One()), a2};
  }

  // The power q⁸, which matches σ on points.
  [[gnu::noinline]] static Fq12 Endomorphism(const Fq12& h) {
    return Frobenius(h, 8);
  }
  // It leaves the generator a coefficient T + 1, whose inverse is T² + T.
  static Affine Endomorphism(const Affine& g) {
    const K a = Endomorphism(Fq12{g.a, K::One()})[0];
    return {TimesT(TimesT(a) + a), g.identity};
  }

 private:
  static K TimesT(const K& a) { return K::TimesGenerator(a); }

  static K Transpose(const BinaryQuadratic<Fq3>& a) {
    return K::Generate([&](int i) { return Fq2{a[0][i], a[1][i]}; });
  }
  static BinaryQuadratic<Fq3> Transpose(const K& a) {
    return BinaryQuadratic<Fq3>::Generate(
        [&](int i) { return Fq3{a[0][i], a[1][i], a[2][i]}; });
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_BINARY_TRACE_ZERO_TORUS_H_
