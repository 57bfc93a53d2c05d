#include "core/group/scalar.h"

#include <string>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "gtest/gtest.h"

namespace pairingd::core {

namespace {

// Orders that barely enter, half fill and fill their last word.
class OrderTest : public testing::TestWithParam<int> {
 protected:
  const BigUint r_ = (BigUint(1) << (GetParam() - 1)) + 0x2f;
  const Order order_{r_};
  Scalar scalar_;
};

TEST_P(OrderTest, TakesOneByteToTwiceTheOrdersLength) {
  const size_t most = 2 * order_.bytes();
  EXPECT_EQ(order_.Parse("", true, &scalar_), Verdict::kWrongLength);
  EXPECT_EQ(order_.Parse(std::string(most + 1, 0), true, &scalar_),
            Verdict::kWrongLength);
  for (size_t size = 1; size <= most; ++size) {
    ASSERT_EQ(order_.Parse(BigUint(5).ToBytes(size), false, &scalar_),
              Verdict::kOk);
    EXPECT_EQ(scalar_.words, BigUint(5).ToLimbs<Scalar::kMaxWords>());
  }
}

TEST_P(OrderTest, ReducesOnlyWhenAllowed) {
  const size_t size = 2 * order_.bytes();
  const BigUint largest = (BigUint(1) << (8 * size)) - 1;
  const BigUint last_multiple = largest / r_ * r_;
  for (const BigUint& k : {BigUint(0), r_ - 1, r_, r_ + 1, 2 * r_, r_ * r_ - 1,
                           last_multiple - 1, last_multiple, largest}) {
    EXPECT_EQ(order_.Parse(k.ToBytes(size), false, &scalar_),
              k < r_ ? Verdict::kOk : Verdict::kNotReduced);
    ASSERT_EQ(order_.Parse(k.ToBytes(size), true, &scalar_), Verdict::kOk);
    EXPECT_EQ(scalar_.words, (k % r_).ToLimbs<Scalar::kMaxWords>());
  }
}

INSTANTIATE_TEST_SUITE_P(Bits, OrderTest,
                         testing::Values(7, 64, 65, 151, 256, 1221));

}  // namespace

}  // namespace pairingd::core
