#include "core/papers/ahmadi/pairing_types.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/escaping.h"
#include "core/base/big_uint.h"
#include "core/curve/format/point_format.h"
#include "core/family/binary/ss2.h"
#include "core/family/tate/ssp.h"
#include "core/family/ternary/ss3.h"
#include "core/group/group_law.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/kernel/portable/prime_field.h"
#include "core/papers/ahmadi/fields.h"
#include "core/papers/ahmadi/groups.h"
#include "core/papers/ahmadi/two_table_comb.h"
#include "core/papers/ahmadi/window_naf.h"
#include "core/papers/ahmadi/wire.h"
#include "core/papers/counting_field.h"
#include "core/papers/granger_page_stam/extension_group.h"
#include "core/papers/ternary_parameters.h"
#include "core/suite/parameters/ss2_1223.h"
#include "core/suite/parameters/ssp_1536.h"

namespace pairingd::core::ahm {

namespace {

// A type names its served suite, `Served`. Over the counting field `F` it has
// the same `Torus` and pairing, and the paper's `Points` and `Values`.

struct TypeI {
  using Params = Ssp1536Params;
  using Served = Ssp<Params, PortablePrimeField<Params::kPrime>>;
  using F = CountingField<Served::G1::Coordinate>;
  using Curve = SupersingularPrimeCurve<F, Params::kA, Params::kOrder>;
  using Torus = Circle<F, Params::kOrder>;
  using Points = JacobianCurveVartime<Curve>;
  using Values = NormOneGroup<Torus::Projective>;
  using Loop = TateLoop<SupersingularPrimeEquation<F, Params::kA>,
                        SspDistortion<F>, Params::kOrder>;
  static_assert(Params::kA == -3);

  static constexpr std::string_view kSuite = "ssp-1536";

  static Torus::Projective FinalExponentiation(const Torus::Projective& f) {
    return Torus::PublicPowerByCosines(f.Conjugate(), Served::kCofactor);
  }
  static Torus::Projective Pair(const Curve::Affine& p,
                                const Curve::Affine& q) {
    return FinalExponentiation(Loop::MillerLoop({&p, 1}, std::span(&q, 1)));
  }
};

struct TypeII {
  using Served = Ss2<Ss21223Params, PortableBinaryLimbs>;
  using F = CountingField<Served::Fq>;
  using Curve = BinaryCurve<F, 0>;
  using Torus = QuotientGroup<BinaryQuartic<F>>;
  using Points = NineProductCurveVartime<Curve>;
  using Values = NormOneGroup<Torus::Projective>;

  static constexpr std::string_view kSuite = "ss2-1223";

  static Torus::Projective Pair(const Curve::Affine& p,
                                const Curve::Affine& q) {
    return BinaryEtaT<F>::FinalExponentiation(BinaryEtaT<F>::MillerLoop(p, q));
  }
};

struct TypeIII {
  template <typename Modulus>
  using Comb = CombFieldVartime<Modulus>;
  using Served = Ss3<Ss3Params<509>, Comb>;
  using F = CountingField<Served::Tower::Fq>;
  using Tower = TernaryTower<F, Served::Tower::kB>;
  using Curve = TernaryCurve<Tower>;
  using Torus = TernaryTorus<Tower>;
  using Points = NineProductCurveVartime<Curve>;
  using Values = gps::ExtensionGroup<Tower>;

  static constexpr std::string_view kSuite = "ss3-509";

  static Torus::Projective Pair(const Curve::Affine& p,
                                const Curve::Affine& q) {
    using Eta = TernaryEta<Tower>;
    return Eta::FinalExponentiation(Eta::MillerLoop({&p, 1}, {&q, 1}));
  }
};

template <typename Type>
class CountedType final : public PairingType {
  using F = typename Type::F;
  using G1 = typename Type::Served::G1;
  using Point = AffinePoint<F>;
  using Torus = typename Type::Torus;
  using Value = typename Torus::Projective;

  static constexpr bool kIsTypeI = F::kCharacteristic == kLargeCharacteristic;
  static constexpr int kRadix = F::kCharacteristic == 3 ? 3 : 2;

 public:
  std::string_view suite() const override { return Type::kSuite; }
  const BigUint& order() const override { return Type::Served::kOrder; }
  std::string generator() const override {
    std::string bytes;
    ABSL_CHECK(absl::HexStringToBytes(G1::kGenerator, &bytes));
    return bytes;
  }

