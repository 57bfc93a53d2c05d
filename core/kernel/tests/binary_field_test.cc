#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/kernel/kernel.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/kernel/tests/binary_field_probe.h"
#include "core/kernel/tests/probed_kernel.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

using Bits = std::bitset<1280>;
using Operands = std::vector<std::pair<Bits, Bits>>;
using enum BinaryOperation;

constexpr BinaryFieldProbes kPortable = kBinaryFieldProbes<PortableBinaryLimbs>;

using Subject = ProbedKernel<BinaryFieldProbes>;
constexpr Subject kPortableKernel = {"Portable", [] { return kPortable; }};
constexpr Subject kAvx2 = {"Avx2", Avx2BinaryFieldProbes, Kernel::kAvx2};
constexpr Subject kAvx512 = {"Avx512", Avx512BinaryFieldProbes,
                             Kernel::kAvx512};

// Results for each pair of operands, which fill the lanes in turn.
std::vector<Bits> Apply(const BinaryFieldProbe& field,
                        BinaryOperation operation, const Operands& operands) {
  const int size = (field.m + 7) / 8;
  const size_t padded = operands.size() + field.lanes;
  std::vector<uint8_t> a(padded * size), b(a), out(a);
  const auto byte = [&](size_t item, int bit) {
    return (item + 1) * size - 1 - bit / 8;
  };
  for (size_t i = 0; i < operands.size(); ++i) {
    for (int bit = 0; bit < field.m; ++bit) {
      a[byte(i, bit)] |= operands[i].first[bit] << (bit % 8);
      b[byte(i, bit)] |= operands[i].second[bit] << (bit % 8);
    }
  }
  for (size_t i = 0; i < operands.size(); i += field.lanes) {
    field.apply(operation, &a[i * size], &b[i * size], &out[i * size]);
  }
  std::vector<Bits> results(operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    for (int bit = 0; bit < 8 * size; ++bit) {
      results[i][bit] = (out[byte(i, bit)] >> (bit % 8)) & 1;
    }
  }
  return results;
}

// The parameters are the kernel and the field's index.
class BinaryFieldTest
    : public testing::TestWithParam<std::tuple<Subject, int>> {
 protected:
  void SetUp() override {
    const auto& [kernel, index] = GetParam();
    if (!kernel.RunsHere()) GTEST_SKIP() << "this processor lacks the kernel";
    field_ = kernel.probes()[index];
  }

  // The reference: one coefficient at a time, by Horner's rule.
  Bits Product(const Bits& a, const Bits& b) const {
    Bits product;
    for (int i = field_.m - 1; i >= 0; --i) {
      product <<= 1;
      if (product[field_.m]) product.flip(field_.m).flip(field_.j).flip(0);
      if (b[i]) product ^= a;
    }
    return product;
  }

  // The whole of a tiny field; else edge cases and random elements.
  std::vector<Bits> Elements() const {
    std::vector<Bits> elements;
    if (field_.m < 8) {
      for (int i = 0; i < 1 << field_.m; ++i) elements.emplace_back(i);
      return elements;
    }
    const Bits ones = ~Bits() >> (Bits().size() - field_.m);
    elements = {Bits(), ones, ones >> 1, ones >> (field_.m / 2)};
    for (int bit : {0, 1, 63, 64, 127, 128, field_.j, field_.m - 1}) {
      if (bit < field_.m) elements.push_back(Bits().set(bit));
    }
    std::mt19937_64 random(field_.m);
    for (int i = 0; i < 12; ++i) {
      Bits& element = elements.emplace_back();
      for (int bit = 0; bit < field_.m; ++bit) element[bit] = random() & 1;
    }
    return elements;
  }

  Operands Pairs() const {
    const std::vector<Bits> elements = Elements();
    Operands pairs;
    for (const Bits& b : elements) {
      for (const Bits& a : elements) pairs.emplace_back(a, b);
    }
    return pairs;
  }

  template <typename Reference>
  void ExpectOnPairs(BinaryOperation operation, Reference reference) const {
    const Operands pairs = Pairs();
    const std::vector<Bits> results = Apply(field_, operation, pairs);
    for (size_t i = 0; i < pairs.size(); ++i) {
      ASSERT_EQ(results[i], reference(pairs[i].first, pairs[i].second)) << i;
    }
  }

  // Each element beside its image.
  Operands Graph(BinaryOperation operation) const {
    Operands graph;
    for (const Bits& a : Elements()) graph.emplace_back(a, Bits());
    const std::vector<Bits> images = Apply(field_, operation, graph);
    for (size_t i = 0; i < graph.size(); ++i) graph[i].second = images[i];
    return graph;
  }

  BinaryFieldProbe field_{};
};

