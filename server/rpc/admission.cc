#include "server/rpc/admission.h"

#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <utility>

namespace pairingd::server {

bool Admission::TryAdmit(const Ticket& ticket) {
  const std::lock_guard lock(mutex_);
  if (!HasRoom(ticket)) return false;
  Take(ticket);
  return true;
}

bool Admission::AdmitOrWait(const Ticket& ticket,
                            std::function<void()> admitted) {
  const std::lock_guard lock(mutex_);
  if (waiters_.empty() && HasRoom(ticket)) {
    Take(ticket);
    return true;
  }
  // Some stream holds a ticket, so a Release is sure to come.
  waiters_.push_back({&ticket, std::move(admitted)});
  return false;
}

bool Admission::Withdraw(const Ticket& ticket) {
  const std::lock_guard lock(mutex_);
  return waiters_.remove_if([&](const Waiter& waiter) {
    return waiter.ticket == &ticket;
  }) != 0;
}

void Admission::Release(const Ticket& ticket) {
  std::list<Waiter> admitted;
  {
    const std::lock_guard lock(mutex_);
    used_ -= ticket.bytes;
    if (ticket.from_stream) --stream_tickets_;
    while (!waiters_.empty() && HasRoom(*waiters_.front().ticket)) {
      Take(*waiters_.front().ticket);
      admitted.splice(admitted.end(), waiters_, waiters_.begin());
    }
  }
  for (const Waiter& waiter : admitted) waiter.admitted();
}

size_t Admission::used_bytes() const {
  const std::lock_guard lock(mutex_);
  return used_;
}

bool Admission::HasRoom(const Ticket& ticket) const {
  if (ticket.from_stream) {
    return stream_tickets_ == 0 || used_ + ticket.bytes <= capacity_ / 4 * 3;
  }
  return used_ == 0 || used_ + ticket.bytes <= capacity_;
}

void Admission::Take(const Ticket& ticket) {
  used_ += ticket.bytes;
  if (ticket.from_stream) ++stream_tickets_;
}

}  // namespace pairingd::server
