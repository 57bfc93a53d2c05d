#include "client/internal/transport/resending_stream.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/errors.h"
#include "client/internal/transport/channel.h"
#include "client/internal/transport/replicas.h"
#include "client/internal/transport/retry.h"
#include "client/internal/transport/timer.h"
#include "client/options.h"
#include "client/stream.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {
namespace {

// gRPC gives up connecting after 20 s, so a call this old had connected.
constexpr absl::Duration kSurelyConnected = absl::Seconds(25);

// What a stream shares with its callbacks, which may outlive it.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(std::shared_ptr<Replicas> replicas, const RetryOptions& retry)
      : attempts_(std::move(replicas), retry, absl::InfiniteFuture()) {}

  void Connect() {
    attempts_.Pick(std::bind_front(&Session::Open, shared_from_this()));
  }

  absl::Status Send(v1::StreamRequest request) {
    absl::MutexLock lock(mutex_);
    if (!status_.ok()) return status_;
    unanswered_.push_back(
        {std::make_shared<v1::StreamRequest>(std::move(request))});
    if (call_ != nullptr) call_->Write(unanswered_.back().request);
    return absl::OkStatus();
  }

  absl::StatusOr<v1::StreamResponse> Receive(absl::Duration timeout) {
    absl::MutexLock lock(mutex_);
    if (!mutex_.AwaitWithTimeout(absl::Condition(this, &Session::CanReceive),
                                 timeout)) {
      End(overload_.ok()
              ? absl::DeadlineExceededError("no answer on the stream in time")
              : overload_);
    }
    if (answers_.empty()) return status_;
    absl::StatusOr<v1::StreamResponse> answer = std::move(answers_.front());
    answers_.pop_front();
    if (answer.ok() && answer->has_error()) return ToStatus(answer->error());
    return answer;
  }

  absl::Status status() const {
    absl::MutexLock lock(mutex_);
    return status_;
  }

  void Cancel() {
    absl::MutexLock lock(mutex_);
    End(absl::CancelledError());
  }

 private:
  struct Unanswered {
    // Null once the request has been refused as too long.
    std::shared_ptr<const v1::StreamRequest> request;
    absl::Status refusal = {};
  };

  bool CanReceive() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return !answers_.empty() || !status_.ok();
  }

  void End(const absl::Status& status) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    status_.Update(status);
    unanswered_.clear();
    if (call_ != nullptr) call_->Cancel();
  }

  void Open(const absl::StatusOr<Channel>& channel) {
    absl::MutexLock lock(mutex_);
    if (!status_.ok()) return;
    opened_at_ = absl::Now();
    has_answered_ = false;
    overload_ = absl::OkStatus();
    if (!channel.ok()) return Retry({channel.status()});
    call_ = channel->OpenStream(
        {std::bind_front(&Session::OnAnswer, shared_from_this()),
         std::bind_front(&Session::OnEnd, shared_from_this())});
    for (const Unanswered& next : unanswered_) {
      if (next.request != nullptr) call_->Write(next.request);
    }
  }

  void OnAnswer(v1::StreamResponse answer) {
    absl::MutexLock lock(mutex_);
    // This also drops an answer that comes after a timeout.
    if (unanswered_.empty()) {
      return End(absl::InternalError("the server answered no request"));
    }
    unanswered_.pop_front();
    answers_.push_back(std::move(answer));
    has_answered_ = true;
    DeliverRefusals();
  }

  void OnEnd(const Outcome& outcome) {
    absl::MutexLock lock(mutex_);
    call_ = nullptr;
    if (!status_.ok()) return;
    if (ErrorReason(outcome.status) == kMessageTooLarge &&
        !unanswered_.empty()) {
      RefuseLongest(outcome.status);
      return ConnectAfter(absl::ZeroDuration());
    }
    Retry(outcome);
  }

  // gRPC ends the call when it meets a request that is far too long, without
  // saying which. The longest unanswered request must be too long, so refuse
  // that one and send the others again.
  void RefuseLongest(const absl::Status& refusal)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    *std::ranges::max_element(unanswered_, {}, [](const Unanswered& next) {
      return next.request == nullptr ? 0 : next.request->ByteSizeLong();
    }) = {nullptr, refusal};
    DeliverRefusals();
  }

  void DeliverRefusals() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    while (!unanswered_.empty() && unanswered_.front().request == nullptr) {
      answers_.emplace_back(unanswered_.front().refusal);
      unanswered_.pop_front();
    }
  }

  void Retry(const Outcome& outcome) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    // Only failures in a row use up the attempts. It is no failure if a server
    // or a proxy closes a call that was idle.
    const bool retired = unanswered_.empty() && !outcome.pushback &&
                         (!ErrorReason(outcome.status).empty() ||
                          absl::Now() - opened_at_ > kSurelyConnected);
    if (has_answered_ || retired) attempts_.Reset();
    const auto pause = attempts_.PauseAfter(outcome);
    if (!pause.has_value()) return End(outcome.status);
    if (outcome.pushback) overload_ = outcome.status;
    ConnectAfter(has_answered_ && !outcome.pushback ? absl::ZeroDuration()
                                                    : *pause);
  }

  void ConnectAfter(absl::Duration pause) {
    Timer::After(pause, std::bind_front(&Session::Connect, shared_from_this()));
  }

  // Used between calls only, so by one thread at a time.
  Attempts attempts_;

  mutable absl::Mutex mutex_;
  // The requests that await an answer, oldest first. A refused one is removed
  // as soon as it reaches the front.
  std::deque<Unanswered> unanswered_ ABSL_GUARDED_BY(mutex_);
  std::deque<absl::StatusOr<v1::StreamResponse>> answers_
      ABSL_GUARDED_BY(mutex_);
  absl::Status status_ ABSL_GUARDED_BY(mutex_);
  // The refusal whose pushback is being waited out, if any.
  absl::Status overload_ ABSL_GUARDED_BY(mutex_);
  // Null between calls.
  std::shared_ptr<StreamCall> call_ ABSL_GUARDED_BY(mutex_);
  absl::Time opened_at_ ABSL_GUARDED_BY(mutex_);
  bool has_answered_ ABSL_GUARDED_BY(mutex_) = false;
};

class ResendingStream final : public Stream {
 public:
  ResendingStream(std::shared_ptr<Session> session, absl::Duration timeout)
      : session_(std::move(session)), timeout_(timeout) {
    session_->Connect();
  }
  ~ResendingStream() override { session_->Cancel(); }

  absl::Status Send(v1::StreamRequest request) override {
    return session_->Send(std::move(request));
  }
  absl::StatusOr<v1::StreamResponse> Receive() override {
    return session_->Receive(timeout_);
  }
  absl::Status status() const override { return session_->status(); }

 private:
  const std::shared_ptr<Session> session_;
  const absl::Duration timeout_;
};

}  // namespace

std::unique_ptr<Stream> OpenResendingStream(std::shared_ptr<Replicas> replicas,
                                            const RetryOptions& retry,
                                            absl::Duration timeout) {
  return std::make_unique<ResendingStream>(
      std::make_shared<Session>(std::move(replicas), retry), timeout);
}

}  // namespace pairingd::client::internal
