#include "server/rpc/stream.h"

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

#include "absl/log/absl_check.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/status.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/base/mutex.h"
#include "server/engine/engine.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/admission.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/intake.h"
#include "server/rpc/context.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {
namespace {

// A stream reads ahead until it holds both this many requests and this many
// items. So large requests overlap, and small ones fill lanes together.
constexpr size_t kRequestsAhead = 2;
constexpr size_t kItemsAhead = 256;

// The extra item makes a request with no operations count too.
size_t ItemsOf(const Exchange& exchange) { return exchange.items() + 1; }

}  // namespace

Stream::Stream(const Backend& backend, grpc::CallbackServerContext& context)
    : backend_(backend),
      context_(context),
      caller_(CallerOf(context)),
      open_ticket_{.amount = kStreamBytes,
                   .from_stream = true,
                   .connection = caller_.connection},
      read_ticket_(caller_.connection) {}

void Stream::Open(std::function<void()> closed) {
  const MutexLock lock(mutex_);
  closed_ = std::move(closed);
  if (!backend_.admission.open_calls().TryAdmit(open_ticket_)) {
    drain_cause_ = Overloaded();
  }
  if (const Duration age = backend_.limits.max_stream_age; age != Duration()) {
    expiry_.Set(std::chrono::system_clock::now() + age,
                [weak = weak_from_this()](bool expired) {
                  const std::shared_ptr<Stream> self = weak.lock();
                  if (expired && self) self->Drain(StreamExpired());
                });
  }
  Advance();
}

void Stream::Drain(Error cause) {
  const MutexLock lock(mutex_);
  drain_cause_ = std::move(cause);
  Advance();
}

void Stream::OnReadDone(bool ok) {
  Intake& intake = backend_.admission.stream_intake();
  const size_t bytes = incoming_.Length();
  std::unique_ptr<Request> owned;
  if (ok && intake.Hold(read_ticket_, bytes)) {
    owned = std::make_unique<Request>(backend_, caller_);
    owned->exchange.Receive(incoming_);
  }
  incoming_.Clear();
  if (owned == nullptr || owned->exchange.error()) intake.Release(read_ticket_);

  Request* const request = owned.get();
  {
    const MutexLock lock(mutex_);
    reading_ = false;
    last_bytes_ = bytes;
    if (!ok || finished_ || abandoned_) {
      end_of_input_ = true;
      return Advance();
    }
    if (request == nullptr) {
      // The intake had no room for the message, so it is lost. Answers go in
      // order, so the stream must end after the earlier ones.
      drain_cause_ = Overloaded();
      return Advance();
    }
    requests_.push_back(std::move(owned));
    items_ += ItemsOf(request->exchange);
    if (request->exchange.error()) {
      request->answered = true;
      return Advance();
    }
    waiting_ = request;
    if (!AdmitOrWait(backend_.admission.memory(),
                     request->exchange.memory_ticket(), &Stream::Prepare)) {
      return;
    }
  }
  Prepare(*request);
}

std::function<void()> Stream::Posted(std::function<void()> function) const {
  return [&engine = backend_.engine, function = std::move(function)] {
    engine.Post(function);
  };
}

bool Stream::AdmitOrWait(Budget& budget, Budget::Ticket& ticket,
                         void (Stream::*stage)(Request&)) {
  return budget.AdmitOrWait(
      ticket,
      Posted(std::bind_front(stage, shared_from_this(), std::ref(*waiting_))));
}

void Stream::Prepare(Request& request) {
  // The memory budget now covers the request, so the intake need not.
  backend_.admission.stream_intake().Release(read_ticket_);
  const bool prepared = request.exchange.Prepare();
  {
    const MutexLock lock(mutex_);
    if (!prepared || abandoned_) {
      if (prepared) request.exchange.Refuse(Cancelled());
      request.answered = true;
      waiting_ = nullptr;
      return Advance();
    }
    if (!AdmitOrWait(backend_.admission.work(), request.exchange.work_ticket(),
                     &Stream::Run)) {
      return;
    }
  }
  Run(request);
}

