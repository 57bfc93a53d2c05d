// A stand-in for pairingd on loopback, for what the real one cannot be made to
// do: give a chosen pushback, and tell which headers it got. It answers Pair,
// Batch and Stream, with empty values.

#ifndef PAIRINGD_CLIENT_TESTING_SCRIPTED_SERVER_H_
#define PAIRINGD_CLIENT_TESTING_SCRIPTED_SERVER_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace pairingd::client {

class ScriptedServer {
 public:
  struct Call {
    absl::Time arrival;
    std::optional<std::string> route;
    int operations;
  };

  // Refuses its first `refusals` calls with `code`, and with `pushback` unless
  // that is empty.
  explicit ScriptedServer(
      int refusals = 0, std::string pushback = "0",
      absl::StatusCode code = absl::StatusCode::kUnavailable);
  ~ScriptedServer();

  std::string address() const;
  std::vector<Call> calls() const;

 private:
  class Service;
  std::unique_ptr<Service> service_;
};

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_TESTING_SCRIPTED_SERVER_H_
