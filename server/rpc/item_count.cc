#include "server/rpc/item_count.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/log/absl_check.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"

namespace pairingd::server {
namespace {

// The other wire types are groups, which proto3 lacks, or are undefined.
enum WireType { kVarint = 0, kFixed64 = 1, kLengthDelimited = 2, kFixed32 = 5 };

}  // namespace

CensusTaker::CensusTaker(const google::protobuf::Descriptor& type) {
  // Even a message with no fields has a place for number 0, which marks it as a
  // message.
  fields_.push_back(CensusTaker());
  for (int i = 0; i < type.field_count(); ++i) {
    const google::protobuf::FieldDescriptor& field = *type.field(i);
    ABSL_CHECK(!field.is_packable());
    while (fields_.size() <= field.number()) fields_.push_back(CensusTaker());
    CensusTaker& taker = fields_[field.number()];
    if (field.message_type()) taker = CensusTaker(*field.message_type());
    taker.repeated_ = field.is_repeated();
  }
}

std::optional<Census> CensusTaker::Count(std::string_view bytes) const {
  Census census;
  if (!Add(bytes, census)) return std::nullopt;
  return census;
}

bool CensusTaker::Add(std::string_view bytes, Census& census) const {
  google::protobuf::io::CodedInputStream in(
      reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  while (in.CurrentPosition() < bytes.size()) {
    const uint32_t tag = in.ReadTag();
    const uint32_t number = tag >> 3;
    if (number == 0) return false;
    ++census.fields;
    uint64_t value = 0;
    switch (tag & 7) {
      case kVarint:
        if (!in.ReadVarint64(&value)) return false;
        break;
      case kFixed64:
        if (!in.Skip(8)) return false;
        break;
      case kFixed32:
        if (!in.Skip(4)) return false;
        break;
      case kLengthDelimited: {
        if (!in.ReadVarint64(&value)) return false;
        const std::string_view rest = bytes.substr(in.CurrentPosition());
        if (value > rest.size() || !in.Skip(value)) return false;
        if (number >= fields_.size()) break;
        const CensusTaker& field = fields_[number];
        if (field.repeated_) ++census.items;
        if (!field.fields_.empty() &&
            !field.Add(rest.substr(0, value), census)) {
          return false;
        }
        break;
      }
      default:
        return false;
    }
  }
  return true;
}

}  // namespace pairingd::server
