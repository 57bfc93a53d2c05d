#include "client/internal/splitter.h"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/time.h"
#include "client/errors.h"
#include "client/internal/limits.h"
#include "client/internal/request_split.h"
#include "client/internal/sums.h"
#include "client/internal/transport/channel.h"
#include "client/methods.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {
namespace {

// So many messages keep a few replicas busy, and do not fill the queue of one.
constexpr int kMessagesInFlight = 4;

struct Settings {
  BatchSender send;
  Limits limits;
  absl::Time deadline;
  int window = kMessagesInFlight;
  // Whether these operations combine the partial results of larger ones. Such
  // an operation is split again only if that leaves fewer partial results.
  // Otherwise splitting and combining would repeat for ever.
  bool joining = false;
};

// The error for the first sum that no message can hold, if there is one. It is
// not cut, because the server would hold each piece to the rule against the
// identity, and could no longer hold the whole to it.
std::optional<v1::Error> RefuseLongSum(const v1::Operation& operation,
                                       const Limits& limits) {
  const Sums sums(operation);
  for (const auto& [field, point] : sums.entries()) {
    const size_t bytes = point->ByteSizeLong();
    if (bytes <= limits.max_bytes()) continue;
    v1::Error error;
    error.set_code(static_cast<int>(absl::StatusCode::kInvalidArgument));
    error.set_reason(kMessageTooLarge);
    error.set_field(field + ".sum");
    error.set_message(absl::StrCat(
        error.field(), ": has ", bytes,
        " bytes, and the server's max_message_bytes is ", limits.max_bytes(),
        "; give it as several shorter sums, each a term or a factor"));
    return error;
  }
  return std::nullopt;
}

// Answers one BatchRequest. It splits each operation that is too large, packs
// the resulting pieces into messages, sends those, and joins the results. An
// operation that is not split is a single piece.
class Job : public std::enable_shared_from_this<Job> {
 public:
  // `refusal` is OK, or else the error with which a server has already refused
  // `request` as too large. It becomes the result if `request` cannot be made
  // smaller.
  static void Run(v1::BatchRequest request, const absl::Status& refusal,
                  Settings settings, Callback<v1::BatchResponse> done) {
    const auto job =
        std::make_shared<Job>(std::move(settings), std::move(done));
    job->Plan(std::move(request));
    if (!refusal.ok() && job->results_.size() == 1) {
      *job->results_.front().mutable_error() = ToError(refusal);
      return job->Join();
    }
    job->Advance();
  }

  Job(Settings settings, Callback<v1::BatchResponse> done)
      : settings_(std::move(settings)), done_(std::move(done)) {}

 private:
  // What becomes of one operation. With neither member, it goes whole.
  struct Fate {
    std::optional<v1::Error> refusal;
    std::optional<RequestSplit> split;
  };

  struct Message {
    std::shared_ptr<v1::BatchRequest> request;
    // The index in `results_` of its first piece.
    size_t first;
    Cost cost;
  };

  void Plan(v1::BatchRequest request) {
    auto operations = std::move(*request.mutable_operations());
    request.clear_operations();
    const Limits& limits = settings_.limits;
    absl::MutexLock lock(mutex_);
    for (v1::Operation& operation : operations) {
      auto& [refusal, split] = fates_.emplace_back();
      if (!limits.Admits(limits.CostOf(operation))) {
        refusal = RefuseLongSum(operation, limits);
        if (refusal) continue;
        split = RequestSplit::Of(operation, limits);
      }
      if (split && settings_.joining && !split->shrinks()) {
        split.reset();
      }
      if (!split) {
        Pack(std::move(operation), request);
        continue;
      }
      for (v1::Operation& part : split->TakeParts()) {
        Pack(std::move(part), request);
      }
    }
  }

  // Adds `piece` to the last message, or to a new one if that is full. A new
  // message starts as `blank`, so that it keeps any fields of the caller's
  // request that this library does not know.
  void Pack(v1::Operation piece, const v1::BatchRequest& blank)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    const Cost cost = settings_.limits.CostOf(piece);
    if (unsent_.empty() ||
        !settings_.limits.Admits(unsent_.back().cost + cost)) {
      unsent_.push_back(
          {std::make_shared<v1::BatchRequest>(blank), results_.size(), Cost()});
    }
    unsent_.back().request->mutable_operations()->Add(std::move(piece));
    unsent_.back().cost = unsent_.back().cost + cost;
    results_.emplace_back();
  }

