#include "server/rpc/wipe.h"

#include <string>
#include <string_view>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr std::string_view kCanary = "a canary that needs memory of its own";

// Returns the bytes in which the message keeps the canary.
std::string_view Plant(Message& message, const FieldDescriptor* field) {
  const auto& reflection = *message.GetReflection();
  if (!field->is_repeated()) {
    reflection.SetString(&message, field, std::string(kCanary));
    return reflection.GetStringReference(message, field, nullptr);
  }
  reflection.AddString(&message, field, std::string(kCanary));
  return reflection.GetRepeatedStringReference(
      message, field, reflection.FieldSize(message, field) - 1, nullptr);
}

// Plants the canary in each string and bytes field below `message` in turn, and
// checks that wiping `root` zeroes it where it lies. Returns how many fields it
// tried. The fields come from the descriptor, so a new one is tried too.
int TryEveryField(Message& root, Message& message) {
  const auto& reflection = *message.GetReflection();
  int tried = 0;
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    // A repeated field gets two elements.
    for (int n = 0; n < (field->is_repeated() ? 2 : 1); ++n) {
      if (field->message_type() != nullptr) {
        tried += TryEveryField(
            root, field->is_repeated()
                      ? *reflection.AddMessage(&message, field)
                      : *reflection.MutableMessage(&message, field));
      } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
        const std::string_view planted = Plant(message, field);
        Wipe(root);
        EXPECT_EQ(planted, std::string(kCanary.size(), '\0'))
            << field->full_name();
        ++tried;
      } else {
        // Wipe leaves numbers alone, so none may be wide enough for a secret.
        EXPECT_TRUE(field->type() == FieldDescriptor::TYPE_BOOL ||
                    field->type() == FieldDescriptor::TYPE_ENUM ||
                    field->full_name() == "pairingd.v1.Error.code")
            << field->full_name();
      }
    }
  }
  return tried;
}

TEST(WipeTest, ReachesEveryOperand) {
  v1::BatchRequest batch;
  EXPECT_GE(TryEveryField(batch, batch), 2 * 31);
  v1::StreamRequest stream;
  EXPECT_GE(TryEveryField(stream, stream), 2 * 31);
}

TEST(WipeTest, ReachesEveryResult) {
  v1::BatchResponse batch;
  EXPECT_GE(TryEveryField(batch, batch), 2 * 4);
  v1::StreamResponse stream;
  EXPECT_GE(TryEveryField(stream, stream), 2 * 4);
}

}  // namespace
}  // namespace pairingd::server