  Outcome PairVartime(std::string_view p_bytes, std::string_view q_bytes,
                      bool fixed) const override {
    const Point p = Read(p_bytes);
    const Point q = Read(q_bytes);
    ABSL_CHECK(!(p.identity | q.identity).Declassify());
    Outcome outcome;
    Value h;
    if (!fixed || !kIsTypeI) {
      outcome.work = F::Count([&] { h = Type::Pair(p, q); });
    } else if constexpr (kIsTypeI) {
      using Loop = typename Type::Loop;
      std::vector<uint64_t> words(Loop::kLinesWords);
      const WordsIn<F> lines = {words.data()};
      outcome.precomputation =
          F::Count([&] { Loop::PrepareLines(p, {words.data()}); });
      outcome.work = F::Count([&] {
        h = Type::FinalExponentiation(
            Loop::MillerLoop({&q, 1}, std::span(&lines, 1)));
      });
    }
    std::string& full = outcome.results.emplace_back(Value::kBytes, 0);
    Torus::FullToBytes(Torus::ToValue(h),
                       {reinterpret_cast<uint8_t*>(full.data())});
    return outcome;
  }

  Outcome MultiplyVartime(std::string_view point,
                          std::span<const BigUint> multipliers,
                          Method method) const override {
    using Points = typename Type::Points;
    return RunMethod<Points>(
        Read(point), multipliers, method, [&](const auto& multiple) {
          Point affine;
          Points::NormalizeAll({&multiple, 1}, {&affine, 1});
          return WritePoint<typename Type::Curve>(*format_, affine);
        });
  }

  // FULL may be the conjugate of the tower's element, which no power minds.
  Outcome PowerVartime(std::string_view value,
                       std::span<const BigUint> multipliers,
                       Method method) const override {
    const Value g = ReadElement<Value>(value);
    if constexpr (kIsTypeI) {
      if (method.kind == Method::kLucas) {
        return Run<LucasLadder>(
            multipliers,
            [](const Value& h) { return WriteElement(Torus::ToValue(h)); },
            Torus::FromValue(g));
      }
    }
    return RunMethod<typename Type::Values>(g, multipliers, method,
                                            WriteElement<Value>);
  }

 private:
  // The served final exponentiation, as a table with no entries.
  struct LucasLadder {
    Value MultiplyVartime(const BigUint& k) const {
      return Torus::PublicPowerByCosines(base, k);
    }
    Value base;
  };

  Point Read(std::string_view bytes) const {
    const auto p = ReadPoint<G1>(*format_, bytes);
    return {F(p.x), F(p.y), p.identity};
  }

  template <typename G, typename Write>
  static Outcome RunMethod(const typename G::Affine& base,
                           std::span<const BigUint> multipliers, Method method,
                           Write write) {
    if constexpr (kIsTypeI) {
      if (method.kind == Method::kTwoTableComb) {
        int bits = 1;
        for (const BigUint& k : multipliers) {
          bits = std::max(bits, k.BitLength());
        }
        return Run<TwoTableComb<G>>(multipliers, write, base, method.width,
                                    bits);
      }
    }
    ABSL_CHECK_EQ(method.kind, Method::kNaf);
    return Run<NafTable<G, kRadix>>(multipliers, write, base, method.width);
  }

  template <typename Table, typename Write, typename... Arguments>
  static Outcome Run(std::span<const BigUint> multipliers, Write write,
                     const Arguments&... arguments) {
    Outcome outcome;
    std::optional<Table> table;
    outcome.precomputation = F::Count([&] { table = Table{arguments...}; });
    std::vector<decltype(table->MultiplyVartime(0))> multiples;
    outcome.work = F::Count([&] {
      for (const BigUint& k : multipliers) {
        multiples.push_back(table->MultiplyVartime(k));
      }
    });
    for (const auto& multiple : multiples) {
      outcome.results.push_back(write(multiple));
    }
    return outcome;
  }

  std::unique_ptr<PointFormat> format_ = G1::Format();
};

}  // namespace

std::unique_ptr<PairingType> CreateTypeI() {
  return std::make_unique<CountedType<TypeI>>();
}
std::unique_ptr<PairingType> CreateTypeII() {
  return std::make_unique<CountedType<TypeII>>();
}
std::unique_ptr<PairingType> CreateTypeIII() {
  return std::make_unique<CountedType<TypeIII>>();
}

}  // namespace pairingd::core::ahm
