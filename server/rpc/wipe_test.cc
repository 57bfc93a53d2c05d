#include "server/rpc/wipe.h"

#include <string>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr char kCanary[] = "canary";

// Plants the canary in each bytes field below `message` in turn, and checks
// that wiping `root` removes it. So a field that is added to the API is not
// forgotten. Returns how many fields it tried.
template <typename Root>
int TryEveryField(Root& root, Message& message) {
  const auto& reflection = *message.GetReflection();
  int tried = 0;
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
      tried += TryEveryField(root,
                             field->is_repeated()
                                 ? *reflection.AddMessage(&message, field)
                                 : *reflection.MutableMessage(&message, field));
    } else if (field->type() == FieldDescriptor::TYPE_BYTES &&
               field->name() != "dst") {
      if (field->is_repeated()) {
        reflection.AddString(&message, field, kCanary);
      } else {
        reflection.SetString(&message, field, kCanary);
      }
      Wipe(root);
      EXPECT_EQ(root.SerializeAsString().find(kCanary), std::string::npos)
          << field->full_name();
      ++tried;
    }
  }
  return tried;
}

TEST(WipeTest, ReachesEveryOperand) {
  v1::Operation operation;
  EXPECT_GE(TryEveryField(operation, operation), 31);
}

TEST(WipeTest, ReachesEveryResult) {
  v1::Result result;
  EXPECT_GE(TryEveryField(result, result), 4);
}

}  // namespace
}  // namespace pairingd::server