void Stream::Run(Request& request) {
  // The guest works last, once the next read has started. So requests that are
  // sent together still share lanes.
  Scheduler::Guest guest;
  // A stream's request has no deadline, so it always starts.
  const bool started = request.exchange.Start(
      [self = shared_from_this(), &request] {
        const MutexLock lock(self->mutex_);
        request.answered = true;
        self->Advance();
      },
      &guest);
  ABSL_CHECK(started);
  const MutexLock lock(mutex_);
  waiting_ = nullptr;
  Advance();
}

void Stream::OnWriteDone(bool ok) {
  const MutexLock lock(mutex_);
  writing_ = false;
  PopRequest();
  if (!ok) Abandon();
  Advance();
}

void Stream::OnCancel() {
  const MutexLock lock(mutex_);
  Abandon();
  Advance();
}

void Stream::OnDone() {
  backend_.admission.stream_intake().Release(read_ticket_);
  backend_.admission.open_calls().Release(open_ticket_);
  // This may destroy the stream.
  std::exchange(closed_, nullptr)();
}

void Stream::Abandon() {
  abandoned_ = true;
  for (const auto& request : requests_) request->exchange.Cancel();
  if (waiting_ == nullptr) return;
  Exchange& exchange = waiting_->exchange;
  if (backend_.admission.memory().Withdraw(exchange.memory_ticket()) ||
      backend_.admission.work().Withdraw(exchange.work_ticket())) {
    exchange.Refuse(Cancelled());
    waiting_->answered = true;
    waiting_ = nullptr;
  }
}

void Stream::PopRequest() {
  items_ -= ItemsOf(requests_.front()->exchange);
  requests_.pop_front();
}

bool Stream::FrontIsAnswered() const {
  // Run may still be using a request that a worker has answered.
  return !requests_.empty() && requests_.front()->answered &&
         requests_.front().get() != waiting_;
}

void Stream::Advance() {
  if (finished_) return;
  while (!writing_ && FrontIsAnswered()) {
    if (abandoned_) {
      PopRequest();
      continue;
    }
    Exchange& exchange = requests_.front()->exchange;
    if (const auto& error = exchange.error()) {
      v1::StreamResponse refusal;
      error->ToProto(*refusal.mutable_error());
      exchange.response() = Serialize(refusal);
    }
    writing_ = true;
    StartWrite(&exchange.response());
  }

  if (end_of_input_ || drain_cause_ || abandoned_) {
    if (requests_.empty()) End();
  } else if (!reading_ && waiting_ == nullptr &&
             (requests_.size() < kRequestsAhead || items_ < kItemsAhead)) {
    Read();
  }
}

void Stream::Read() {
  reading_ = true;
  // After a short request, the stream reads without a place in the intake. Such
  // streams are often idle, and their reads would otherwise fill all the
  // places.
  if (last_bytes_ <= kLongMessageBytes) return StartRead(&incoming_);
  const auto start = [self = shared_from_this()] {
    const MutexLock lock(self->mutex_);
    if (!self->finished_) self->StartRead(&self->incoming_);
  };
  if (backend_.admission.stream_intake().ReadOrWait(read_ticket_,
                                                    Posted(start))) {
    StartRead(&incoming_);
  }
}

void Stream::End() {
  finished_ = true;
  if (abandoned_) return Finish(grpc::Status::CANCELLED);
  if (end_of_input_ || !drain_cause_) return Finish(grpc::Status::OK);
  backend_.metrics.RecordError(drain_cause_->reason);
  Finish(Refusal(*drain_cause_, context_, backend_.admission,
                 {caller_.connection, static_cast<int>(Method::kStream)},
                 last_bytes_));
}

}  // namespace pairingd::server
