// Methods over one kernel's types.

#ifndef PAIRINGD_CORE_PAPERS_BARRETO_KERNEL_METHODS_H_
#define PAIRINGD_CORE_PAPERS_BARRETO_KERNEL_METHODS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/curve/point_codec.h"
#include "core/group/group_law.h"
#include "core/papers/barreto/methods.h"
#include "core/papers/barreto/miller.h"
#include "core/papers/barreto/settings.h"
#include "core/papers/barreto/square_root.h"
#include "core/papers/barreto/ternary.h"

namespace pairingd::core::bkls {

// `Setting` is one of settings.h.
template <typename Setting>
class KernelMethods {
  using G1 = typename Setting::G1;
  using G2 = typename Setting::G2;
  using F = typename G1::Coordinate;
  using K = typename G2::Coordinate;
  using Value = typename Setting::Value;
  static constexpr bool kTernary = F::kCharacteristic == 3;
  static constexpr bool kMnt = !std::is_same_v<G1, G2>;

 public:
  static Methods Create(const Operands& operands) {
    const auto p = Decode<G1>(operands.p);
    const auto q = Decode<G2>(operands.q);
    Methods methods = {F::kLanes, {}};
    if (!(p.identity | q.identity).Declassify()) AddPairings(p, q, methods);
    if constexpr (kTernary) {
      AddMultiples(p, BigUint::FromBytes(operands.k), methods);
    }
    if constexpr (kTernary || kMnt) {
      if (!q.identity.Declassify()) AddRoots(q.y.Square(), methods);
    }
    return methods;
  }

 private:
  static void AddPairings(const AffinePoint<F>& p, const AffinePoint<K>& q,
                          Methods& methods) {
    using Loop = Miller<Setting>;
    const auto add = [&](Method method, const auto& compute) {
      methods.computations[method] = Bind(compute, ValueBytes);
    };
    const auto stored = std::make_shared<const Loop>(p);
    const Value f = stored->WithoutDenominators(Setting::Distort(q));
    add(Method::kWithDenominators, [=] {
      return Setting::FinalExponentiation(
          Loop(p).WithDenominators(Setting::Distort(q)));
    });
    add(Method::kWithoutDenominators, [=] {
      return Setting::FinalExponentiation(
          Loop(p).WithoutDenominators(Setting::Distort(q)));
    });
    add(Method::kFromStoredLines, [=] {
      return Setting::FinalExponentiation(
          stored->WithoutDenominators(Setting::Distort(q)));
    });
    add(Method::kFinalExponentiation,
        [=] { return Setting::FinalExponentiation(f); });
    add(Method::kPlainFinalExponentiation,
        [=] { return Setting::PlainPower(f); });
    if constexpr (kTernary) {
      using T = Ternary<typename Setting::Tower>;
      add(Method::kByTripling, [=, digits = T::SignedTernaryVartime(
                                       Setting::kLoop)] {
        return Setting::FinalExponentiation(T::MillerByTripling(p, q, digits));
      });
    }
  }

  // Both start from the digits, and end with an inversion.
  static void AddMultiples(const AffinePoint<F>& p, const BigUint& k,
                           Methods& methods) {
    using T = Ternary<typename Setting::Tower>;
    methods.computations[Method::kDoubleAndAdd] =
        Bind([=] { return Normalize<G1>(T::DoubleAndAddVartime(p, k)); },
             PointToBytes);
    methods.computations[Method::kTripleAndAdd] = Bind(
        [=, digits = T::SignedTernaryVartime(k)] {
          return Normalize<G1>(T::TripleAndAddVartime(p, digits));
        },
        PointToBytes);
  }

  static void AddRoots(const K& square, Methods& methods) {
    using Tower = typename Setting::Tower;
    Computation& fast = methods.computations[Method::kSquareRoot];
    Computation& plain = methods.computations[Method::kPlainSquareRoot];
    if constexpr (kTernary) {
      const BigUint exponent = (BigUint::Power(3, Tower::kM) + 1) >> 2;
      fast =
          Bind([=] { return Setting::Equation::SolveForY(square); }, RootBytes);
      plain = Bind([=] { return PublicPower(square, exponent); }, RootBytes);
    } else {
      const BigUint exponent = BigUint::Power(F::kModulus, 3) >> 3;
      fast =
          Bind([=] { return SquareRootByFrobenius<Tower>(square); }, RootBytes);
      plain = Bind(
          [=] {
            return AtkinRoot(square, PublicPower(square + square, exponent));
          },
          RootBytes);
    }
  }

  // Keeps the result of `compute` for `encode`.
  template <typename Compute, typename Result>
  static Computation Bind(const Compute& compute,
                          std::string (*encode)(const Result&)) {
    const auto last = std::make_shared<Result>();
    return {[=] { *last = compute(); }, [=] { return encode(*last); }};
  }

  template <typename G>
  static typename G::Affine Decode(std::string_view bytes) {
    const auto format = G::Format();
    typename PointCodec<G>::Points points;
    for (PointBytes& point : points) {
      ABSL_CHECK(format->Unpack(Encoding::kCompressed, bytes, &point) ==
                 Verdict::kOk);
    }
    const auto decoded = PointCodec<G>::DecodeUnchecked(*format, points);
    ABSL_CHECK((decoded.canonical & decoded.on_curve).Declassify());
    return decoded.point;
  }

  static BytesOut<F> Into(std::string& bytes) {
    return BytesOut<F>::Broadcast(reinterpret_cast<uint8_t*>(bytes.data()));
  }

  static std::string ValueBytes(const Value& g) {
    std::string bytes(Value::kBytes, 0);
    Setting::Gt::FullToBytes(g, Into(bytes));
    return bytes;
  }

  static std::string PointToBytes(const AffinePoint<F>& p) {
    return G1::Format()->Pack(Encoding::kCompressed,
                              PointCodec<G1>::Encode(p)[0]);
  }

  static std::string RootBytes(const K& root) {
    std::string plus(K::kBytes, 0);
    std::string minus(K::kBytes, 0);
    root.ToBytes(Into(plus));
    (-root).ToBytes(Into(minus));
    return plus + minus;
  }
};

}  // namespace pairingd::core::bkls

#endif  // PAIRINGD_CORE_PAPERS_BARRETO_KERNEL_METHODS_H_
