#include "server/rpc/unary_call.h"

#include <optional>
#include <utility>

#include "grpcpp/server_context.h"
#include "grpcpp/support/status.h"
#include "server/base/clock.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/admission.h"
#include "server/rpc/context.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {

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
  if (admission_.pushback().RefusesUnread(source_, Clock::now())) {
    return RefuseUnread(Overloaded());
  }
  StartRead(&request_);
}

void UnaryCall::RefuseUnread(Error error) {
  admission_.open_calls().Release(open_ticket_);
  exchange_.Refuse(std::move(error));
  Reply();
}

void UnaryCall::OnReadDone(bool ok) {
  admission_.open_calls().Release(open_ticket_);
  if (ok) exchange_.Receive(request_);
  admission_.call_intake().Release(read_ticket_);
  // If the caller left or gRPC refused its message, this status goes nowhere.
  if (!ok) {
    return Finish(
        Refusal(MalformedMessage(), context_, admission_, source_, 0));
  }
  Scheduler::Guest guest;
  if (!exchange_.Call([this] { Reply(); }, &guest)) Reply();
}

void UnaryCall::OnCancel() {
  exchange_.Cancel();
  if (admission_.call_intake().Withdraw(read_ticket_)) {
    RefuseUnread(Cancelled());
  }
}

// A call that Read refuses keeps its place until now. Freeing it in Read would
// start the next call's Read, and a long line of refusals would recurse deeply.
void UnaryCall::OnDone() {
  admission_.call_intake().Release(read_ticket_);
  delete this;
}

void UnaryCall::Reply() {
  const std::optional<Error>& error = exchange_.error();
  if (!error) {
    return StartWriteAndFinish(&exchange_.response(), {}, grpc::Status::OK);
  }
  Finish(Refusal(*error, context_, admission_, source_,
                 exchange_.request_bytes()));
}

}  // namespace pairingd::server
