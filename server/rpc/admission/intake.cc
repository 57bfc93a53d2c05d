#include "server/rpc/admission/intake.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <stop_token>
#include <thread>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"

namespace pairingd::server {

Intake::Intake(const Options& options)
    : options_(options),
      timer_(std::bind_front(&Intake::LapseOldReads, this)) {}

bool Intake::ReadOrWait(Ticket& ticket, std::function<void()> start) {
  const MutexLock lock(mutex_);
  const Sender& sender = senders_[ticket.connection_];
  // This overtakes no read that could start, since waiting reads are offered
  // each place as it comes free.
  if (sender.waiting.empty() && HasPlace(sender)) {
    Take(ticket, Ticket::State::kReading, options_.place_bytes);
    return true;
  }
  ticket.start_ = std::move(start);
  Take(ticket, Ticket::State::kWaiting, 0);
  return false;
}

bool Intake::Withdraw(Ticket& ticket) {
  const MutexLock lock(mutex_);
  if (ticket.state_ != Ticket::State::kWaiting) return false;
  GiveBack(ticket);
  return true;
}

bool Intake::Hold(Ticket& ticket, size_t bytes) {
  mutex_.lock();
  const bool placed = ticket.state_ == Ticket::State::kReading;
  const bool is_first = !senders_.contains(ticket.connection_);
  if (!placed && usage_.bytes + bytes > Capacity() / 2 * (is_first ? 4 : 3)) {
    mutex_.unlock();
    return false;
  }
  GiveBack(ticket);
  Take(ticket, Ticket::State::kHeld, std::max<size_t>(bytes, 1));
  if (bytes > kLongMessageBytes) {
    senders_[ticket.connection_].lapses = 0;
    if (!placed) lapses_ = 0;
  }
  StartWaitersAndUnlock();
  return true;
}

void Intake::Release(Ticket& ticket) {
  mutex_.lock();
  GiveBack(ticket);
  StartWaitersAndUnlock();
}

Intake::Usage Intake::usage() const {
  const MutexLock lock(mutex_);
  return usage_;
}

void Intake::LapseOldReads(const std::stop_token& stop) {
  mutex_.lock();
  const auto crowded = [this]() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return !turns_.empty() && !(reading_.empty() && lapsed_.empty());
  };
  while (crowded_.wait(mutex_, stop, crowded) && !stop.stop_requested()) {
    const Clock::time_point now = Clock::now();
    Starts starts;
    if (!reading_.empty() && now >= LapseTime(*reading_.front())) {
      Lapse(*reading_.front(), starts);
    } else if (!lapsed_.empty() &&
               now >= lapsed_.front()->started_ + 16 * options_.patience) {
      // A silent call must not block its connection for ever, since a proxy
      // puts other callers on the same one.
      GiveBack(*lapsed_.front());
    } else {
      mutex_.unlock();
      std::this_thread::sleep_for(options_.patience / 8);
      mutex_.lock();
      continue;
    }
    StartWaitersAndUnlock(std::move(starts));
    mutex_.lock();
  }
  mutex_.unlock();
}

bool Intake::HasPlace(const Sender& sender) const {
  const size_t place = options_.place_bytes;
  if (sender.bytes + place > Capacity() / 4) return false;
  // Clients that never take their answers could keep every place filled with
  // held messages. So a few reads may exceed the capacity, if their connections
  // hold nothing.
  const bool may_overdraw =
      sender.bytes == 0 && reading_.size() < options_.places / 4;
  return usage_.bytes + place <= Capacity() * (may_overdraw ? 2 : 1);
}

