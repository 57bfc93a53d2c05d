// How a Client connects and calls. docs/client.md explains the choices.

#ifndef PAIRINGD_CLIENT_OPTIONS_H_
#define PAIRINGD_CLIENT_OPTIONS_H_

#include <optional>
#include <string>

#include "absl/time/time.h"

namespace pairingd::client {

// Files are in PEM.
struct TlsOptions {
  // The authorities that may vouch for the server. Empty means the system's.
  std::string ca_file;
  // For mutual TLS: the client's certificate chain and its unencrypted key.
  std::string cert_file;
  std::string key_file;
  // The name that the server's certificate must bear, if not the address's.
  std::string server_name;
  // How often the files are read again, for later connections. At least 1 s.
  absl::Duration reload_interval = absl::Minutes(1);
};

// A call that is lost, with Unavailable, Cancelled, Unknown or
// ResourceExhausted, is made again after the backoff, within the bounds below.
// One that a server refuses with a pushback is made again until its deadline,
// after the pushback or the backoff, whichever is longer. Each wait is up to
// half more at random. A wait that would pass a bound or the deadline is not
// begun: the call fails at once, with its last error. A stream counts only
// failures in a row.
struct RetryOptions {
  // With the first. 1 turns all retries off, and resending on streams too.
  int max_attempts = 5;
  // Doubles after each wait, up to `max_backoff`.
  absl::Duration initial_backoff = absl::Milliseconds(20);
  absl::Duration max_backoff = absl::Seconds(1);
  // For all the waits of one call. May be absl::InfiniteDuration().
  absl::Duration max_total_wait = absl::Seconds(2);
};

// Small calls that overlap in time share Batch messages. A call that finds the
// client idle goes at once.
struct GatherOptions {
  // The most operations, exponents, factors and terms in a shared message. A
  // call with over a quarter of this goes by itself, and for that the points of
  // its sums count too, unless they are fixed and have no scalars.
  int max_items = 256;
  // The longest that a call waits for others to share its message.
  absl::Duration max_delay = absl::Milliseconds(2);
};

struct ClientOptions {
  // The longest wait for an answer, with all its retries and parts. Positive;
  // may be absl::InfiniteDuration().
  absl::Duration timeout = absl::Seconds(30);
  // Absent means plaintext.
  std::optional<TlsOptions> tls;
  RetryOptions retry;
  // Whether a request over the server's limits goes in parts, or is refused.
  bool split = true;
  // Absent means that each call is a gRPC call.
  std::optional<GatherOptions> gather;
  // Whether calls carry the header of route.h.
  bool route = false;
  // Whether plaintext may go beyond Unix sockets and loopback.
  bool allow_plaintext = false;
};

struct CallOptions {
  // Replaces the client's timeout.
  std::optional<absl::Duration> timeout;
};

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_OPTIONS_H_
