// Decides how many operations `pairingctl batch` keeps at the server: about a
// second's work, or less if the timeout is short.
//
// Operations are sorted into kinds of similar cost. Each kind has a window,
// which is how many of that kind may be unanswered at once. It starts at 1,
// grows while answers are quick, and shrinks when they are slow. So a run of
// cheap lines cannot open the way for a flood of costly ones.

#ifndef PAIRINGD_CLIENT_CLI_BATCH_PACER_H_
#define PAIRINGD_CLIENT_CLI_BATCH_PACER_H_

#include <cstddef>
#include <map>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

// Whether a call that failed so might succeed with less work beside it.
bool WasTooMuch(const absl::Status& status);

class Pacer {
 public:
  // Operations of one kind take about equally long.
  using Kind = size_t;

  // An operation that has been sent.
  struct Ticket {
    // Whether it leaves no room for another.
    bool alone() const { return window == 1; }

    Kind kind;
    absl::Time sent;
    // The window of its kind when it was sent, and how many of that kind were
    // then unanswered, itself included.
    double window;
    int count;
  };

  explicit Pacer(absl::Duration timeout) : timeout_(timeout) {}

  // Call it once for each operation, in order.
  Kind Classify(const v1::Operation& operation);

  // Always true if nothing is unanswered.
  bool HasRoom(Kind kind) const;
  Ticket Sent(Kind kind);
  // Call it in the order of sending.
  void Answered(const Ticket& ticket);

  // Forgets every ticket and every window. Call it when too much was sent.
  void Reset();

 private:
  struct Flow {
    // How many of this kind would fill the server by themselves.
    double window = 1;
    int unanswered = 0;
  };

  absl::Duration Target() const;

  const absl::Duration timeout_;
  std::map<Kind, Flow> flows_;
  int unanswered_ = 0;
  // The sum of 1 / window over the unanswered tickets.
  double fullness_ = 0;
  absl::Duration lone_latency_;
  // A small hash table of recent bases. One that recurs is probably cached, so
  // its operation is of a cheaper kind.
  std::vector<size_t> bases_ = std::vector<size_t>(1 << 14);
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_BATCH_PACER_H_
