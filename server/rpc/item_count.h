// Counts what a serialized request holds, without building it. A message of
// empty items takes some forty times its size once parsed, so the limits must
// be applied first.

#ifndef PAIRINGD_SERVER_RPC_ITEM_COUNT_H_
#define PAIRINGD_SERVER_RPC_ITEM_COUNT_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "google/protobuf/descriptor.h"

namespace pairingd::server {

struct Census {
  // Elements of repeated fields at any depth: operations, factors, terms and
  // exponents.
  size_t items = 0;
  // All fields at any depth, unknown and duplicate ones too.
  size_t fields = 0;
};

class CensusTaker {
 public:
  // `type` does not contain itself, and has no packed fields.
  explicit CensusTaker(const google::protobuf::Descriptor& type);

  // Empty if `bytes` is not a well-formed proto3 message.
  std::optional<Census> Count(std::string_view bytes) const;

 private:
  CensusTaker() = default;

  bool Add(std::string_view bytes, Census& census) const;

  // Of the field that holds this message or string.
  bool repeated_ = false;
  // By field number. Empty unless this is a message.
  std::vector<CensusTaker> fields_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ITEM_COUNT_H_
