// A Stream over one gRPC call after another. Each new call starts with the
// requests that the last left unanswered.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RESENDING_STREAM_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RESENDING_STREAM_H_

#include <memory>

#include "absl/time/time.h"
#include "client/internal/transport/replicas.h"
#include "client/options.h"
#include "client/stream.h"

namespace pairingd::client::internal {

std::unique_ptr<Stream> OpenResendingStream(std::shared_ptr<Replicas> replicas,
                                            const RetryOptions& retry,
                                            absl::Duration timeout);

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_RESENDING_STREAM_H_
