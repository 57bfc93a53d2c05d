#include "client/internal/gatherer.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/internal/limits.h"
#include "client/internal/sums.h"
#include "client/internal/transport/retry.h"
#include "client/internal/transport/timer.h"
#include "client/methods.h"
#include "client/route.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {

// Answers one call once: with its result, or at its deadline.
class Gatherer::Caller {
 public:
  static std::shared_ptr<Caller> Create(absl::Time deadline,
                                        Callback<v1::Result> done) {
    auto caller = std::make_shared<Caller>(deadline, std::move(done));
    caller->timer_ = Timer::After(deadline - absl::Now(), [caller] {
      caller->AnswerOnce(absl::DeadlineExceededError("Deadline Exceeded"));
    });
    return caller;
  }

  Caller(absl::Time deadline, Callback<v1::Result> done)
      : deadline_(deadline), done_(std::move(done)) {}

  absl::Time deadline() const { return deadline_; }
  bool answered() const { return answered_; }

  void Answer(absl::StatusOr<v1::Result> result) {
    timer_.Cancel();
    AnswerOnce(std::move(result));
  }

 private:
  void AnswerOnce(absl::StatusOr<v1::Result> result) {
    if (!answered_.exchange(true)) {
      std::exchange(done_, nullptr)(std::move(result));
    }
  }

  const absl::Time deadline_;
  Callback<v1::Result> done_;
  Timer timer_;
  std::atomic<bool> answered_ = false;
};

bool Gatherer::IsSmall(const Cost& cost, const Sums& sums) const {
  constexpr size_t kMaxBytes = 64 << 10;
  return cost.items + sums.Terms() <= options_.max_items / 4 &&
         cost.request_bytes <= kMaxBytes;
}

void Gatherer::Add(v1::Operation operation, const Limits& limits,
                   absl::Time deadline, Callback<v1::Result> done) {
  const Cost cost = limits.CostOf(operation);
  const std::string route = by_route_ ? RouteOf(operation) : "";
  Entry entry = {std::move(operation),
                 Caller::Create(deadline, std::move(done))};

  absl::MutexLock lock(mutex_);
  if (!limits.WithMaxItems(options_.max_items).Admits(waiting_cost_ + cost)) {
    Flush();
  }
  const bool is_first = waiting_.empty();
  waiting_[route].push_back(std::move(entry));
  waiting_cost_ = waiting_cost_ + cost;
  if (in_flight_ == 0) {
    Flush();
  } else if (is_first) {
    flush_timer_ =
        Timer::After(options_.max_delay, [self = shared_from_this()] {
          absl::MutexLock lock(self->mutex_);
          self->Flush();
        });
  }
}

void Gatherer::Flush() {
  std::exchange(flush_timer_, {}).Cancel();
  waiting_cost_ = {};
  for (auto& [route, entries] : std::exchange(waiting_, {})) {
    Send(std::move(entries));
  }
}

void Gatherer::Send(std::vector<Entry> entries) {
  const auto request = std::make_shared<v1::BatchRequest>();
  std::vector<std::shared_ptr<Caller>> callers;
  // The message gets the latest of its callers' deadlines.
  absl::Time deadline = absl::InfinitePast();
  for (Entry& entry : entries) {
    if (entry.caller->answered()) continue;
    deadline = std::max(deadline, entry.caller->deadline());
    request->mutable_operations()->Add(std::move(entry.operation));
    callers.push_back(std::move(entry.caller));
  }
  if (callers.empty()) return;
  ++in_flight_;
  send_(request, deadline,
        std::bind_front(&Gatherer::OnResponse, shared_from_this(), request,
                        std::move(callers)));
}

void Gatherer::OnResponse(const std::shared_ptr<v1::BatchRequest>& request,
                          const std::vector<std::shared_ptr<Caller>>& callers,
                          absl::StatusOr<v1::BatchResponse> response) {
  // One operation can make a whole message fail, as a suite's name that is not
  // UTF-8 does. Each is then sent again alone, so that only its own caller gets
  // the error.
  const bool one_may_be_at_fault =
      !response.ok() && callers.size() > 1 && !IsTransient(response.status());
  for (size_t i = 0; i < callers.size(); ++i) {
    if (one_may_be_at_fault) {
      absl::MutexLock lock(mutex_);
      Send({{request->operations(i), callers[i]}});
    } else if (response.ok()) {
      callers[i]->Answer(std::move(*response->mutable_results(i)));
    } else {
      callers[i]->Answer(response.status());
    }
  }
  // The message counts as in flight until its callbacks have run, so that any
  // calls they make are gathered together.
  absl::MutexLock lock(mutex_);
  --in_flight_;
  Flush();
}

}  // namespace pairingd::client::internal
