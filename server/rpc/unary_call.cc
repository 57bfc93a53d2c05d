#include "server/rpc/unary_call.h"

#include <chrono>
#include <optional>
#include <utility>

#include "grpcpp/server_context.h"
#include "grpcpp/support/status.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/admission.h"
#include "server/rpc/caller.h"
#include "server/rpc/exchange.h"
#include "server/rpc/status.h"

namespace pairingd::server {
namespace {

std::optional<Clock::time_point> DeadlineOf(
    const grpc::CallbackServerContext& context) {
  const auto left = context.deadline() - std::chrono::system_clock::now();
  // That covers "never", and keeps the sum below from overflowing.
  if (left > std::chrono::years(1)) return std::nullopt;
  return Clock::now() + left;
}

}  // namespace

UnaryCall::UnaryCall(const Backend& backend, Method method,
                     grpc::CallbackServerContext& context)
    : admission_(backend.admission),
      context_(context),
      caller_(CallerOf(context)),
      source_(caller_.connection, static_cast<int>(method)),
      open_ticket_{.amount = kWindowBytes, .connection = caller_.connection},
      read_ticket_(caller_.connection),
      exchange_(backend, method, caller_, DeadlineOf(context)) {
  if (!admission_.open_calls().TryAdmit(open_ticket_)) {
    RefuseUnread(Overloaded());
  } else if (admission_.call_intake().ReadOrWait(read_ticket_,
                                                 [this] { Read(); })) {
    Read();
  }
}

void UnaryCall::Read() {
  if (admission_.pushback().Shuns(source_, Clock::now()))
    return RefuseUnread(Overloaded());
  StartRead(&request_);
}

void UnaryCall::RefuseUnread(Error error) {
  admission_.open_calls().Release(open_ticket_);
  exchange_.Refuse(std::move(error));
  Reply();
}

void UnaryCall::OnReadDone(bool ok) {
  admission_.open_calls().Release(open_ticket_);
  request_bytes_ = request_.Length();
  if (ok) exchange_.Receive(request_);
  admission_.call_intake().Release(read_ticket_);
  // If the caller left or gRPC refused its message, this status goes nowhere.
  if (!ok) return Finish(ToStatus(MalformedMessage()));
  if (!exchange_.Call([this] { Reply(); })) Reply();
}

void UnaryCall::OnCancel() {
  exchange_.Cancel();
  if (admission_.call_intake().Withdraw(read_ticket_))
    RefuseUnread(Cancelled());
}

// A call that is refused in its turn frees its place only now. Otherwise each
// would refuse the next from within its own refusal.
void UnaryCall::OnDone() {
  admission_.call_intake().Release(read_ticket_);
  delete this;
}

void UnaryCall::Reply() {
  const std::optional<Error>& error = exchange_.error();
  if (!error) {
    return StartWriteAndFinish(&exchange_.response(), {}, grpc::Status::OK);
  }
  if (error->reason == Reason::kOverloaded) {
    AddPushback(context_, admission_.RetryDelay(source_, request_bytes_));
  }
  Finish(ToStatus(*error));
}

}  // namespace pairingd::server
