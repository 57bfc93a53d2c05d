#include "server/rpc/item_count.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/io/coded_stream.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {
namespace {

// The other wire types are groups, which proto3 lacks, or are undefined.
enum WireType { kVarint = 0, kFixed64 = 1, kLengthDelimited = 2, kFixed32 = 5 };

bool Add(const google::protobuf::Descriptor& type, std::string_view bytes,
         ItemCount& counted) {
  google::protobuf::io::CodedInputStream in(
      reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  while (in.CurrentPosition() < bytes.size()) {
    const uint32_t tag = in.ReadTag();
    const uint32_t number = tag >> 3;
    if (number == 0) return false;
    ++counted.fields;
    const auto* const field = type.FindFieldByNumber(number);
    uint64_t value = 0;
    switch (tag & 7) {
      case kVarint:
        if (!in.ReadVarint64(&value)) return false;
        if (field != nullptr && field->name() == "public_operands") {
          counted.any_public = true;
        }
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
        if (field == nullptr) break;
        if (&type == v1::PointSum::descriptor()) counted.sum_bytes += value;
        if (field->is_repeated()) ++counted.items;
        if (field->message_type() != nullptr &&
            !Add(*field->message_type(), rest.substr(0, value), counted)) {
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

}  // namespace

std::optional<ItemCount> CountItems(const google::protobuf::Descriptor& type,
                                    std::string_view bytes) {
  ItemCount counted;
  if (!Add(type, bytes, counted)) return std::nullopt;
  return counted;
}

}  // namespace pairingd::server
