// The varieties of Lemmas 2 and 3. pairings_test.cc has that of Lemma 1.

#include "core/papers/cesena/tzv.h"

#include <array>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/base/big_uint.h"
#include "core/base/naf.h"
#include "core/curve/chord_tangent.h"
#include "core/group/group_law.h"
#include "core/papers/cesena/miller.h"
#include "core/papers/cesena/odd_variety.h"
#include "core/papers/cesena/prime_variety.h"
#include "core/papers/cesena/ternary_variety.h"
#include "core/torus/quotient_group.h"
#include "gtest/gtest.h"
#include "nlohmann/json.hpp"
#include "tests/support/vectors.h"

namespace pairingd::core::cesena {
namespace {

// Each lemma says that σ(P) = [kSign·q^kOnP]P and σ(Q) = [q^kOnQ]Q.
struct Lemma2 : TernaryVariety {
  static constexpr int kPlaceInFile = 0;
  static constexpr int kSign = -1, kOnP = 3, kOnQ = 13;

  static std::array<Value, 2> Distort(const Point& r) {
    return {Value::FromBase({-r.x, F::One(), F::Zero()}),
            Value{Half::Zero(), Half::FromBase(r.y)}};
  }
};

struct Lemma3 : PrimeVariety {
  static constexpr int kPlaceInFile = 1;
  static constexpr int kSign = 1, kOnP = 2, kOnQ = 5;

  static std::array<Value, 2> Distort(const Point& r) {
    return {Value::FromBase(-r.x), Value{F::Zero(), r.y}};
  }
};

template <Field F>
std::string Bytes(const F& a) {
  std::string bytes(F::kBytes, 0);
  a.ToBytes(BytesOut<F>::Broadcast(reinterpret_cast<uint8_t*>(bytes.data())));
  return bytes;
}

template <typename V>
class TzvTest : public testing::Test {
 protected:
  using Point = typename V::Point;
  using Value = typename V::Value;
  using Curve = ChordTangentLaw<typename V::Equation>;

  struct Known {
    Point p, r;
    std::string full;
  };

  void SetUp() override {
    const nlohmann::json file = nlohmann::json::parse(
        std::ifstream("tests/vectors/papers/trace-zero-lemmas.json"));
    const nlohmann::json& variety = file.at("varieties").at(V::kPlaceInFile);
    ASSERT_EQ(BigUint::FromHex(variety.at("order").get<std::string>()),
              V::kOrder);
    j_ = variety.at("j");
    for (const nlohmann::json& pair : variety.at("pair")) {
      const auto bytes = [&](const char* key) {
        return test::FromHex(pair.at(key).get<std::string>());
      };
      known_.push_back({PointOrDie<V>(bytes("p")), PointOrDie<V>(bytes("q")),
                        bytes("full")});
    }
    ASSERT_EQ(known_.size(), 4);
    ASSERT_EQ(variety.at("pair").at(0).at("p").get<std::string>(),
              V::kGenerator);
  }

  static BigUint PowerOfQ(int n) { return BigUint::Power(V::kQ, n); }

  static Point Multiple(const Point& p, const BigUint& n) {
    return Normalize<Curve>(
        PublicMultiple<Curve>(p, Naf(n.SignedMod(V::kOrder))));
  }

  static Value ValueOf(const Value& h) {
    return QuotientGroup<Value>::ToValue(h);
  }

  // Formula (13) as printed, with each power by plain exponentiation.
  static Value Formula13(const Known& pair, int j) {
    const typename V::Digits digits(V::kQ);
    Value f = Value::One();
    for (int i = 0; i < V::kR; ++i) {
      Point v = pair.p;
      const Value factor =
          Miller<V>::Function(digits, v, V::Conjugate(pair.r, i * j));
      f = f * PublicPower(factor, PowerOfQ(i * (V::kR + 1)));
    }
    return PublicPower(
        f, (PowerOfQ(V::kA) - 1) * (V::kA / V::kR) * PowerOfQ(V::kA - 1));
  }

