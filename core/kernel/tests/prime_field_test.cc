// Every kernel of F_p, against plain integer arithmetic.

#include "core/kernel/portable/prime_field.h"

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/kernel/blst/field.h"
#include "core/kernel/kernel.h"
#include "core/kernel/tests/prime_field_probe.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

using Integers = std::vector<BigUint>;

constexpr BigUint kPrime8 = 251;

std::vector<PrimeFieldProbe> AllProbes() {
  std::vector<PrimeFieldProbe> probes(kAvx512PrimeFieldProbes.begin(),
                                      kAvx512PrimeFieldProbes.end());
  probes.insert(probes.end(), kAvx2PrimeFieldProbes.begin(),
                kAvx2PrimeFieldProbes.end());
  probes.insert(probes.end(),
                {ProbeOf<BlstField>("blst"),
                 ProbeOf<PortablePrimeField<kPrime8>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime64>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime159>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime224>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime255>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime256>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime512>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime1024>>("portable"),
                 ProbeOf<PortablePrimeField<kPrime1536>>("portable")});
  return probes;
}

class PrimeFieldTest : public testing::TestWithParam<PrimeFieldProbe> {
 protected:
  void SetUp() override {
    if (GetParam().lanes > 1 && !ChooseKernel(GetParam().kernel).ok()) {
      GTEST_SKIP() << "this processor cannot run " << GetParam().kernel;
    }
  }

  BigUint Random() {
    std::string bytes(size_ + 8, 0);
    for (char& byte : bytes) byte = static_cast<char>(random_());
    return BigUint::FromBytes(bytes) % p_;
  }

  // Random residues, and those that are runs of ones or zeros as integers or in
  // a kernel's Montgomery form.
  Integers Samples() {
    const int bits = p_.BitLength();
    const BigUint top = BigUint(1) << (bits - 1);
    Integers samples = {0, Random(), Random(), Random(), Random()};
    Integers patterns = {1,
                         p_ - 1,
                         p_ - 2,
                         p_ >> 1,
                         top,
                         top - 1,
                         top - (BigUint(1) << (bits / 2))};
    std::vector shifts = {0, (bits + 63) / 64 * 64, (bits + 83) / 52 * 52};
    if (GetParam().kernel == std::string_view("avx2")) {
      // Its limbs are signed, and so largest at half the radix.
      const int limbs = (bits + 50) / 48;
      const int radix = (bits + 2 + limbs) / limbs;
      BigUint ones;
      for (int i = 1; i < limbs; ++i) ones = (ones << radix) + 1;
      const BigUint halves = ones << (radix - 1);
      patterns.insert(patterns.end(), {halves, halves - ones, p_ - halves,
                                       p_ - halves + ones, (p_ >> 1) + 1});
      shifts = {0, radix * (limbs - 1)};
    }
    for (const int shift : shifts) {
      for (BigUint x : patterns) {
        for (int i = 0; i < shift; ++i) x = (x.Bit(0) ? x + p_ : x) >> 1;
        samples.push_back(x);
      }
    }
    return samples;
  }

  // The operation on each a[i] and b[i], a batch of lanes at a time.
  Integers Apply(PrimeOperation operation, const Integers& a, const Integers& b,
                 std::vector<bool>* canonical = nullptr) const {
    const size_t lanes = GetParam().lanes;
    Integers results;
    for (size_t first = 0; first < a.size(); first += lanes) {
      std::string a_bytes, b_bytes, out(lanes * size_, 0);
      for (size_t i = first; i < first + lanes; ++i) {
        a_bytes += a[i % a.size()].ToBytes(size_);
        b_bytes += b[i % a.size()].ToBytes(size_);
      }
      const auto raw = [](std::string& bytes) {
        return reinterpret_cast<uint8_t*>(bytes.data());
      };
      const Mask mask =
          GetParam().apply(operation, raw(a_bytes), raw(b_bytes), raw(out));
      for (size_t i = 0; i < lanes && first + i < a.size(); ++i) {
        results.push_back(BigUint::FromBytes(out.substr(i * size_, size_)));
        if (canonical != nullptr) canonical->push_back(mask.Declassify(i));
      }
    }
    return results;
  }

  std::string Hex(const BigUint& x) const {
    return absl::BytesToHexString(x.ToBytes(size_));
  }

  // Compares the operation with `integer(a, b)` on every pair of samples.
  template <typename Function>
  void ExpectOnAllPairs(PrimeOperation operation, Function integer) {
    const Integers samples = Samples();
    Integers a, b;
    for (const BigUint& x : samples) {
      a.insert(a.end(), samples.size(), x);
      b.insert(b.end(), samples.begin(), samples.end());
    }
    const Integers results = Apply(operation, a, b);
    for (size_t i = 0; i < a.size(); ++i) {
      ASSERT_EQ(Hex(results[i]), Hex(integer(a[i], b[i]).SignedMod(p_)))
          << "operation " << static_cast<int>(operation) << " on " << Hex(a[i])
          << " and " << Hex(b[i]);
    }
  }

  const BigUint& p_ = *GetParam().prime;
  const size_t size_ = p_.ByteLength();
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed)
};

