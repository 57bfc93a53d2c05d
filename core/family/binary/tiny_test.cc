// The suites' own code over F_2^7, where every case can be tried. What is
// expected comes from adding a generator again and again.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/family/binary/ss2.h"
#include "core/family/binary/tz2.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

using Strings = std::vector<std::string>;

// r = 29.
struct TinySs2Params {
  static constexpr int kM = 7;
  static constexpr int kJ = 1;
  static constexpr BigUint kCofactor = 5;
  static constexpr std::string_view kGenerator = "0275";
};
using TinySs2 = Ss2<TinySs2Params, PortableBinaryLimbs>;

// r = 1429.
struct TinyTz2Params {
  static constexpr int kM = 7;
  static constexpr int kJ = 1;
  static constexpr BigUint kA = 28;
  static constexpr BigUint kB = -BigUint(15);
  static constexpr BigUint kCofactor = 13;
  static constexpr std::string_view kGenerator = "097876";
};
using TinyTz2 = Tz2<TinyTz2Params, PortableBinaryLimbs>;

template <typename Pairing>
class TinyBinaryTest : public testing::Test {
 protected:
  static constexpr int kR = Pairing::kOrder.word(0);

  // Entry i is i times `generator`.
  static std::vector<Element> Multiples(const Group& group,
                                        const Element& generator) {
    std::vector<Element> all = Results(group, &Group::Sum, {SumJob{}});
    while (all.size() < kR) {
      all.push_back(Results(group, &Group::Sum,
                            {SumJob{{{&all.back()}, {&generator}}}})[0]);
    }
    return all;
  }

  // Of `strings`, the decoder takes just the encodings of `members`, and each
  // for the right member.
  static void ExpectOnlyMembers(const Group& group,
                                const std::vector<Element>& members,
                                Encoding encoding, const Strings& strings) {
    const Strings list = EncodeAll(group, members, encoding);
    const std::set<std::string> valid(list.begin(), list.end());
    ASSERT_EQ(valid.size(), kR);
    EXPECT_EQ(EncodeAll(group, DecodeAll(group, list, encoding)),
              EncodeAll(group, members));
    for (const std::string& bytes : strings) {
      DecodeJob job = {bytes, encoding};
      group.Decode({{&job}});
      ASSERT_EQ(job.verdict == Verdict::kOk, valid.contains(bytes))
          << testing::PrintToString(bytes);
    }
  }

  const KernelSuite<Pairing> suite_;
  const PointGroup& g1_ = suite_.g1();
  const Group& gt_ = suite_.gt();
  const std::vector<Element> points_ = Multiples(g1_, g1_.generator());
  const std::vector<Element> values_ =
      Multiples(gt_, PairAll(suite_, {points_[1]}, {points_[1]})[0]);
};

// `pattern` with every value in its bytes `first` and `first` + 1.
Strings EveryTwoBytes(std::string pattern, size_t first) {
  Strings strings;
  for (int i = 0; i < 1 << 16; ++i) {
    pattern[first] = static_cast<char>(i >> 8);
    pattern[first + 1] = static_cast<char>(i);
    strings.push_back(pattern);
  }
  return strings;
}

using Pairings = testing::Types<TinySs2, TinyTz2>;
TYPED_TEST_SUITE(TinyBinaryTest, Pairings);

// Every pair of points where r = 29; else every point beside 29 others.
TYPED_TEST(TinyBinaryTest, IsBilinear) {
  constexpr int kR = TestFixture::kR;
  const Strings values = EncodeAll(this->gt_, this->values_);
  ASSERT_EQ(std::set(values.begin(), values.end()).size(), kR);
  for (int b = 0; b < kR; b += kR / 29) {
    const Strings row =
        EncodeAll(this->gt_, PairAll(this->suite_, this->points_,
                                     std::vector(kR, this->points_[b])));
    for (int a = 0; a < kR; ++a) ASSERT_EQ(row[a], values[a * b % kR]);
  }
}