  std::vector<Known> known_;
  int j_ = 0;
};

using Lemmas = testing::Types<Lemma2, Lemma3>;
TYPED_TEST_SUITE(TzvTest, Lemmas);

TYPED_TEST(TzvTest, SigmaMultipliesPAsTheLemmaSays) {
  using V = TypeParam;
  const BigUint s = this->PowerOfQ(V::kOnP);
  for (const auto& [p, r, full] : this->known_) {
    const auto multiple = this->Multiple(p, V::kSign > 0 ? s : -s);
    EXPECT_EQ(Bytes(multiple.x), Bytes(PublicPower(p.x, V::kQ)));
    EXPECT_EQ(Bytes(multiple.y), Bytes(PublicPower(p.y, V::kQ)));
  }
}

TYPED_TEST(TzvTest, SigmaMultipliesQAsTheLemmaSays) {
  using V = TypeParam;
  for (const auto& [p, r, full] : this->known_) {
    const auto q = V::Distort(r);
    const auto multiple =
        V::Distort(this->Multiple(r, this->PowerOfQ(V::kOnQ)));
    for (int i = 0; i < 2; ++i) {
      EXPECT_EQ(Bytes(multiple[i]), Bytes(PublicPower(q[i], V::kQ)));
    }
  }
}

TYPED_TEST(TzvTest, FrobeniusAndConjugateArePowersOfQ) {
  using V = TypeParam;
  const auto& [p, r, full] = this->known_[0];
  const auto f = Tzv<V>::Pair(p, r);
  auto power = f;
  auto q = V::Distort(r);
  for (int n = 0; n <= 2 * V::kA; ++n) {
    EXPECT_EQ(Bytes(V::Frobenius(f, n)), Bytes(power)) << n;
    power = PublicPower(power, V::kQ);
    for (int i = 0; i < 2; ++i) {
      EXPECT_EQ(Bytes(V::Distort(V::Conjugate(r, n))[i]), Bytes(q[i])) << n;
      q[i] = PublicPower(q[i], V::kQ);
    }
  }
}

TYPED_TEST(TzvTest, EveryMethodGivesTheKnownAnswers) {
  using V = TypeParam;
  for (const auto& [p, r, full] : this->known_) {
    std::array<typename V::Value, V::kR> factors;
    for (int i = 0; i < V::kR; ++i) factors[i] = Tzv<V>::Factor(p, r, i);
    const auto multiples = Tzv<V>::StoreMultiples(p);

    EXPECT_EQ(Bytes(this->ValueOf(Tzv<V>::Pair(p, r))), full);
    EXPECT_EQ(Bytes(this->ValueOf(Tzv<V>::Pair(multiples, r))), full);
    EXPECT_EQ(Bytes(this->ValueOf(Tzv<V>::Combine(factors))), full);
    EXPECT_EQ(Bytes(this->ValueOf(PlainTate<V>(p, r))), full);
    EXPECT_EQ(Bytes(this->ValueOf(V::PairByServedLoop(p, r))), full);
  }
}

TYPED_TEST(TzvTest, Formula13HoldsForTheStatedJAlone) {
  using V = TypeParam;
  EXPECT_EQ(V::kJ, this->j_);
  for (const auto& pair : this->known_) {
    EXPECT_EQ(Bytes(this->Formula13(pair, this->j_)), pair.full);
  }
  const auto& pair = this->known_[0];
  for (int j = 0; j < 2 * V::kA; ++j) {
    if (j == this->j_) continue;
    EXPECT_NE(Bytes(this->Formula13(pair, j)), pair.full) << j;
  }
}

TYPED_TEST(TzvTest, IsBilinearAndOfOrderL) {
  using V = TypeParam;
  const auto e = [&](const auto& p, const auto& r) {
    return this->ValueOf(Tzv<V>::Pair(p, r));
  };
  const BigUint a = V::kOrder / 7;
  const BigUint b = V::kOrder - 2;
  const std::string one = Bytes(V::Value::One());
  for (const auto& [p, r, full] : this->known_) {
    const auto g = e(p, r);
    EXPECT_NE(Bytes(g), one);
    EXPECT_EQ(Bytes(PublicPower(g, V::kOrder)), one);
    EXPECT_EQ(Bytes(e(this->Multiple(p, a), r)), Bytes(PublicPower(g, a)));
    EXPECT_EQ(Bytes(e(p, this->Multiple(r, b))), Bytes(PublicPower(g, b)));
  }
}

}  // namespace
}  // namespace pairingd::core::cesena
