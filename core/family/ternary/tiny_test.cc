// The template of the ss3 suites on curves small enough to try everything,
// against textbook affine arithmetic.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/algebra/ternary_modulus.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/curve/point_codec.h"
#include "core/family/ternary/ss3.h"
#include "core/group/fixed_base.h"
#include "core/group/group_law.h"
#include "core/group/scalar.h"
#include "core/group/variable_base.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/torus/value_codec.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

// Every element of these fields is one byte. The curves have 271 and 7 * 31
// points, and the three blocks take the three kinds of membership test.
struct PrimeOrder {
  using Modulus = TernaryTrinomial<5, 4>;
  static constexpr int kB = -1;
  static constexpr uint64_t kCofactor = 1;
};
struct CofactorSeven {
  using Modulus = TernaryTrinomial<5, 4>;
  static constexpr int kB = 1;
  static constexpr uint64_t kCofactor = 7;
};
struct WithRelation : CofactorSeven {
  static constexpr std::array<BigUint, 2> kRelation = {5, 1};
};

constexpr int kQ = 243;

template <typename F>
std::string BytesOf(const F& a) {
  std::string bytes(F::kBytes, 0);
  a.ToBytes({reinterpret_cast<uint8_t*>(bytes.data())});
  return bytes;
}

template <typename F>
bool Same(const F& a, const F& b) {
  return Equal(a, b).Declassify();
}

template <typename Params>
struct TinySuite {
  using Suite = Ss3<Params, PortableTernaryField>;
  using G1 = typename Suite::G1;
  using Gt = typename Suite::Gt;
  using Fq = typename Suite::Tower::Fq;
  using Fq3 = typename Suite::Tower::Fq3;
  using Fq6 = typename Suite::Tower::Fq6;
  using Point = typename G1::Affine;

  static constexpr int kR = Suite::kOrder.word(0);

  TinySuite() {
    for (int i = 0; i < kQ * kQ; ++i) {
      const Fq x = Element(i / kQ);
      const Fq y = Element(i % kQ);
      if (Same(y * y, x * x * x - x + Times<Params::kB>(Fq::One()))) {
        points.push_back({x, y, Mask::None()});
      }
    }
    const Point generator = *std::ranges::find_if(points, [](const Point& p) {
      return !p.identity.Declassify() && Multiple(p, kR).identity.Declassify();
    });
    const Fq6 value = Tate(generator, generator);
    for (int i = 1; i < kR; ++i) {
      multiples.push_back(Sum(multiples.back(), generator));
      powers.push_back(powers.back() * value);
    }
  }

  static Fq Element(uint8_t byte) {
    Fq a;
    Fq::FromBytes({&byte}, &a);
    return a;
  }

  static Point Infinity() { return {Fq::Zero(), Fq::Zero(), Mask::All()}; }

  static Fq Slope(const Point& p, const Point& q) {
    return Same(p.x, q.x) ? p.y.Inverse() : (q.y - p.y) * (q.x - p.x).Inverse();
  }

  static Point Sum(const Point& p, const Point& q) {
    if (p.identity.Declassify()) return q;
    if (q.identity.Declassify()) return p;
    if (Same(p.x, q.x) && Same(p.y, -q.y)) return Infinity();
    const Fq slope = Slope(p, q);
    const Fq x = slope * slope - p.x - q.x;
    return {x, slope * (p.x - x) - p.y, Mask::None()};
  }

  static Point Multiple(const Point& p, int k) {
    Point sum = Infinity();
    for (int i = 0; i < k; ++i) sum = Sum(sum, p);
    return sum;
  }

  // By the definition, in the basis of FULL. Vertical lines lie in Fq3.
  static Fq6 Tate(const Point& p, const Point& q) {
    const Fq3 x = {-q.x, Fq::One(), Fq::Zero()};
    Fq6 f = Fq6::One();
    Point t = p;
    for (int i = 1; i < kR - 1; ++i, t = Sum(t, p)) {
      f = f *
          Fq6{(Fq3::FromBase(p.x) - x).Scale(Slope(t, p)) - Fq3::FromBase(p.y),
              Fq3::FromBase(q.y)};
    }
    return PublicPower(f, (BigUint::Power(kQ, 6) - 1) / kR);
  }

  static std::string Uncompressed(const Point& p) {
    if (p.identity.Declassify()) return std::string(1, 0);
    return "\x04" + BytesOf(p.x) + BytesOf(p.y);
  }
  static std::string Uncompressed(const typename G1::Projective& p) {
    if (G1::IsIdentity(p).Declassify()) return Uncompressed(Infinity());
    return p.z.IsZero().Declassify() ? "no point"
                                     : Uncompressed(Normalize<G1>(p));
  }
  static std::string Compressed(const Point& p) {
    if (p.identity.Declassify()) return std::string(1, 0);
    int y = static_cast<uint8_t>(BytesOf(p.y)[0]);
    while (y % 3 == 0) y /= 3;
    return static_cast<char>(1 + y % 3) + BytesOf(p.x);
  }

