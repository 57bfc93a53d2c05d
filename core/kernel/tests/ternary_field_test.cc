#include "core/kernel/portable/ternary_field.h"

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "core/kernel/kernel.h"
#include "core/kernel/tests/probed_kernel.h"
#include "core/kernel/tests/ternary_field_probe.h"
#include "core/kernel/tests/ternary_field_probes.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

using Bytes = TernaryResults::Bytes;
// The reference: coefficients from 0 to 2, lowest first.
using Polynomial = std::vector<int>;

Bytes Encode(const Polynomial& a) {
  Bytes bytes((a.size() + 4) / 5);
  for (int i = a.size() - 1; i >= 0; --i) {
    uint8_t& byte = bytes[bytes.size() - 1 - i / 5];
    byte = 3 * byte + a[i];
  }
  return bytes;
}

// a + factor * b.
Polynomial Add(Polynomial a, const Polynomial& b, int factor) {
  for (size_t i = 0; i < a.size(); ++i) a[i] = (a[i] + (3 + factor) * b[i]) % 3;
  return a;
}

using Subject = ProbedKernel<std::vector<TernaryProbe>>;
constexpr Subject kKernels[] = {
    {"Portable", TernaryProbes<PortableTernaryField>},
    {"Avx2", Avx2TernaryProbes, Kernel::kAvx2},
    {"Avx512", Avx512TernaryProbes, Kernel::kAvx512}};

struct Case {
  Subject kernel;
  int index;
};

class TernaryFieldTest : public testing::TestWithParam<Case> {
 protected:
  void SetUp() override {
    const auto& [kernel, index] = GetParam();
    if (!kernel.RunsHere()) GTEST_SKIP() << "this processor lacks the kernel";
    portable_ = TernaryProbes<PortableTernaryField>()[index];
    probe_ = kernel.probes()[index];
  }

  int m() const { return probe_.degree; }

  Polynomial Monomial(int coefficient, int exponent) const {
    Polynomial a(m());
    a[exponent] = coefficient;
    return a;
  }

  Polynomial Random() {
    Polynomial a(m());
    for (int& trit : a) trit = random_() % 3;
    return a;
  }

  Polynomial Decode(const Bytes& bytes) const {
    Polynomial a;
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
      for (const int weight : {1, 3, 9, 27, 81}) {
        a.push_back(*byte / weight % 3);
      }
    }
    a.resize(m());
    return a;
  }

  Polynomial Multiply(const Polynomial& a, const Polynomial& b) const {
    Polynomial c(2 * m() - 1);
    for (int i = 0; i < m(); ++i) {
      for (int j = 0; j < m(); ++j) c[i + j] += a[i] * b[j];
    }
    for (int i = 2 * m() - 2; i >= 0; --i) {
      c[i] %= 3;
      if (i < m()) continue;
      for (const TernaryTerm& term : probe_.tail) {
        c[i - m() + term.exponent] += (3 - term.coefficient) * c[i];
      }
    }
    c.resize(m());
    return c;
  }

  static TernaryResults Run(const TernaryProbe& probe, const Bytes& a,
                            const Bytes& b) {
    TernaryResults results;
    probe.run(a.data(), b.data(), &results);
    return results;
  }

  void Check(const Polynomial& a, const Polynomial& b) const {
    const TernaryResults got = Run(probe_, Encode(a), Encode(b));
    const Polynomial zero(m());
    const Polynomial one = Monomial(1, 0);
    const Polynomial negative = Add(zero, a, -1);
    const Polynomial difference = Add(a, b, -1);
    const auto cube = [this](const Polynomial& x) {
      return Multiply(Multiply(x, x), x);
    };

    ASSERT_TRUE(got.is_canonical);
    ASSERT_EQ(got.a, Encode(a));
    ASSERT_EQ(got.is_zero, a == zero);
    ASSERT_EQ(got.equals_b, a == b);
    ASSERT_EQ(got.sum, Encode(Add(a, b, 1)));
    ASSERT_EQ(got.difference, Encode(difference));
    ASSERT_EQ(got.negative, Encode(negative));
    ASSERT_EQ(got.product, Encode(Multiply(a, b)));
    ASSERT_EQ(got.square, Encode(Multiply(a, a)));
    ASSERT_EQ(got.cube, Encode(cube(a)));
    ASSERT_EQ(got.chained,
              Encode(Add(one, Multiply(cube(difference), Add(a, b, 1)), -1)));
    ASSERT_EQ(got.chosen, Encode(a));
    ASSERT_EQ(got.not_chosen, Encode(b));
    ASSERT_EQ(got.reloaded, Encode(negative));
    if (a == zero) {
      ASSERT_EQ(got.inverse, Encode(zero));
      ASSERT_TRUE(got.is_square);
    } else {
      ASSERT_EQ(Multiply(Decode(got.inverse), a), one);
    }
    // Since m is odd, exactly one of a and -a is a square.
    const Polynomial root = Decode(got.root);
    ASSERT_EQ(Multiply(root, root), got.is_square ? a : negative);

    if (probe_.run == portable_.run) return;
    const TernaryResults portable = Run(portable_, Encode(a), Encode(b));
    ASSERT_EQ(got.root, portable.root);
    ASSERT_EQ(got.negative_words, portable.negative_words);
  }

  TernaryProbe probe_;
  TernaryProbe portable_;
  std::mt19937 random_{3};  // NOLINT(bugprone-random-generator-seed)
};

