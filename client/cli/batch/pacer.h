// How many operations `pairingctl batch` keeps at the server: as many as were
// lately answered in about a second, or in a small part of a short timeout.
//
// The cost of an operation is learnt for each kind, so that cheap lines say
// nothing about the slow ones that follow. The first of a kind goes alone.

#ifndef PAIRINGD_CLIENT_CLI_BATCH_PACER_H_
#define PAIRINGD_CLIENT_CLI_BATCH_PACER_H_

#include <cstddef>
#include <map>
#include <vector>

#include "absl/time/time.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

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
    // Of its kind, as it was sent. The count includes it.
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

  // Forgets every ticket and all that was learnt, after it proved too hopeful.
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
  // Hashes of recent bases, each at the index that it picks.
  std::vector<size_t> bases_ = std::vector<size_t>(1 << 14);
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_BATCH_PACER_H_