  // Of g = (a - sigma) / (a + sigma).
  static std::string T2(const Fq6& g) {
    return BytesOf(-(Fq3::One() + g[0]) * g[1].Inverse());
  }
  static std::string Encode(Encoding form, const typename Gt::Affine& g) {
    std::string bytes(ValueCodec<Gt>::SizeOf(form), 0);
    ValueCodec<Gt>::Encode(form, g, {reinterpret_cast<uint8_t*>(bytes.data())});
    return bytes;
  }
  static typename ValueCodec<Gt>::Decoded Decode(Encoding form,
                                                 const std::string& bytes) {
    return ValueCodec<Gt>::Decode(
        form, {reinterpret_cast<const uint8_t*>(bytes.data())});
  }

  static std::string Pair(const std::vector<Point>& p,
                          const std::vector<Point>& q) {
    return Encode(
        Encoding::kT2,
        Normalize<Gt>(Suite::FinalExponentiation(Suite::MillerLoop(p, q))));
  }

  std::vector<Point> points = {Infinity()};
  // Of a generator, and of its pairing with itself.
  std::vector<Point> multiples = {Infinity()};
  std::vector<Fq6> powers = {Fq6::One()};
};

template <typename T>
class Ss3TinyTest : public testing::Test {
 protected:
  static const T& tiny() {
    static const T* const kTiny = new T;
    return *kTiny;
  }
};

using Suites = testing::Types<TinySuite<PrimeOrder>, TinySuite<CofactorSeven>,
                              TinySuite<WithRelation>>;
TYPED_TEST_SUITE(Ss3TinyTest, Suites);

TYPED_TEST(Ss3TinyTest, AddsEveryPairOfPoints) {
  using T = TypeParam;
  using G = typename T::G1;
  const auto& points = this->tiny().points;
  ASSERT_EQ(points.size(), T::kR == 271 ? 271 : 217);
  // With z other than 1.
  const auto scaled = [](const auto& p, int byte) -> typename G::Projective {
    const auto [x, y, z] = G::ToProjective(p);
    return {x * T::Element(byte), y * T::Element(byte), z * T::Element(byte)};
  };
  for (const auto& p : points) {
    const auto left = scaled(p, 100);
    for (const auto& q : points) {
      const std::string sum = T::Uncompressed(T::Sum(p, q));
      ASSERT_EQ(T::Uncompressed(G::Add(left, q)), sum);
      ASSERT_EQ(T::Uncompressed(G::Add(left, scaled(q, 77))), sum);
    }
    ASSERT_EQ(T::Uncompressed(G::Double(left)),
              T::Uncompressed(T::Multiple(p, 2)));
    ASSERT_EQ(T::Uncompressed(G::Triple(left)),
              T::Uncompressed(T::Multiple(p, 3)));
    const std::string times_q = T::Uncompressed(T::Multiple(p, kQ));
    ASSERT_EQ(T::Uncompressed(G::Endomorphism(left)), times_q);
    ASSERT_EQ(T::Uncompressed(G::Endomorphism(p)), times_q);
  }
}

TYPED_TEST(Ss3TinyTest, DecodesOnlyThePointsOfTheSubgroup) {
  using T = TypeParam;
  using Codec = PointCodec<typename T::G1>;
  const auto format = T::G1::Format();
  for (const Encoding encoding :
       {Encoding::kCompressed, Encoding::kUncompressed}) {
    const bool compressed = encoding == Encoding::kCompressed;
    std::map<std::string, std::string> expected;
    for (const auto& p : this->tiny().multiples) {
      expected[compressed ? T::Compressed(p) : T::Uncompressed(p)] =
          T::Uncompressed(p);
    }
    std::vector<std::string> strings = {std::string(1, 0)};
    for (int i = 0; i < 1 << 16; ++i) {
      strings.push_back((compressed ? "" : "\x04") + BigUint(i).ToBytes(2));
    }
    std::map<std::string, std::string> accepted;
    for (const std::string& bytes : strings) {
      typename Codec::Points points;
      if (format->Unpack(encoding, bytes, &points[0]) != Verdict::kOk) continue;
      const auto decoded = Codec::Decode(*format, points);
      if (decoded.VerdictOf(0) != Verdict::kOk) continue;
      accepted[bytes] = T::Uncompressed(decoded.point);
      ASSERT_EQ(format->Pack(encoding, Codec::Encode(decoded.point)[0]), bytes);
    }
    EXPECT_EQ(accepted, expected);
  }
}

