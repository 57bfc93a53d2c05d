// One attempt at a call: what goes in, and how it ends.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RPC_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RPC_H_

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "google/protobuf/message.h"

namespace pairingd::client::internal {

// The reason of an Outcome whose request, or answer, is too long.
inline constexpr char kMessageTooLarge[] = "MESSAGE_TOO_LARGE";

// The messages must last until the call ends.
struct Rpc {
  const char* path;
  const google::protobuf::Message* request;
  google::protobuf::Message* response;
  absl::Time deadline;
  // The value of the routing header, or empty for none.
  std::string route;
};

struct Outcome {
  absl::Status status;
  // How long the server asked the client to stay away, if it did. Infinite if
  // it asked for no retry at all.
  std::optional<absl::Duration> pushback = {};
  // The socket address of the server, if it answered or pushed back.
  std::string peer = {};
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RPC_H_