TYPED_TEST(TinyBinaryTest, MultipliesByEveryScalar) {
  constexpr int kR = TestFixture::kR;
  std::vector<Scalar> scalars;
  scalars.reserve(kR);
  for (int k = 0; k < kR; ++k) {
    scalars.push_back(ScalarOf(this->suite_, BigUint(k).ToBytes(2)));
  }
  const auto check = [&](const Group& group, const std::vector<Element>& all) {
    const std::vector bases(kR, all[1]);
    EXPECT_EQ(EncodeAll(group, MultiplyAll(group, bases, scalars)),
              EncodeAll(group, all));
    // A table holds the odd multiples up to 31, none of which may be zero.
    if (kR < 32) return;
    const std::vector tables(kR, TabulateAll(group, {all[1]})[0]);
    EXPECT_EQ(EncodeAll(group, MultiplyAll(group, bases, scalars, tables)),
              EncodeAll(group, all));
  };
  check(this->g1_, this->points_);
  check(this->gt_, this->values_);
}

TYPED_TEST(TinyBinaryTest, RefusesEveryChangeOfOneByte) {
  const auto check = [&](const Group& group, const std::vector<Element>& all) {
    for (const auto [encoding, size] : group.encodings()) {
      Strings changed;
      for (const std::string& bytes :
           EncodeAll(group, {all.begin(), all.begin() + 5}, encoding)) {
        for (size_t i = 0; i < 256 * bytes.size(); ++i) {
          changed.emplace_back(bytes)[i / 256] = static_cast<char>(i);
        }
      }
      this->ExpectOnlyMembers(group, all, encoding, changed);
    }
  };
  check(this->g1_, this->points_);
  check(this->gt_, this->values_);
}

using TinySs2Test = TinyBinaryTest<TinySs2>;

TEST_F(TinySs2Test, JudgesEveryPointString) {
  ExpectOnlyMembers(g1_, points_, Encoding::kCompressed,
                    EveryTwoBytes("  ", 0));
  ExpectOnlyMembers(g1_, points_, Encoding::kUncompressed,
                    EveryTwoBytes("\4  ", 1));
}

TEST_F(TinySs2Test, JudgesEveryElementOfTheTorus) {
  const Strings t2 = EveryTwoBytes("  ", 0);
  ExpectOnlyMembers(gt_, values_, Encoding::kT2, t2);

  using Gt = TinySs2::Gt;
  Strings full;
  for (const std::string& bytes : t2) {
    Gt::Coordinate a;
    const auto* const in = reinterpret_cast<const uint8_t*>(bytes.data());
    if (!Gt::Coordinate::FromBytes({in}, &a).Declassify()) continue;
    Gt::ToValue({a, Gt::Coordinate::One()})
        .ToBytes({reinterpret_cast<uint8_t*>(full.emplace_back(4, 0).data())});
  }
  ExpectOnlyMembers(gt_, values_, Encoding::kFull, full);
}

using TinyTz2Test = TinyBinaryTest<TinyTz2>;

TEST_F(TinyTz2Test, JudgesEveryCompressedPoint) {
  for (const char prefix : {8, 9, 10, 11}) {
    ExpectOnlyMembers(g1_, points_, Encoding::kCompressed,
                      EveryTwoBytes(std::string(3, prefix), 1));
  }
}

// There are 2^32 strings; these share a1 or a2 with the identity or a member.
TEST_F(TinyTz2Test, JudgesLinesOfT6Strings) {
  ExpectOnlyMembers(gt_, values_, Encoding::kT6,
                    EveryTwoBytes(std::string(4, 0), 0));
  ExpectOnlyMembers(gt_, values_, Encoding::kT6,
                    EveryTwoBytes(EncodeAll(gt_, {values_[1]})[0], 2));
}

}  // namespace
}  // namespace pairingd::core
