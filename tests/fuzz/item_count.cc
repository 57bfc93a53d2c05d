// The count of a request's items on its raw bytes, against protobuf's parser.
// An undercount would let a message past the limits.

#include "server/rpc/item_count.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "tests/fuzz/requests.h"
#include "tests/fuzz/target.h"
#include "tests/support/vectors.h"

namespace pairingd::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using server::ItemCount;

void AddParsed(const Message& message, ItemCount& counted) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  counted.fields += reflection.GetUnknownFields(message).field_count();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool repeated = field->is_repeated();
    const int count = repeated ? reflection.FieldSize(message, field) : 1;
    counted.fields += count;
    if (repeated) counted.items += count;
    for (int i = 0; field->message_type() != nullptr && i < count; ++i) {
      AddParsed(repeated ? reflection.GetRepeatedMessage(message, field, i)
                         : reflection.GetMessage(message, field),
                counted);
    }
  }
}

ItemCount OfParsed(const Message& message) {
  ItemCount counted;
  AddParsed(message, counted);
  return counted;
}

}  // namespace

std::vector<std::string> Seeds() {
  return RequestSeeds(test::LoadVectors("ss3-79"));
}

bool Run(std::string_view input) {
  if (input.empty()) return false;
  const google::protobuf::Descriptor& type = *MethodOf(input[0]).input_type();
  const std::string_view bytes = input.substr(1);
  const std::optional<ItemCount> raw = server::CountItems(type, bytes);

  // What a parse builds before it fails takes memory too.
  const auto message = NewMessage(type);
  const bool parsed = message->ParseFromString(bytes);
  if (raw.has_value()) {
    // A later field may replace an earlier one.
    ABSL_CHECK_GE(raw->items, OfParsed(*message).items);
    ABSL_CHECK_GE(raw->fields, OfParsed(*message).fields);
  }
  if (!parsed) return false;

  message->DiscardUnknownFields();
  const std::optional<ItemCount> exact =
      server::CountItems(type, message->SerializeAsString());
  ABSL_CHECK(exact.has_value());
  ABSL_CHECK_EQ(exact->items, OfParsed(*message).items);
  ABSL_CHECK_EQ(exact->fields, OfParsed(*message).fields);
  return raw.has_value();
}

}  // namespace pairingd::fuzz