TEST_P(BinaryFieldTest, Adds) {
  ExpectOnPairs(kSum, [](const Bits& a, const Bits& b) { return a ^ b; });
}

TEST_P(BinaryFieldTest, Multiplies) {
  ExpectOnPairs(kProduct,
                [&](const Bits& a, const Bits& b) { return Product(a, b); });
}

TEST_P(BinaryFieldTest, ReducesLazily) {
  ExpectOnPairs(kLazySum, [&](const Bits& a, const Bits& b) {
    return Product(a, a ^ b) ^ Product(b, b);
  });
}

TEST_P(BinaryFieldTest, SelectsByZeroTest) {
  ExpectOnPairs(kFirstNonZero,
                [](const Bits& a, const Bits& b) { return a.any() ? a : b; });
}

TEST_P(BinaryFieldTest, SquaresAndTakesRoots) {
  for (const auto& [a, b] : Graph(kSquare)) ASSERT_EQ(b, Product(a, a));
  for (const auto& [a, b] : Graph(kSqrt)) ASSERT_EQ(Product(b, b), a);
}

TEST_P(BinaryFieldTest, Inverts) {
  for (const auto& [a, b] : Graph(kInverse)) {
    ASSERT_EQ(Product(a, b), Bits(a.any()));
    ASSERT_EQ(b.none(), a.none());
  }
}

// As m is odd, h² + h has trace 0 and 1 has trace 1, so this pins both maps.
TEST_P(BinaryFieldTest, HalfTraceSolvesTheQuadraticUpToTheTrace) {
  const Operands traces = Graph(kTrace);
  const Operands halves = Graph(kHalfTrace);
  for (size_t i = 0; i < traces.size(); ++i) {
    const auto& [a, h] = halves[i];
    ASSERT_EQ(Product(h, h) ^ h ^ a, traces[i].second) << i;
  }
}

TEST_P(BinaryFieldTest, LoadsWhatItStored) {
  for (const auto& [a, b] : Graph(kStoreAndLoad)) ASSERT_EQ(b, a);
}

TEST_P(BinaryFieldTest, RefusesEachSpareBitInItsLaneAlone) {
  const int size = (field_.m + 7) / 8;
  for (int bad = 0; bad < field_.lanes; ++bad) {
    for (int bit = field_.m % 8; bit < 8; ++bit) {
      std::vector<uint8_t> in(field_.lanes * size), out(in);
      in[bad * size] = 1 << bit;
      const Mask canonical =
          field_.apply(kStoreAndLoad, in.data(), in.data(), out.data());
      for (int lane = 0; lane < field_.lanes; ++lane) {
        EXPECT_EQ(canonical.Declassify(lane), lane != bad);
      }
      EXPECT_EQ(std::ranges::max(out), 0);
    }
  }
}

using VectorBinaryFieldTest = BinaryFieldTest;

TEST_P(VectorBinaryFieldTest, AgreesWithThePortableKernelOnRandomOperands) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  Operands operands(101);
  for (auto& [a, b] : operands) {
    for (int bit = 0; bit < field_.m; ++bit) {
      a[bit] = random() & 1;
      b[bit] = random() & 1;
    }
  }
  for (auto operation :
       {kProduct, kLazySum, kSquare, kSqrt, kInverse, kHalfTrace}) {
    EXPECT_EQ(Apply(field_, operation, operands),
              Apply(kPortable[std::get<1>(GetParam())], operation, operands));
  }
}

std::string CaseName(
    const testing::TestParamInfo<std::tuple<Subject, int>>& info) {
  const auto& [kernel, index] = info.param;
  return std::string(kernel.name) + "_" + std::to_string(kPortable[index].m);
}

INSTANTIATE_TEST_SUITE_P(
    Kernels, BinaryFieldTest,
    testing::Combine(testing::Values(kPortableKernel, kAvx2, kAvx512),
                     testing::Range<int>(0, kPortable.size())),
    CaseName);
INSTANTIATE_TEST_SUITE_P(
    Kernels, VectorBinaryFieldTest,
    testing::Combine(testing::Values(kAvx2, kAvx512),
                     testing::Range<int>(0, kPortable.size())),
    CaseName);

}  // namespace
}  // namespace pairingd::core