  // Sends messages until `window` of them are in flight. Once all are answered,
  // it joins their results.
  void Advance() {
    absl::ReleasableMutexLock lock(mutex_);
    if (ended_) return;
    for (; !unsent_.empty() && in_flight_ < settings_.window;
         unsent_.pop_front()) {
      ++in_flight_;
      settings_.send(unsent_.front().request, settings_.deadline,
                     std::bind_front(&Job::OnResponse, shared_from_this(),
                                     unsent_.front()));
    }
    if (in_flight_ > 0) return;
    ended_ = true;
    lock.Release();
    Join();
  }

  void OnResponse(const Message& message,
                  absl::StatusOr<v1::BatchResponse> response) {
    if (IsOverLimit(response.status())) {
      // The message was planned to fit, but errors can be longer than the
      // results that they replace, and another replica can have lower limits.
      // Send it again in halves.
      Settings halved = settings_;
      halved.limits = halved.limits.WithMaxItems(message.cost.items / 2);
      halved.window = 1;
      return Run(
          *message.request, response.status(), std::move(halved),
          std::bind_front(&Job::Record, shared_from_this(), message.first));
    }
    Record(message.first, std::move(response));
  }

  void Record(size_t first, absl::StatusOr<v1::BatchResponse> response) {
    absl::ReleasableMutexLock lock(mutex_);
    if (ended_) return;
    --in_flight_;
    if (!response.ok()) {
      ended_ = true;
      lock.Release();
      return done_(response.status());
    }
    std::ranges::move(*response->mutable_results(), results_.begin() + first);
    lock.Release();
    Advance();
  }

  // Builds the response from the pieces' results. A product, check or sum that
  // was split needs one more operation, and a further Job runs all of those.
  void Join() {
    v1::BatchResponse whole;
    v1::BatchRequest joins;
    // For each of `joins`, its index in `whole`.
    std::vector<int> places;
    std::span<v1::Result> rest = results_;
    for (const auto& [refusal, split] : fates_) {
      v1::Result& result = *whole.add_results();
      if (refusal) {
        *result.mutable_error() = *refusal;
        continue;
      }
      const auto pieces = rest.first(split ? split->size() : 1);
      rest = rest.subspan(pieces.size());
      if (!split) {
        result = std::move(pieces.front());
      } else if (auto joined = split->Join(pieces);
                 std::holds_alternative<v1::Result>(joined)) {
        result = std::get<v1::Result>(std::move(joined));
      } else {
        *joins.add_operations() = std::get<v1::Operation>(std::move(joined));
        places.push_back(whole.results_size() - 1);
      }
    }
    if (places.empty()) return done_(std::move(whole));
    Settings settings = settings_;
    settings.joining = true;
    Run(std::move(joins), absl::OkStatus(), std::move(settings),
        [whole = std::move(whole), places, done = std::move(done_)](
            absl::StatusOr<v1::BatchResponse> joined) mutable {
          if (!joined.ok()) return done(joined.status());
          for (size_t i = 0; i < places.size(); ++i) {
            whole.mutable_results(places[i])->Swap(joined->mutable_results(i));
          }
          done(std::move(whole));
        });
  }

  const Settings settings_;
  Callback<v1::BatchResponse> done_;
  std::vector<Fate> fates_;
  // The result of each piece. The mutex guards it while messages are in flight.
  std::vector<v1::Result> results_;

  absl::Mutex mutex_;
  std::deque<Message> unsent_ ABSL_GUARDED_BY(mutex_);
  int in_flight_ ABSL_GUARDED_BY(mutex_) = 0;
  bool ended_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace

void SendInParts(v1::BatchRequest request, const Limits& limits,
                 absl::Time deadline, BatchSender send,
                 Callback<v1::BatchResponse> done) {
  Job::Run(std::move(request), absl::OkStatus(),
           {std::move(send), limits, deadline}, std::move(done));
}

}  // namespace pairingd::client::internal