// Every T6 string, and so every value of the torus T6 in each encoding.
TYPED_TEST(Ss3TinyTest, DecodesOnlyTheValuesOfTheSubgroup) {
  using T = TypeParam;
  std::map<std::string, std::string> expected;
  for (const auto& g : this->tiny().powers) {
    expected[T::T2(g).substr(1)] = BytesOf(g);
  }
  ASSERT_EQ(expected.size(), T::kR);

  std::map<std::string, std::string> accepted;
  for (int i = 0; i < 1 << 16; ++i) {
    const std::string bytes = BigUint(i).ToBytes(2);
    const auto decoded = T::Decode(Encoding::kT6, bytes);
    const Verdict verdict = decoded.VerdictOf(0);
    ASSERT_EQ(verdict == Verdict::kMalformed, i / 256 >= kQ || i % 256 >= kQ);
    if (verdict == Verdict::kMalformed) continue;
    const std::string full = T::Encode(Encoding::kFull, decoded.value);
    const std::string t2 = T::Encode(Encoding::kT2, decoded.value);
    ASSERT_EQ(T::Decode(Encoding::kT2, t2).VerdictOf(0), verdict);
    const auto from_full = T::Decode(Encoding::kFull, full);
    ASSERT_EQ(from_full.VerdictOf(0), verdict);
    if (verdict != Verdict::kOk) continue;
    accepted[bytes] = full;
    ASSERT_EQ(T::Encode(Encoding::kT6, from_full.value), bytes);
  }
  EXPECT_EQ(accepted, expected);
}

TYPED_TEST(Ss3TinyTest, RefusesValuesOutsideTheTorus) {
  using T = TypeParam;
  using Fq6 = typename T::Fq6;
  const auto verdict = [](Encoding form, const std::string& bytes) {
    return T::Decode(form, bytes).VerdictOf(0);
  };
  EXPECT_EQ(verdict(Encoding::kFull, BytesOf(Fq6::Zero())),
            Verdict::kNotInSubgroup);
  for (int i = 0; i < 31; ++i) {
    const Fq6& g = this->tiny().powers[i];
    for (int byte = 0; byte < kQ; ++byte) {
      std::string t2 = T::T2(g);
      const bool unchanged = static_cast<uint8_t>(t2[0]) == byte;
      t2[0] = static_cast<char>(byte);
      ASSERT_EQ(verdict(Encoding::kT2, t2) == Verdict::kOk, unchanged);
      ASSERT_EQ(verdict(Encoding::kFull, BytesOf(g.Scale(T::Element(byte)))) ==
                    Verdict::kOk,
                byte == 1);
    }
  }
}

TYPED_TEST(Ss3TinyTest, PairsEveryTwoPointsAsTheTatePairingDoes) {
  using T = TypeParam;
  const auto& [points, multiples, powers] = this->tiny();
  for (int i = 1; i < T::kR; ++i) {
    for (int j = 1; j < T::kR; ++j) {
      ASSERT_EQ(T::Pair({multiples[i]}, {multiples[j]}),
                T::T2(powers[i * j % T::kR]));
    }
  }
}

TYPED_TEST(Ss3TinyTest, ProductsShareOneLoop) {
  using T = TypeParam;
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937 random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<typename T::Point> p;
    std::vector<typename T::Point> q;
    int exponent = 0;
    while (p.size() < 2 + trial % 3) {
      const int i = 1 + random() % (T::kR - 1);
      const int j = 1 + random() % (T::kR - 1);
      p.push_back(this->tiny().multiples[i]);
      q.push_back(this->tiny().multiples[j]);
      exponent += i * j;
    }
    ASSERT_EQ(T::Pair(p, q), T::T2(this->tiny().powers[exponent % T::kR]));
  }
}

// Calls `check(k, k * base)` for every scalar, with a table and without.
template <typename G, typename Check>
void ForEveryMultiple(const typename G::Affine& base, Check check) {
  const VariableBaseMultiplier<G> multiples((Order(G::kOrder)));
  const FixedBaseMultiplier<G> tables((Order(G::kOrder)));
  std::vector<uint64_t> table(tables.words());
  tables.StartTable(base, {table.data()});
  for (int row = 0; row < tables.rows(); ++row) {
    FixedBaseMultiplier<G>::FinishRow(
        {&table[row * FixedBaseMultiplier<G>::kRowWords]});
  }
  for (uint64_t k = 0; k < G::kOrder.word(0); ++k) {
    const Scalar scalar = {{k}};
    check(k, multiples.Multiply(base, {&scalar}));
    check(k, tables.Multiply({table.data()}, {&scalar}));
  }
}

TYPED_TEST(Ss3TinyTest, MultipliesByEveryScalar) {
  using T = TypeParam;
  using Gt = typename T::Gt;
  const T& tiny = this->tiny();
  ForEveryMultiple<typename T::G1>(
      tiny.multiples[1], [&](int k, const auto& p) {
        EXPECT_EQ(T::Uncompressed(p), T::Uncompressed(tiny.multiples[k])) << k;
      });
  ForEveryMultiple<Gt>(T::Decode(Encoding::kT2, T::T2(tiny.powers[1])).value,
                       [&](int k, const auto& h) {
                         EXPECT_EQ(T::Encode(Encoding::kFull, Normalize<Gt>(h)),
                                   BytesOf(tiny.powers[k]))
                             << k;
                       });
}

}  // namespace
}  // namespace pairingd::core
