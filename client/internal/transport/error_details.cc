#include "client/internal/transport/error_details.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "client/errors.h"
#include "google/protobuf/unknown_field_set.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {
namespace {

// The contents of each length-delimited field `number` of a message.
std::vector<std::string> Fields(std::string_view message, int number) {
  google::protobuf::UnknownFieldSet set;
  std::vector<std::string> contents;
  if (!set.ParseFromString(message)) return contents;
  for (int i = 0; i < set.field_count(); ++i) {
    const google::protobuf::UnknownField& field = set.field(i);
    if (field.number() == number &&
        field.type() == field.TYPE_LENGTH_DELIMITED) {
      contents.emplace_back(field.length_delimited());
    }
  }
  return contents;
}

std::string Field(std::string_view message, int number) {
  const std::vector<std::string> contents = Fields(message, number);
  return contents.empty() ? "" : contents.back();
}

}  // namespace

// Reads google.rpc.Status and ErrorInfo by their field numbers. Generated code
// for them would clash with the copy that a caller may link.
absl::Status StatusWithDetails(int code, std::string_view message,
                               std::string_view details) {
  constexpr int kDetails = 3, kTypeUrl = 1, kKey = 1, kValue = 2;
  constexpr int kReason = 1, kDomain = 2, kMetadata = 3;
  v1::Error error;
  error.set_code(code);
  error.set_message(message);
  for (const std::string& any : Fields(details, kDetails)) {
    const std::string info = Field(any, kValue);
    if (!Field(any, kTypeUrl).ends_with("/google.rpc.ErrorInfo") ||
        Field(info, kDomain) != "pairingd") {
      continue;
    }
    error.set_reason(Field(info, kReason));
    for (const std::string& entry : Fields(info, kMetadata)) {
      if (Field(entry, kKey) == "field") error.set_field(Field(entry, kValue));
    }
  }
  return ToStatus(error);
}

}  // namespace pairingd::client::internal
