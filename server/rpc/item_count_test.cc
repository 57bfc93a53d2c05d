#include "server/rpc/item_count.h"

#include <optional>
#include <string_view>
#include <utility>

#include "google/protobuf/descriptor.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {
namespace {

using std::string_view_literals::operator""sv;

// Items and fields, or -1 twice if the batch is malformed.
std::pair<int, int> Count(std::string_view batch) {
  const std::optional<ItemCount> counted =
      CountItems(*v1::BatchRequest::descriptor(), batch);
  if (!counted) return {-1, -1};
  return {counted->items, counted->fields};
}

// Whether `type` has no packed field, and nests at most `depth` messages deep.
bool IsCountable(const google::protobuf::Descriptor& type, int depth) {
  if (depth == 0) return false;
  for (int i = 0; i < type.field_count(); ++i) {
    const google::protobuf::FieldDescriptor& field = *type.field(i);
    if (field.is_packable()) return false;
    if (field.message_type() &&
        !IsCountable(*field.message_type(), depth - 1)) {
      return false;
    }
  }
  return true;
}

// Counting and wiping both recurse, so a request must not choose their depth.
TEST(ItemCountTest, NoRequestIsRecursiveOrHasAPackedField) {
  const auto& service = *v1::Operation::descriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    EXPECT_TRUE(IsCountable(*service.method(i)->input_type(), /*depth=*/10))
        << service.method(i)->name();
  }
}

TEST(ItemCountTest, ASumIsOneItemWhoseBytesAreCountedApart) {
  v1::MultiplyRequest request;
  v1::PointSum& sum = *request.add_terms()->mutable_point()->mutable_sum();
  sum.set_points(std::string(4800, 'p'));
  sum.set_scalars(std::string(3200, 's'));
  for (const bool is_public : {false, true}) {
    request.set_public_operands(is_public);
    const ItemCount counted =
        CountItems(*request.GetDescriptor(), request.SerializeAsString())
            .value_or(ItemCount());
    EXPECT_EQ(counted.items, 1);
    EXPECT_EQ(counted.sum_bytes, 8000);
    EXPECT_EQ(counted.any_public, is_public);
  }
}

TEST(ItemCountTest, AddsUpEveryKindOfItemEvenIfEmpty) {
  v1::BatchRequest batch;
  batch.add_operations();
  batch.add_operations()->mutable_pair()->set_suite("a");
  batch.add_operations()->mutable_blind()->add_exponents();
  batch.add_operations()->mutable_product()->add_factors();
  batch.add_operations()->mutable_multiply()->add_terms();
  v1::CheckRequest& check = *batch.add_operations()->mutable_check();
  check.add_left();
  check.add_right();
  check.add_right()->set_invert(true);
  EXPECT_EQ(Count(batch.SerializeAsString()), std::pair(6 + 6, 12 + 5 + 2));
}

TEST(ItemCountTest, DoesNotLookInsideBytes) {
  v1::BatchRequest batch;
  batch.add_operations()->mutable_blind()->add_exponents("\x1a\x01\xff\xff");
  EXPECT_EQ(Count(batch.SerializeAsString()), std::pair(2, 3));
}

TEST(ItemCountTest, CountsItemsInAMessageThatIsSentInParts) {
  // One operation, whose `blind` comes twice with an exponent each time.
  EXPECT_EQ(Count("\x0a\x08\x12\x02\x1a\x00\x12\x02\x1a\x00"sv),
            std::pair(3, 5));
}

TEST(ItemCountTest, CountsUnknownFieldsOfEveryWireType) {
  EXPECT_EQ(Count("\x78\x01"
                  "\x79........"
                  "\x7a\x02.."
                  "\x7d...."),
            std::pair(0, 4));
}

TEST(ItemCountTest, RefusesWhatIsMalformed) {
  for (const std::string_view bytes : {
           "\x00"sv,                      // Field number 0.
           "\x80"sv,                      // Half a tag.
           "\x08\x80"sv,                  // Half a number.
           "\x09...."sv,                  // Half a fixed64.
           "\x0a"sv,                      // No length.
           "\x0a\x02."sv,                 // Too long a length.
           "\x0a\x80\x80\x80\x80\x10"sv,  // A length of 2^32.
           "\x0a\x02\x12\x01."sv,         // A child longer than its parent.
           "\x0b\x0c"sv,                  // A group.
           "\x0e"sv,                      // No such wire type.
       }) {
    EXPECT_EQ(Count(bytes).first, -1) << testing::PrintToString(bytes);
  }
}

}  // namespace
}  // namespace pairingd::server
