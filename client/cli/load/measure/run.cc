#include "client/cli/load/measure/run.h"

#include <sys/prctl.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <unordered_map>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/cli/load/measure/measurement.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/timeline.h"
#include "net/processors.h"

namespace pairingd::load {
namespace {

std::atomic<bool> interrupted = false;

// How long after its end a run may still send the calls that were due.
constexpr double kGrace = 1;

double CpuSeconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

// What the sender, the watcher and the callbacks of one run share.
class Runner : public std::enable_shared_from_this<Runner> {
 public:
  explicit Runner(const Load& load)
      : load_(load),
        end_(load.seconds),
        give_up_(load.seconds + 2 * kGrace + load.timeout) {}

  // Sends every call of the run, on the sender's thread.
  void Send(const std::function<Call(uint64_t)>& make) {
    // Otherwise Linux may wake it 50 µs late, which would count as latency.
    prctl(PR_SET_TIMERSLACK, 1);
    for (uint64_t index = 0;; ++index) {
      Call call = make(index);
      if (!AwaitTurn(index)) return;
      call([self = shared_from_this(), index](const Outcome& outcome) {
        self->OnEnd(index, outcome);
      });
    }
  }

  // Waits for a tenth of a second. Returns nothing once the run is over.
  std::optional<Progress> Watch() {
    absl::MutexLock lock(mutex_);
    if (mutex_.AwaitWithTimeout(absl::Condition(this, &Runner::IsOver),
                                absl::Milliseconds(100))) {
      return std::nullopt;
    }
    const double now = Now();
    overdue_ = now >= end_ + kGrace;
    if (overdue_ && now >= give_up_) return std::nullopt;
    return Progress{now, result_.totals.results, result_.failed,
                    static_cast<int>(in_flight_.size()),
                    result_.latency.Percentile(99)};
  }

  void CutShort() {
    absl::MutexLock lock(mutex_);
    EndNow();
  }

  // Call it after Send has returned.
  Measurement Finish() {
    absl::MutexLock lock(mutex_);
    const double now = Now();
    const Outcome abandoned = {
        absl::DeadlineExceededError("still unanswered when the run ended")};
    for (const auto& [index, due] : in_flight_) Record(due, now, abandoned);
    in_flight_.clear();
    RecordUnsent(now);

    result_.load = load_;
    result_.seconds = std::max(end_, last_end_);
    result_.timeline = timeline_.Finish(result_.seconds);
    result_.cpu_seconds = CpuSeconds() - cpu_at_start_;
    result_.processors = net::UsableProcessors("/proc");
    return std::move(result_);
  }

 private:
  double Now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                         start_)
        .count();
  }

