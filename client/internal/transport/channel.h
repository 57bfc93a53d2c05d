// Makes single attempts at calls to one gRPC target. Callbacks run on gRPC's
// threads, never within the function that was given them.

#ifndef PAIRINGD_CLIENT_INTERNAL_TRANSPORT_CHANNEL_H_
#define PAIRINGD_CLIENT_INTERNAL_TRANSPORT_CHANNEL_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/functional/any_invocable.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/options.h"
#include "google/protobuf/message.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace grpc {
class ChannelCredentials;
}  // namespace grpc

namespace pairingd::client::internal {

// Makes gRPC's credentials, which reload the TLS files for as long as the
// pointer, or a copy of it, is kept. Returns InvalidArgument for a file that
// cannot be used. Its message starts with the option, such as "tls.key_file: ".
absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> MakeCredentials(
    const std::optional<TlsOptions>& tls);

// The reason of an Outcome whose request, or answer, is too long.
inline constexpr char kMessageTooLarge[] = "MESSAGE_TOO_LARGE";

// One unary call. The messages must last until it ends.
struct Rpc {
  const char* path;
  const google::protobuf::Message* request;
  google::protobuf::Message* response;
  absl::Time deadline;
  // The value of the routing header, or empty for none.
  std::string route;
};

// How one attempt ended.
struct Outcome {
  absl::Status status;
  // How long the server asked the client to stay away, if it did. Infinite if
  // it asked for no retry at all.
  std::optional<absl::Duration> pushback = {};
  // The socket address of the server, if it answered or pushed back.
  std::string peer = {};
};

// One gRPC stream. Thread-safe.
class StreamCall {
 public:
  virtual ~StreamCall() = default;

  // Queues `request`, or drops it if the call is ending.
  virtual void Write(std::shared_ptr<const v1::StreamRequest> request) = 0;
  virtual void Cancel() = 0;
};

// The callbacks of a StreamCall, which run one at a time.
struct StreamEvents {
  absl::AnyInvocable<void(v1::StreamResponse)> on_answer;
  // Runs last, with a status that is never OK.
  absl::AnyInvocable<void(Outcome)> on_end;
};

// Calls may outlive it. Thread-safe; copies share their connections.
class Channel {
 public:
  // From the most usable to the least.
  enum class State { kReady, kConnecting, kFailing };

  // If `target` has several addresses, calls go to each in turn.
  Channel(const std::string& target, const ClientOptions& options,
          const std::shared_ptr<grpc::ChannelCredentials>& credentials);

  // Starts to connect, if it is idle.
  State Connect() const;

  Outcome Call(const Rpc& rpc) const;
  void Start(const Rpc& rpc, absl::AnyInvocable<void(Outcome)> done) const;
  std::shared_ptr<StreamCall> OpenStream(StreamEvents events) const;

 private:
  // Keeps gRPC's headers out of this one.
  struct Stubs;

  std::shared_ptr<Stubs> stubs_;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_TRANSPORT_CHANNEL_H_
