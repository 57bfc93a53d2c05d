#include "server/rpc/wipe.h"

#include <string>

#include "core/common/secret.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"

namespace pairingd::server {

void Wipe(google::protobuf::Message& message) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (int f = 0; f < type.field_count(); ++f) {
    const google::protobuf::FieldDescriptor* const field = type.field(f);
    const bool is_string = field->cpp_type() == field->CPPTYPE_STRING;
    if (!is_string && field->message_type() == nullptr) continue;
    const bool repeated = field->is_repeated();
    const int count = repeated ? reflection.FieldSize(message, field)
                               : reflection.HasField(message, field);
    for (int i = 0; i < count; ++i) {
      if (!is_string) {
        Wipe(repeated ? *reflection.MutableRepeatedMessage(&message, field, i)
                      : *reflection.MutableMessage(&message, field));
        continue;
      }
      // Reflection has no mutable access to a string, but this reference is to
      // the message's own storage.
      std::string unused;
      const std::string& bytes =
          repeated ? reflection.GetRepeatedStringReference(message, field, i,
                                                           &unused)
                   : reflection.GetStringReference(message, field, &unused);
      core::Wipe(const_cast<char*>(bytes.data()), bytes.size());
    }
  }
}

}  // namespace pairingd::server