  bool HasRoom() const ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return in_flight_.size() < load_.max_in_flight || overdue_;
  }

  bool IsOver() const ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return !sending_ && in_flight_.empty();
  }

  void EndNow() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    result_.cut_short = true;
    end_ = std::min(end_, Now());
    give_up_ = std::min(give_up_, Now() + kGrace);
  }

  // Waits until that call is due and has room. False if it is not to be sent.
  bool AwaitTurn(uint64_t index) {
    absl::MutexLock lock(mutex_);
    const double arrival = Now();
    double due = load_.rate ? index / *load_.rate : arrival;
    if (due > arrival) {
      mutex_.AwaitWithTimeout(absl::Condition(&result_.cut_short),
                              absl::Seconds(std::min(due, end_) - arrival));
    }
    if (due < end_ && !HasRoom()) {
      ++result_.held;
      mutex_.Await(absl::Condition(this, &Runner::HasRoom));
      room_since_ = Now();
    }
    const double now = Now();
    waited_ += now - arrival;
    if (!load_.rate) due = now;
    if (due >= end_ || overdue_) {
      result_.sender_busy = 1 - waited_ / now;
      sending_ = false;
      return false;
    }
    if (load_.rate) result_.lag.Record(now - std::max(due, room_since_));
    in_flight_[index] = due;
    ++sent_;
    return true;
  }

  void OnEnd(uint64_t index, const Outcome& outcome) {
    const double now = Now();
    absl::MutexLock lock(mutex_);
    const auto call = in_flight_.extract(index);
    if (!call.empty()) Record(call.mapped(), now, outcome);
  }

  void Record(double due, double now, const Outcome& outcome)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    const absl::Status& status = outcome.status;
    last_end_ = std::max(last_end_, now);
    result_.totals += outcome.totals;
    timeline_.RecordEnd(now, status.ok());
    if (status.ok() || absl::IsDeadlineExceeded(status)) {
      RecordLatency(due, now, 1);
    }
    if (status.ok()) {
      ++result_.answered;
      return;
    }
    ++result_.failed;
    Failures& failures =
        result_.errors[absl::StatusCodeToString(status.code())];
    if (failures.calls++ == 0) failures.first_message = status.message();
    if (absl::IsInvalidArgument(status) && result_.totals.results == 0) {
      result_.refusal = status.message();
      EndNow();
    }
  }

  void RecordLatency(double due, double now, int64_t count)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    result_.latency.Record(now - due, count);
    timeline_.RecordLatency(due, now - due, count);
  }

  // Records the calls that were due and never sent. There may be billions, so
  // they are recorded in groups.
  void RecordUnsent(double now) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (!load_.rate || sent_ / *load_.rate >= end_) return;
    const int64_t all = std::ceil(end_ * *load_.rate);
    result_.unsent = all - sent_;
    const int64_t step = 1 + result_.unsent / 10'000;
    for (int64_t index = sent_; index < all; index += step) {
      RecordLatency(index / *load_.rate, now, std::min(step, all - index));
    }
    last_end_ = now;
  }

  const Load load_;

  absl::Mutex mutex_;
  Measurement result_ ABSL_GUARDED_BY(mutex_);
  Timeline timeline_ ABSL_GUARDED_BY(mutex_);
  // When each unanswered call was due, by its index.
  std::unordered_map<uint64_t, double> in_flight_ ABSL_GUARDED_BY(mutex_);
  int64_t sent_ ABSL_GUARDED_BY(mutex_) = 0;
  bool sending_ ABSL_GUARDED_BY(mutex_) = true;
  // No call is due from this time on.
  double end_ ABSL_GUARDED_BY(mutex_);
  // The grace after the end has passed.
  bool overdue_ ABSL_GUARDED_BY(mutex_) = false;
  double give_up_ ABSL_GUARDED_BY(mutex_);
  double last_end_ ABSL_GUARDED_BY(mutex_) = 0;
  // When the sender last stopped waiting for room, and the total of all its
  // waits.
  double room_since_ ABSL_GUARDED_BY(mutex_) = 0;
  double waited_ ABSL_GUARDED_BY(mutex_) = 0;

  const double cpu_at_start_ = CpuSeconds();
  const std::chrono::steady_clock::time_point start_ =
      std::chrono::steady_clock::now();
};

}  // namespace

std::optional<double> Sweep::Next() const {
  if (met_ && missed_) {
    if (*missed_ <= 1.05 * *met_) return std::nullopt;
    return (*met_ + *missed_) / 2;
  }
  if (met_) {
    if (*met_ >= kMaxRate) return std::nullopt;
    return std::min(2 * *met_, kMaxRate);
  }
  if (missed_) {
    if (*missed_ <= first_rate_ / 16) return std::nullopt;
    return *missed_ / 2;
  }
  return first_rate_;
}

void CatchInterrupts() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { interrupted = true; });
  }
}

bool Interrupted() { return interrupted; }

Measurement Run(const Load& load, const std::function<Call(uint64_t)>& make,
                const std::function<bool(const Progress&)>& watch) {
  const auto runner = std::make_shared<Runner>(load);
  // Its own thread, so that a slow terminal cannot delay a call.
  std::thread sender([&] { runner->Send(make); });
  while (const std::optional<Progress> progress = runner->Watch()) {
    if (!watch(*progress)) runner->CutShort();
  }
  sender.join();
  return runner->Finish();
}

}  // namespace pairingd::load
