// A bound on what the requests in progress hold of one resource.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_BUDGET_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_BUDGET_H_

#include <cstddef>
#include <functional>
#include <list>
#include <mutex>

#include "absl/container/flat_hash_map.h"

namespace pairingd::server {

// Tells the open connections apart.
using ConnectionId = const void*;

// Calls may fill the capacity, and streams three quarters of it. Beyond its
// first request, a connection may take three quarters of what the others leave.
// No request is too large: a call may proceed if nothing is in progress, and a
// stream's request if no other stream's is. Thread-safe.
class Budget {
 public:
  // One request's share. It must not move or end while it waits or is held.
  struct Ticket {
    size_t amount = 0;
    bool from_stream = false;
    ConnectionId connection = nullptr;
    // The budget's own.
    enum class State { kFree, kInProgress, kUnsent } state = State::kFree;
  };

  struct Usage {
    // Amounts.
    size_t in_progress = 0;
    size_t unsent = 0;
    // Tickets.
    size_t admitted = 0;
    size_t waiting = 0;
  };

  // Unsent answers are not "in progress", so callers who do not read slow the
  // others down without stopping them. That ends at `unsent_limit`, of which a
  // connection may take a quarter of what the others leave.
  explicit Budget(size_t capacity, size_t unsent_limit = 0);

  // Returns false if there is no room.
  bool TryAdmit(Ticket& ticket);

  // For a stream's request, which waits its turn. Returns true if nobody
  // waits and there is room. Otherwise `admitted` is called in its turn, by
  // this call or by whoever makes room.
  bool AdmitOrWait(Ticket& ticket, std::function<void()> admitted);

  // Ends a wait. Returns false if the ticket is not waiting.
  bool Withdraw(const Ticket& ticket);

  // The request has ended, but its answer holds `amount` until Release.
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

  // These need `mutex_`, and the last one unlocks it.
  size_t HeldBy(ConnectionId connection) const;
  bool HasRoom(const Ticket& ticket) const;
  void Take(Ticket& ticket, Ticket::State state);
  void GiveBack(Ticket& ticket);
  void AdmitWaiters(std::unique_lock<std::mutex> lock);

  const size_t capacity_;
  const size_t unsent_limit_;
  mutable std::mutex mutex_;
  size_t in_progress_ = 0;
  size_t unsent_ = 0;
  size_t tickets_ = 0;
  size_t stream_tickets_ = 0;
  // In progress and unsent. No amount is zero.
  absl::flat_hash_map<ConnectionId, size_t> held_;
  std::list<Waiter> waiters_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_BUDGET_H_