TEST_P(TernaryFieldTest, RandomOperands) {
  for (int i = 0; i < 50; ++i) {
    ASSERT_NO_FATAL_FAILURE(Check(Random(), Random()));
  }
}

// All twos give the largest sums inside a product.
TEST_P(TernaryFieldTest, EdgeOperands) {
  const std::vector<Polynomial> edges = {
      Polynomial(m(), 0),   Polynomial(m(), 1),
      Polynomial(m(), 2),   Monomial(1, 0),
      Monomial(2, 0),       Monomial(1, m() - 1),
      Monomial(2, m() - 1), Random()};
  for (const Polynomial& a : edges) {
    for (const Polynomial& b : edges) ASSERT_NO_FATAL_FAILURE(Check(a, b));
  }
}

TEST_P(TernaryFieldTest, EveryMonomial) {
  for (int i = 0; i < m(); ++i) {
    ASSERT_NO_FATAL_FAILURE(Check(Monomial(1 + i % 2, i), Random())) << i;
  }
}

TEST_P(TernaryFieldTest, AcceptsOnlyCanonicalBytes) {
  const Bytes largest = Encode(Polynomial(m(), 2));
  for (const size_t position :
       {size_t{0}, largest.size() / 2, largest.size() - 1}) {
    for (int value = 0; value < 256; ++value) {
      Bytes bytes = Encode(Random());
      bytes[position] = value;
      const TernaryResults got = Run(probe_, bytes, bytes);
      ASSERT_EQ(got.is_canonical, value <= largest[position])
          << position << " " << value;
      ASSERT_EQ(got.a, Encode(Decode(bytes)));
    }
  }
}

using TinyTernaryFieldTest = TernaryFieldTest;

TEST_P(TinyTernaryFieldTest, EveryPair) {
  ASSERT_EQ(m(), 5);
  for (int a = 0; a < 243; ++a) {
    for (int b = 0; b < 243; ++b) {
      ASSERT_NO_FATAL_FAILURE(Check(Decode(Bytes(1, a)), Decode(Bytes(1, b))));
    }
  }
}

std::vector<Case> Cases(int moduli) {
  std::vector<Case> cases;
  for (const Subject& kernel : kKernels) {
    for (int i = 0; i < moduli; ++i) cases.push_back({kernel, i});
  }
  return cases;
}

std::string CaseName(const testing::TestParamInfo<Case>& info) {
  return std::string(info.param.kernel.name) + "_" +
         std::to_string(
             TernaryProbes<PortableTernaryField>()[info.param.index].degree);
}

INSTANTIATE_TEST_SUITE_P(
    Kernels, TernaryFieldTest,
    testing::ValuesIn(Cases(TernaryProbes<PortableTernaryField>().size())),
    CaseName);
INSTANTIATE_TEST_SUITE_P(Kernels, TinyTernaryFieldTest,
                         testing::ValuesIn(Cases(1)), CaseName);

}  // namespace
}  // namespace pairingd::core
