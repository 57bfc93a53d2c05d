#include "server/rpc/admission/budget.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <list>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "server/base/mutex.h"

namespace pairingd::server {

Budget::Budget(size_t capacity, size_t unsent_limit)
    : capacity_(capacity), unsent_limit_(std::max(capacity, unsent_limit)) {}

bool Budget::TryAdmit(Ticket& ticket) {
  const MutexLock lock(mutex_);
  if (!HasRoom(ticket)) return false;
  Take(ticket, Ticket::State::kInProgress);
  return true;
}

bool Budget::AdmitOrWait(Ticket& ticket, std::function<void()> admitted) {
  mutex_.lock();
  if (waiters_.empty() && HasRoom(ticket)) {
    Take(ticket, Ticket::State::kInProgress);
    mutex_.unlock();
    return true;
  }
  // The wait will end: there is no room only while some ticket is held.
  waiters_.push_back({&ticket, std::move(admitted)});
  AdmitWaitersAndUnlock();
  return false;
}

bool Budget::Withdraw(const Ticket& ticket) {
  mutex_.lock();
  const auto waiter = std::ranges::find(waiters_, &ticket, &Waiter::ticket);
  if (waiter == waiters_.end()) {
    mutex_.unlock();
    return false;
  }
  waiters_.erase(waiter);
  AdmitWaitersAndUnlock();
  return true;
}

void Budget::KeepUnsent(Ticket& ticket, size_t amount) {
  mutex_.lock();
  GiveBack(ticket);
  ticket.amount = amount;
  Take(ticket, Ticket::State::kUnsent);
  AdmitWaitersAndUnlock();
}

void Budget::Release(Ticket& ticket) {
  mutex_.lock();
  GiveBack(ticket);
  AdmitWaitersAndUnlock();
}

Budget::Usage Budget::usage() const {
  const MutexLock lock(mutex_);
  return {.in_progress = in_progress_,
          .unsent = unsent_,
          .admitted = tickets_,
          .waiting = waiters_.size()};
}

size_t Budget::HeldBy(ConnectionId connection) const {
  const auto held = held_.find(connection);
  return held == held_.end() ? 0 : held->second;
}

bool Budget::HasRoom(const Ticket& ticket) const {
  const size_t share = ticket.from_stream ? capacity_ / 4 * 3 : capacity_;
  const size_t held = HeldBy(ticket.connection);
  // A connection leaves one part free for each three that it holds.
  const size_t left_to_others = held == 0 ? 0 : (held + ticket.amount) / 3;
  if (in_progress_ + unsent_ + ticket.amount + left_to_others <= share) {
    return true;
  }
  // Without room, the request may still run alone.
  const size_t rivals = ticket.from_stream ? stream_tickets_ : tickets_;
  return rivals == 0 && unsent_ + 3 * std::min(held, unsent_) <= unsent_limit_;
}

void Budget::Take(Ticket& ticket, Ticket::State state) {
  ticket.state = state;
  if (ticket.amount > 0) held_[ticket.connection] += ticket.amount;
  if (state == Ticket::State::kUnsent) {
    unsent_ += ticket.amount;
    return;
  }
  in_progress_ += ticket.amount;
  ++tickets_;
  if (ticket.from_stream) ++stream_tickets_;
}

void Budget::GiveBack(Ticket& ticket) {
  const Ticket::State state = std::exchange(ticket.state, Ticket::State::kFree);
  if (state == Ticket::State::kFree) return;
  held_[ticket.connection] -= ticket.amount;
  if (HeldBy(ticket.connection) == 0) held_.erase(ticket.connection);
  if (state == Ticket::State::kUnsent) {
    unsent_ -= ticket.amount;
    return;
  }
  in_progress_ -= ticket.amount;
  --tickets_;
  if (ticket.from_stream) --stream_tickets_;
}

// Waiters are admitted in order, so that small requests cannot starve a large
// one. But a waiter whose own connection holds something is skipped, because
// its client might never take its answers, and would then block everyone behind
// it.
void Budget::AdmitWaitersAndUnlock() {
  std::list<Waiter> admitted;
  absl::flat_hash_set<ConnectionId> passed_over;
  for (auto next = waiters_.begin(); next != waiters_.end();) {
    const auto waiter = next++;
    Ticket& ticket = *waiter->ticket;
    if (passed_over.contains(ticket.connection)) continue;
    if (HasRoom(ticket)) {
      Take(ticket, Ticket::State::kInProgress);
      admitted.splice(admitted.end(), waiters_, waiter);
    } else if (HeldBy(ticket.connection) > 0) {
      passed_over.insert(ticket.connection);
    } else {
      break;
    }
  }
  mutex_.unlock();
  for (const Waiter& waiter : admitted) waiter.admitted();
}

}  // namespace pairingd::server