TEST_P(PrimeFieldTest, AddsAndSubtracts) {
  using enum PrimeOperation;
  ExpectOnAllPairs(kSum, [](auto& a, auto& b) { return a + b; });
  ExpectOnAllPairs(kDifference, [](auto& a, auto& b) { return a - b; });
  ExpectOnAllPairs(kNegation, [](auto& a, auto&) { return -a; });
  ExpectOnAllPairs(kLooseSum, [](auto& a, auto& b) { return (a - b) * 300; });
}

TEST_P(PrimeFieldTest, Multiplies) {
  using enum PrimeOperation;
  ExpectOnAllPairs(kProduct, [](auto& a, auto& b) { return a * b; });
  ExpectOnAllPairs(kSquare, [](auto& a, auto&) { return a * a; });
  ExpectOnAllPairs(kLazySum,
                   [](auto& a, auto& b) { return a * b + a * a - b * b; });
  ExpectOnAllPairs(kLooseProduct, [](auto& a, auto& b) { return a * b * 32; });
}

TEST_P(PrimeFieldTest, SelectsAndStores) {
  using enum PrimeOperation;
  ExpectOnAllPairs(kFirstNonZero,
                   [](auto& a, auto& b) { return a == 0 ? b : a; });
  ExpectOnAllPairs(kStoreAndLoad, [](auto& a, auto&) { return a; });
}

TEST_P(PrimeFieldTest, InvertsBesideZeros) {
  Integers a = Samples();
  // Zero comes in every lane in turn, and then in all of them.
  for (int i = 0; i < 80; ++i) a.push_back(i % 9 == 0 ? 0 : Random());
  a.resize(a.size() + 16);
  const Integers inverses = Apply(PrimeOperation::kInverse, a, a);
  for (size_t i = 0; i < a.size(); ++i) {
    EXPECT_TRUE(a[i] == 0 ? inverses[i] == 0 : a[i] * inverses[i] % p_ == 1)
        << Hex(a[i]);
  }
}

TEST_P(PrimeFieldTest, RefusesIntegersFromThePrimeUp) {
  const BigUint ones = (BigUint(1) << (8 * size_)) - 1;
  const Integers a = {p_, p_ - 1, p_ + 1, 0, ones, 1, 2, p_};
  std::vector<bool> canonical;
  const Integers read = Apply(PrimeOperation::kStoreAndLoad, a, a, &canonical);
  for (size_t i = 0; i < a.size(); ++i) {
    EXPECT_EQ(canonical[i], a[i] < p_) << Hex(a[i]);
    EXPECT_TRUE(canonical[i] ? read[i] == a[i] : read[i] < p_) << Hex(a[i]);
  }
}

TEST_P(PrimeFieldTest, FindsSquareRoots) {
  Integers squares = Samples();
  for (BigUint& x : squares) x = x * x % p_;
  const Integers roots = Apply(PrimeOperation::kSquareRoot, squares, squares);
  for (size_t i = 0; i < squares.size(); ++i) {
    EXPECT_EQ(Hex(roots[i] * roots[i] % p_), Hex(squares[i]));
  }
}

TEST_P(PrimeFieldTest, FindsSquareRootsInTheQuadraticExtension) {
  const BigUint n = -ProbedBeta(p_);
  Integers real, imaginary;
  const Integers parts = {0, 1, Random(), Random()};
  for (const BigUint& u : parts) {
    for (const BigUint& v : parts) {
      real.push_back((u * u - n * v * v).SignedMod(p_));
      imaginary.push_back(2 * u * v % p_);
    }
  }
  const Integers u = Apply(PrimeOperation::kRealRoot, real, imaginary);
  const Integers v = Apply(PrimeOperation::kImaginaryRoot, real, imaginary);
  for (size_t i = 0; i < real.size(); ++i) {
    EXPECT_EQ(Hex((u[i] * u[i] - n * v[i] * v[i]).SignedMod(p_)), Hex(real[i]));
    EXPECT_EQ(Hex(2 * u[i] * v[i] % p_), Hex(imaginary[i]));
  }
}

TEST(Avx2OverflowProofDeathTest, RefusesEachFault) {
  if (!CpuRuns(Kernel::kAvx2)) GTEST_SKIP() << "this processor has no AVX2";
  using enum Avx2Fault;
  kCommitAvx2Fault(kNone);
  EXPECT_DEATH(kCommitAvx2Fault(kMissingCarry), "needs a carry");
  EXPECT_DEATH(kCommitAvx2Fault(kCarryForTighten), "needs a carry");
  EXPECT_DEATH(kCommitAvx2Fault(kLongSum), "sum too large");
  EXPECT_DEATH(kCommitAvx2Fault(kLongLazySum), "product too large");
  EXPECT_DEATH(kCommitAvx2Fault(kFalseCancellation), "beyond its bound");
  EXPECT_DEATH(kCommitAvx2Fault(kDenormal), "floating-point exception");
}

std::string ProbeName(const testing::TestParamInfo<PrimeFieldProbe>& info) {
  return absl::StrCat(info.param.kernel, "_", info.param.prime->BitLength());
}

INSTANTIATE_TEST_SUITE_P(Kernels, PrimeFieldTest,
                         testing::ValuesIn(AllProbes()), ProbeName);

}  // namespace
}  // namespace pairingd::core
