// Each field method against the served field, and whole pairings over them
// against the vectors.

#include "core/papers/ahmadi/fields.h"

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "core/algebra/binary_field.h"
#include "core/curve/format/point_format.h"
#include "core/family/ternary/curve.h"
#include "core/family/ternary/eta.h"
#include "core/family/ternary/tower.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/ahmadi/basis_change.h"
#include "core/papers/ahmadi/binary_comb.h"
#include "core/papers/ahmadi/chain_inverse.h"
#include "core/papers/ahmadi/normal_basis.h"
#include "core/papers/ahmadi/polynomial_basis.h"
#include "core/papers/ahmadi/wire.h"
#include "core/papers/ternary_parameters.h"
#include "gtest/gtest.h"
#include "tests/support/vectors.h"

namespace pairingd::core::ahm {

namespace {

template <typename Params>
class FieldsTest : public testing::Test {
 public:
  using Modulus = typename Params::Modulus;
  static constexpr int kM = Modulus::kDegree;
  using Polynomial = PolynomialBasis<Modulus>;
  using Normal = NormalBasis<kM>;
  using Element = typename Polynomial::Element;
  using Served = PortableTernaryField<Modulus>;

  // Zero, terms at the ends of words and of halves, full vectors, and others.
  static std::vector<Element> Samples() {
    std::vector<Element> samples = {{}, Normal::One(), -Normal::One()};
    for (const int exponent : {0, 1, 63, 64, kM / 2, kM / 2 + 1, kM - 1}) {
      samples.push_back(Element::Term(exponent % 2 == 0 ? 1 : -1, exponent));
    }
    // NOLINTNEXTLINE(bugprone-random-generator-seed)
    std::mt19937_64 random(kM);
    while (samples.size() < 30) {
      const Element dense = Element::Generate([&](int /*i*/) {
        return TritWord{random(), 0} + TritWord{0, random()};
      });
      samples.push_back(dense.template Slice<kM>(0));
    }
    return samples;
  }

  static Served ToServed(const Element& a) {
    std::array<uint64_t, Served::kWords> planes;
    a.Store(planes.data());
    return Served::Load({planes.data()});
  }
  static Element FromServed(const Served& a) {
    std::array<uint64_t, Served::kWords> planes;
    a.Store({planes.data()});
    return Element::Load(planes.data());
  }

  static Element ToNormal(const Element& a) {
    return BasisChange<Modulus>::Get().ToNormal(a);
  }

  // Every product of a basis, which must agree. A pairing over these is a
  // pairing over each.
  static Element AllPolynomialProducts(const Element& a, const Element& b) {
    const Element product = Polynomial::CombProductVartime(a, b);
    EXPECT_TRUE(Polynomial::SplitProductVartime(a, b) == product);
    return product;
  }
  static Element AllNormalProducts(const Element& a, const Element& b) {
    const Element product = Normal::NingYinProduct(a, b);
    EXPECT_TRUE(Normal::Theorem5Product(a, b) == product);
    EXPECT_TRUE(Normal::RingProductVartime(a, b) == product);
    return product;
  }

