#include "server/rpc/intake.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

#include "server/scheduler/queue.h"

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
  const size_t overdraft = options_.places * options_.place_bytes / 2 * 3;
  if (ticket.state_ != Ticket::State::kReading &&
      usage_.bytes + bytes > overdraft) {
    return false;
  }
  GiveBack(ticket);
  Take(ticket, Ticket::State::kHeld, std::max<size_t>(bytes, 1));
  if (bytes > kLongMessageBytes) senders_[ticket.connection_].lapses = 0;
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
  const auto crowded = [this] { return !turns_.empty() && !reading_.empty(); };
  while (crowded_.wait(lock, stop, crowded) && !stop.stop_requested()) {
    if (Clock::now() < LapseTime(*reading_.front())) {
      lock.unlock();
      std::this_thread::sleep_for(options_.patience / 8);
      lock.lock();
      continue;
    }
    Starts starts;
    Lapse(*reading_.front(), starts);
    StartWaiters(std::move(lock), std::move(starts));
    lock = std::unique_lock(mutex_);
  }
}

bool Intake::HasPlace(const Sender& sender) const {
  const size_t place = options_.place_bytes;
  return usage_.bytes + place <= options_.places * place &&
         sender.bytes + place <= options_.places / 4 * place;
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
  } else if (state == Ticket::State::kWaiting) {
    ticket.start_ = nullptr;
    sender.waiting.erase(ticket.position_);
    if (sender.waiting.empty()) turns_.erase(sender.turn);
    --usage_.waiting;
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

void Intake::Lapse(Ticket& ticket, Starts& starts) {
  if (options_.may_idle) {
    // The more of a connection's streams prove idle, the more of its others are
    // taken to be so. A few at a time, hundreds would wait for a minute.
    Sender& sender = senders_[ticket.connection_];
    ++sender.lapses;
    for (size_t i = 0; i < sender.lapses && !sender.waiting.empty(); ++i) {
      Ticket& next = *sender.waiting.front();
      starts.push_back(std::move(next.start_));
      GiveBack(next);
    }
  }
  GiveBack(ticket);
  if (!options_.may_idle) {
    Take(ticket, Ticket::State::kLapsed, options_.place_bytes);
  }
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
