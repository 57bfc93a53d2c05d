// Sends a BatchRequest of any size as messages that are each within a server's
// limits.

#ifndef PAIRINGD_CLIENT_INTERNAL_SPLITTER_H_
#define PAIRINGD_CLIENT_INTERNAL_SPLITTER_H_

#include "absl/time/time.h"
#include "client/internal/limits.h"
#include "client/methods.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {

// Gives `done` the response that a server without limits would give, or else
// the error of the first message that fails as a whole. If an operation cannot
// be made small enough, its result is the server's refusal. One with a sum of
// points that is longer than a message is refused without being sent.
void SendInParts(v1::BatchRequest request, const Limits& limits,
                 absl::Time deadline, BatchSender send,
                 Callback<v1::BatchResponse> done);

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_SPLITTER_H_