void Intake::Take(Ticket& ticket, Ticket::State state, size_t bytes) {
  Sender& sender = senders_[ticket.connection_];
  ticket.state_ = state;
  ticket.bytes_ = bytes;
  sender.bytes += bytes;
  if (state != Ticket::State::kLapsed) usage_.bytes += bytes;
  if (state == Ticket::State::kReading) {
    ticket.started_ = Clock::now();
    ticket.position_ = reading_.insert(reading_.end(), &ticket);
  } else if (state == Ticket::State::kLapsed) {
    ticket.position_ = lapsed_.insert(lapsed_.end(), &ticket);
  } else if (state == Ticket::State::kWaiting) {
    if (sender.waiting.empty()) {
      sender.turn = turns_.insert(turns_.end(), &sender);
    }
    ticket.position_ = sender.waiting.insert(sender.waiting.end(), &ticket);
    sender.last_joined = Clock::now();
    ++usage_.waiting;
  }
  if (!turns_.empty()) crowded_.notify_one();
}

void Intake::GiveBack(Ticket& ticket) {
  const Ticket::State state =
      std::exchange(ticket.state_, Ticket::State::kFree);
  if (state == Ticket::State::kFree) return;
  Sender& sender = senders_[ticket.connection_];
  sender.bytes -= ticket.bytes_;
  if (state != Ticket::State::kLapsed) usage_.bytes -= ticket.bytes_;
  if (state == Ticket::State::kReading) {
    reading_.erase(ticket.position_);
  } else if (state == Ticket::State::kLapsed) {
    lapsed_.erase(ticket.position_);
  } else if (state == Ticket::State::kWaiting) {
    ticket.start_ = nullptr;
    sender.waiting.erase(ticket.position_);
    if (sender.waiting.empty()) turns_.erase(sender.turn);
    if (--usage_.waiting == 0) lapses_ = 0;
  }
  if (sender.bytes == 0 && sender.waiting.empty()) {
    senders_.erase(ticket.connection_);
  }
}

// A connection that is still opening calls does not count as quiet, since it
// may be about to send on them all.
Clock::time_point Intake::LapseTime(const Ticket& ticket) const {
  const Clock::time_point quiet_since =
      std::max({ticket.started_, senders_.at(ticket.connection_).last_joined,
                options_.last_long_message ? options_.last_long_message()
                                           : ticket.started_});
  return std::min(quiet_since + options_.patience,
                  ticket.started_ + 8 * options_.patience);
}

// Starts the sender's next read without a place. That may remove the sender.
void Intake::StartUnplaced(Sender& sender, Starts& starts) {
  Ticket& next = *sender.waiting.front();
  starts.push_back(std::move(next.start_));
  GiveBack(next);
}

void Intake::Lapse(Ticket& ticket, Starts& starts) {
  if (!options_.may_idle) {
    GiveBack(ticket);
    return Take(ticket, Ticket::State::kLapsed, options_.place_bytes);
  }
  // If each of hundreds of idle streams had to take a place and lapse, the last
  // would wait for a minute. So each lapse also starts some waiting reads
  // without a place: one for each lapse so far on this connection, and one,
  // from any connection, for each eight lapses in all.
  Sender& sender = senders_[ticket.connection_];
  for (size_t i = ++sender.lapses; i > 0 && !sender.waiting.empty(); --i) {
    StartUnplaced(sender, starts);
  }
  for (size_t i = ++lapses_ / 8; i > 0 && !turns_.empty(); --i) {
    turns_.splice(turns_.end(), turns_, turns_.begin());
    StartUnplaced(*turns_.back(), starts);
  }
  GiveBack(ticket);
}

void Intake::StartWaitersAndUnlock(Starts starts) {
  const Sender newcomer;
  while (HasPlace(newcomer)) {
    const auto turn = std::ranges::find_if(
        turns_, [this](const Sender* sender) ABSL_EXCLUSIVE_LOCKS_REQUIRED(
                    mutex_) { return HasPlace(*sender); });
    if (turn == turns_.end()) break;
    Ticket& next = *(*turn)->waiting.front();
    turns_.splice(turns_.end(), turns_, turn);
    starts.push_back(std::move(next.start_));
    GiveBack(next);
    Take(next, Ticket::State::kReading, options_.place_bytes);
  }
  mutex_.unlock();
  for (const auto& start : starts) start();
}

}  // namespace pairingd::server
