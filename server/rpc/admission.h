// Bounds the memory, and so the work, of the requests in progress.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_H_

#include <cstddef>
#include <functional>
#include <list>
#include <mutex>

namespace pairingd::server {

// Thread-safe.
class Admission {
 public:
  // One request's share. It must not move or end while it waits or is held.
  struct Ticket {
    size_t bytes = 0;
    bool from_stream = false;
  };

  explicit Admission(size_t capacity_bytes) : capacity_(capacity_bytes) {}

  // For a call, which is refused if there is no room. An idle server admits a
  // request of any size.
  bool TryAdmit(const Ticket& ticket);

  // For a stream's message, which waits its turn. Returns true if it is
  // admitted at once; otherwise a later Release calls `admitted`.
  // Streams leave a quarter of the capacity to calls, but calls cannot shut
  // them out: one message may always proceed.
  bool AdmitOrWait(const Ticket& ticket, std::function<void()> admitted);

  // Ends a wait. Returns false if it is too late, and `admitted` is called.
  bool Withdraw(const Ticket& ticket);

  void Release(const Ticket& ticket);

  size_t used_bytes() const;

 private:
  struct Waiter {
    const Ticket* ticket;
    std::function<void()> admitted;
  };

  // These need `mutex_`.
  bool HasRoom(const Ticket& ticket) const;
  void Take(const Ticket& ticket);

  const size_t capacity_;
  mutable std::mutex mutex_;
  size_t used_ = 0;
  size_t stream_tickets_ = 0;
  std::list<Waiter> waiters_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_H_
