// Counts what a serialized request holds, without building it. A message of
// empty items takes some forty times its size once parsed, so the limits must
// be applied first.

#ifndef PAIRINGD_SERVER_RPC_ITEM_COUNT_H_
#define PAIRINGD_SERVER_RPC_ITEM_COUNT_H_

#include <cstddef>
#include <optional>
#include <string_view>

#include "google/protobuf/descriptor.h"

namespace pairingd::server {

struct ItemCount {
  // Elements of repeated fields at any depth: operations, factors, terms and
  // exponents.
  size_t items = 0;
  // All fields at any depth, unknown and duplicate ones too.
  size_t fields = 0;
  // The length of the fields of sums.
  size_t sum_bytes = 0;
  // Whether any operation has the field public_operands.
  bool any_public = false;
};

// Returns nothing if `bytes` is not a well-formed proto3 message. `type` must
// have no packed fields, and must not contain itself, since this recurses into
// it.
std::optional<ItemCount> CountItems(const google::protobuf::Descriptor& type,
                                    std::string_view bytes);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ITEM_COUNT_H_
