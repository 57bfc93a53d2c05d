// A bound on what the requests in progress hold of one resource.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_BUDGET_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_BUDGET_H_

#include <cstddef>
#include <functional>
#include <list>

#include "absl/base/thread_annotations.h"
#include "absl/container/flat_hash_map.h"
#include "server/base/mutex.h"

namespace pairingd::server {

// Tells the open connections apart.
using ConnectionId = const void*;

// Unary calls may fill the capacity, and streams three quarters of it. Beyond
// its first request, a connection may take three quarters of what the others
// leave. So that no request is too large ever to run, a call is also admitted
// if nothing is in progress, and a stream's request if no other stream's is.
// Thread-safe.
class Budget {
 public:
  // One request's share. It must not move or end while it waits or is held.
  struct Ticket {
    size_t amount = 0;
    bool from_stream = false;
    ConnectionId connection = nullptr;
    // Only the budget changes this.
    enum class State { kFree, kInProgress, kUnsent } state = State::kFree;
  };

  struct Usage {
    // Sums of the tickets' amounts.
    size_t in_progress = 0;
    size_t unsent = 0;
    // Numbers of tickets.
    size_t admitted = 0;
    size_t waiting = 0;
  };

  // Answers that their callers have not taken count against the capacity, but
  // not as being in progress. So if they fill it, other requests still run one
  // at a time. That stops when they reach `unsent_limit`, and for one
  // connection when it holds a quarter of what the others leave of that limit.
  explicit Budget(size_t capacity, size_t unsent_limit = 0);

  // Returns false if there is no room.
  bool TryAdmit(Ticket& ticket);

  // Returns true if nobody waits and there is room. Otherwise the ticket waits,
  // and `admitted` is called once it has room, by this call or by whichever
  // thread makes room. Streams use this.
  bool AdmitOrWait(Ticket& ticket, std::function<void()> admitted);

  // Ends a wait. Returns false if the ticket is not waiting.
  bool Withdraw(const Ticket& ticket);

  // Ends a request, but keeps `amount` for its answer until Release.
  void KeepUnsent(Ticket& ticket, size_t amount);

  // Does nothing to a ticket that is not held.
  void Release(Ticket& ticket);

  size_t capacity() const { return capacity_; }
  Usage usage() const;

 private:
  struct Waiter {
    Ticket* ticket;
    std::function<void()> admitted;
  };

  size_t HeldBy(ConnectionId connection) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool HasRoom(const Ticket& ticket) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Take(Ticket& ticket, Ticket::State state)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void GiveBack(Ticket& ticket) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Admits the waiters that now fit, unlocks, and then calls them back.
  void AdmitWaitersAndUnlock() ABSL_UNLOCK_FUNCTION(mutex_);

  const size_t capacity_;
  const size_t unsent_limit_;
  mutable Mutex mutex_;
  size_t in_progress_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t unsent_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t tickets_ ABSL_GUARDED_BY(mutex_) = 0;
  size_t stream_tickets_ ABSL_GUARDED_BY(mutex_) = 0;
  // What each connection holds, in progress and unsent. No amount is zero.
  absl::flat_hash_map<ConnectionId, size_t> held_ ABSL_GUARDED_BY(mutex_);
  std::list<Waiter> waiters_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_BUDGET_H_
