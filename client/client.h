// A client of pairingd. docs/client.md has more examples.
//
//   absl::StatusOr<Client> client = Client::Create();
//   if (!client.ok()) return client.status();
//   absl::StatusOr<v1::PairResponse> response = client->Pair(MakePairRequest(
//       "bls12-381", Generator(), HashedPoint("hello", "MY-PROTOCOL-V1")));

#ifndef PAIRINGD_CLIENT_CLIENT_H_
#define PAIRINGD_CLIENT_CLIENT_H_

#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "client/errors.h"    // IWYU pragma: export
#include "client/methods.h"   // IWYU pragma: export
#include "client/options.h"   // IWYU pragma: export
#include "client/requests.h"  // IWYU pragma: export
#include "client/stream.h"    // IWYU pragma: export
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {

// Where a client goes if it is given no address: $PAIRINGD_SERVER if that is
// set and not empty; else 127.0.0.1:50051 with TLS; else this user's private
// socket. Fails as Client::Create(options) does for that address.
absl::StatusOr<std::string> DefaultAddress(const ClientOptions& options = {});

// Any call may be made again after any failure. A server that cannot be reached
// is Unavailable, and one that is too slow is DeadlineExceeded. Thread-safe;
// copies are cheap and share their connections.
class Client {
 public:
  // `address` is HOST:PORT, unix:PATH or another gRPC target, or several with
  // commas between. Calls go in turn to those that are up, and to each address
  // of a DNS name. The first call connects. Returns InvalidArgument for a
  // malformed address, plaintext beyond loopback without `allow_plaintext`, an
  // option out of range, or a TLS file that cannot be used.
  static absl::StatusOr<Client> Create(std::string_view address,
                                       const ClientOptions& options = {});

  // The same, for DefaultAddress(options). If that is the private socket, this
  // and each call return PermissionDenied while its folder is not private, and
  // Unavailable if the folder cannot be made.
  static absl::StatusOr<Client> Create(const ClientOptions& options = {});

  // These block until they have the answer or an error.
  absl::StatusOr<v1::ListSuitesResponse> ListSuites(
      const CallOptions& options = {}) const;
  absl::StatusOr<v1::PairResponse> Pair(const v1::PairRequest& request,
                                        const CallOptions& options = {}) const;
  absl::StatusOr<v1::BlindResponse> Blind(
      const v1::BlindRequest& request, const CallOptions& options = {}) const;
  absl::StatusOr<v1::ProductResponse> Product(
      const v1::ProductRequest& request, const CallOptions& options = {}) const;
  // An OK status means that the check was made. The verdict is equal().
  absl::StatusOr<v1::CheckResponse> Check(
      const v1::CheckRequest& request, const CallOptions& options = {}) const;
  absl::StatusOr<v1::MultiplyResponse> Multiply(
      const v1::MultiplyRequest& request,
      const CallOptions& options = {}) const;
  // An OK status means that the call succeeded. ResultStatus says whether each
  // operation did.
  absl::StatusOr<v1::BatchResponse> Batch(
      const v1::BatchRequest& request, const CallOptions& options = {}) const;

  // Whether gRPC's health service says SERVING.
  absl::StatusOr<bool> IsServing(const CallOptions& options = {}) const;

  // Starts the method that takes a `Request`, and returns. `done` runs once, on
  // one of gRPC's threads, even if the Client is gone by then. It may start
  // other calls, and should not block.
  template <typename Request>
  void Start(Request request, Callback<ResponseTo<Request>> done,
             const CallOptions& options = {}) const;

  // The same, with a future, which need not be kept.
  template <typename Request>
  std::future<absl::StatusOr<ResponseTo<Request>>> Async(
      Request request, const CallOptions& options = {}) const {
    return FutureOf<ResponseTo<Request>>([&](auto done) {
      Start(std::move(request), std::move(done), options);
    });
  }

  // Never null: a failure to connect shows in Receive. The timeout applies to
  // each Receive, not to the life of the stream.
  std::unique_ptr<Stream> OpenStream(const CallOptions& options = {}) const;

 private:
  class Connection;

  explicit Client(std::shared_ptr<Connection> connection)
      : connection_(std::move(connection)) {}

  std::shared_ptr<Connection> connection_;
};

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_CLIENT_H_
