#include "server/rpc/admission/intake.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "server/engine/scheduler/queue.h"

namespace pairingd::server {

Intake::Intake(const Options& options)
    : options_(options),
      timer_(std::bind_front(&Intake::LapseOldReads, this)) {}

bool Intake::ReadOrWait(Ticket& ticket, std::function<void()> start) {
  const std::lock_guard lock(mutex_);
  const Sender& sender = senders_[ticket.connection_];
  // Those that wait are over their own bound, or there is no place at all.
  if (sender.waiting.empty() && HasPlace(sender)) {
    Take(ticket, Ticket::State::kReading, options_.place_bytes);
    return true;
  }
  ticket.start_ = std::move(start);
  Take(ticket, Ticket::State::kWaiting, 0);
  return false;
}

bool Intake::Withdraw(Ticket& ticket) {
  const std::lock_guard lock(mutex_);
  if (ticket.state_ != Ticket::State::kWaiting) return false;
  GiveBack(ticket);
  return true;
}

bool Intake::Hold(Ticket& ticket, size_t bytes) {
  std::unique_lock lock(mutex_);
  const bool placed = ticket.state_ == Ticket::State::kReading;
  const bool is_first = !senders_.contains(ticket.connection_);
  if (!placed && usage_.bytes + bytes > Capacity() / 2 * (is_first ? 4 : 3))
    return false;
  GiveBack(ticket);
  Take(ticket, Ticket::State::kHeld, std::max<size_t>(bytes, 1));
  if (bytes > kLongMessageBytes) {
    senders_[ticket.connection_].lapses = 0;
    if (!placed) lapses_ = 0;
  }
  StartWaiters(std::move(lock));
  return true;
}

void Intake::Release(Ticket& ticket) {
  std::unique_lock lock(mutex_);
  GiveBack(ticket);
  StartWaiters(std::move(lock));
}

Intake::Usage Intake::usage() const {
  const std::lock_guard lock(mutex_);
  return usage_;
}

void Intake::LapseOldReads(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto crowded = [this] {
    return !turns_.empty() && !(reading_.empty() && lapsed_.empty());
  };
  while (crowded_.wait(lock, stop, crowded) && !stop.stop_requested()) {
    const Clock::time_point now = Clock::now();
    Starts starts;
    if (!reading_.empty() && now >= LapseTime(*reading_.front())) {
      Lapse(*reading_.front(), starts);
    } else if (!lapsed_.empty() &&
               now >= lapsed_.front()->started_ + 16 * options_.patience) {
      // Behind a proxy, its connection is other callers' too.
      GiveBack(*lapsed_.front());
    } else {
      lock.unlock();
      std::this_thread::sleep_for(options_.patience / 8);
      lock.lock();
      continue;
    }
    StartWaiters(std::move(lock), std::move(starts));
    lock = std::unique_lock(mutex_);
  }
}

bool Intake::HasPlace(const Sender& sender) const {
  const size_t place = options_.place_bytes;
  if (sender.bytes + place > Capacity() / 4) return false;
  // Messages may be held for ever, by clients that do not take their answers.
  // So a few reads may overdraw, for connections that hold nothing.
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
    if (sender.waiting.empty())
      sender.turn = turns_.insert(turns_.end(), &sender);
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

// A sender that is still opening calls may be about to send on them all.
Clock::time_point Intake::LapseTime(const Ticket& ticket) const {
  const Clock::time_point quiet_since =
      std::max({ticket.started_, senders_.at(ticket.connection_).last_joined,
                options_.last_bulk ? options_.last_bulk() : ticket.started_});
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
  // The more streams prove idle, the more others are taken to be so, on the
  // same connection above all. A few at a time, hundreds would wait for a
  // minute.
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

void Intake::StartWaiters(std::unique_lock<std::mutex> lock, Starts starts) {
  const Sender newcomer;
  while (HasPlace(newcomer)) {
    const auto turn = std::ranges::find_if(
        turns_, [this](const Sender* sender) { return HasPlace(*sender); });
    if (turn == turns_.end()) break;
    Ticket& next = *(*turn)->waiting.front();
    turns_.splice(turns_.end(), turns_, turn);
    starts.push_back(std::move(next.start_));
    GiveBack(next);
    Take(next, Ticket::State::kReading, options_.place_bytes);
  }
  lock.unlock();
  for (const auto& start : starts) start();
}

}  // namespace pairingd::server