  template <typename F>
  static void ExpectKnownPairings() {
    using Tower = TernaryTower<F, Params::kB>;
    using Eta = TernaryEta<Tower>;
    const PrefixFormat format(FieldShape(3, kM));
    int checked = 0;
    const auto vectors = test::LoadVectors("ss3-" + std::to_string(kM));
    for (const test::PairVector& pair : vectors.pair) {
      const auto p = ReadPoint<TernaryCurve<Tower>>(format, pair.g1);
      const auto q = ReadPoint<TernaryCurve<Tower>>(format, pair.g2);
      if ((p.identity | q.identity).Declassify()) continue;
      const auto h =
          Eta::FinalExponentiation(Eta::MillerLoop({&p, 1}, {&q, 1}));
      EXPECT_TRUE(WriteElement(h[0] * h[1].Inverse()) == pair.value.t2);
      ++checked;
    }
    EXPECT_GE(checked, 3);
  }
};

using Suites = testing::Types<Ss3Params<239>, Ss3Params<509>>;
TYPED_TEST_SUITE(FieldsTest, Suites);

TYPED_TEST(FieldsTest, SumsAndProductsMatchTheServedField) {
  using T = TestFixture;
  const auto samples = T::Samples();
  for (const auto& a : samples) {
    for (const auto& b : samples) {
      const auto product = T::FromServed(T::ToServed(a) * T::ToServed(b));
      ASSERT_TRUE(a + b == T::FromServed(T::ToServed(a) + T::ToServed(b)));
      ASSERT_TRUE(T::AllPolynomialProducts(a, b) == product);
      ASSERT_TRUE(T::AllNormalProducts(T::ToNormal(a), T::ToNormal(b)) ==
                  T::ToNormal(product));
    }
  }
}

TYPED_TEST(FieldsTest, CubesAndRootsMatchTheServedField) {
  using T = TestFixture;
  for (const auto& a : T::Samples()) {
    const auto cube = T::FromServed(T::ToServed(a).Cube());
    const auto root = T::FromServed(T::ToServed(a).Cube(T::kM - 1));
    EXPECT_TRUE(T::Polynomial::CubeVartime(a) == cube);
    EXPECT_TRUE(T::Polynomial::CubeRootVartime(a) == root);
    EXPECT_TRUE(T::Normal::Cube(T::ToNormal(a)) == T::ToNormal(cube));
    EXPECT_TRUE(T::Normal::Cube(T::ToNormal(a), -1) == T::ToNormal(root));
  }
}

TYPED_TEST(FieldsTest, RootsHaveAsManyTermsAsPrinted) {
  using T = TestFixture;
  EXPECT_EQ(T::Polynomial::RootTerms(1).size(), T::kM == 239 ? 23 : 6);
  EXPECT_EQ(T::Polynomial::RootTerms(2).size(), T::kM == 239 ? 9 : 3);
}

TYPED_TEST(FieldsTest, InversesMatchTheServedField) {
  using T = TestFixture;
  using Element = typename T::Element;
  for (const Element& a : T::Samples()) {
    const Element inverse = T::FromServed(T::ToServed(a).Inverse());
    EXPECT_TRUE(T::Polynomial::EuclideanInverseVartime(a) == inverse);
    EXPECT_TRUE(T::Polynomial::ChainInverseVartime(a) == inverse);
    EXPECT_TRUE(ChainInverse<T::kM>(T::ToNormal(a), T::Normal::Theorem5Product,
                                    T::Normal::Cube) == T::ToNormal(inverse));
  }
}

TYPED_TEST(FieldsTest, ChainTakesAsManyProductsAsPrinted) {
  int products = 0;
  ChainInverse<TestFixture::kM>(
      0, [&](int /*a*/, int /*b*/) { return ++products; },
      [](int a, int /*count*/) { return a; });
  EXPECT_EQ(products, TestFixture::kM == 239 ? 12 : 14);
}

TYPED_TEST(FieldsTest, BasisChangeIsInvertibleAndKeepsOne) {
  using T = TestFixture;
  const auto& change = BasisChange<typename T::Modulus>::Get();
  EXPECT_TRUE(change.ToNormal(T::Element::Term(1, 0)) == T::Normal::One());
  for (const auto& a : T::Samples()) {
    EXPECT_TRUE(change.ToPolynomial(change.ToNormal(a)) == a);
  }
}

TYPED_TEST(FieldsTest, PolynomialBasisGivesTheKnownPairings) {
  using T = TestFixture;
  T::template ExpectKnownPairings<
      CombFieldVartime<typename T::Modulus, T::AllPolynomialProducts>>();
}

TYPED_TEST(FieldsTest, NormalBasisGivesTheKnownPairings) {
  using T = TestFixture;
  T::template ExpectKnownPairings<
      NormalField<typename T::Modulus, T::AllNormalProducts>>();
}

TEST(BinaryCombTest, MatchesTheServedField) {
  using F = BinaryField<PortableBinaryLimbs, 1223, 255>;
  std::string bytes(F::kBytes, '\xff');
  bytes[0] = 0x7f;
  std::vector<F> samples = {F::Zero(), F::One(), ReadElement<F>(bytes)};
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937_64 random(1223);
  while (samples.size() < 20) {
    for (char& byte : bytes) byte = static_cast<char>(random());
    bytes[0] &= 0x7f;
    samples.push_back(ReadElement<F>(bytes));
  }
  for (const F& a : samples) {
    for (const F& b : samples) {
      ASSERT_TRUE(Equal(BinaryCombProductVartime(a, b), a * b).Declassify());
    }
  }
}

}  // namespace

}  // namespace pairingd::core::ahm
