// The Stream call: requests run side by side, and are answered in order.

#ifndef PAIRINGD_SERVER_RPC_STREAM_H_
#define PAIRINGD_SERVER_RPC_STREAM_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "grpcpp/alarm.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "server/engine/error.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/intake.h"
#include "server/rpc/caller.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {

// It reads only a little ahead of what the client has taken, and not at all
// while a request waits for admission. gRPC's flow control does the rest.
// After a short request it reads without a place, since streams of short
// requests would take turns at the places for as long as they are idle.
class Stream
    : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>,
      public std::enable_shared_from_this<Stream> {
 public:
  Stream(const Backend& backend, grpc::CallbackServerContext& context);

  // Starts reading. The owner must keep the stream until it calls `closed`.
  void Open(std::function<void()> closed);

  // Reads no more, answers what it has read, and ends with `cause`.
  void Drain(Error cause);

 private:
  struct Request {
    Request(const Backend& backend, const Caller& caller)
        : exchange(backend, Method::kStream, caller) {}

    Exchange exchange;
    bool answered = false;
  };

  void OnReadDone(bool ok) override;
  void OnWriteDone(bool ok) override;
  void OnCancel() override;
  void OnDone() override;

  // A request's stages. Each runs without the mutex, which a worker may need
  // while a long request is parsed.
  void Prepare(Request& request);
  void Run(Request& request);
  void MarkAnswered(Request& request);
  // A callback that has a worker call `function`. Whoever makes room has work
  // of its own, and may hold the mutex.
  std::function<void()> OnWorker(std::function<void()> function) const;
  // These need `mutex_`.
  // Goes on to `stage` once `budget` admits `ticket`, unlocking the mutex.
  void Await(Budget& budget, Budget::Ticket& ticket,
             void (Stream::*stage)(Request&),
             std::unique_lock<std::mutex> lock);
  void Abandon();
  void PopRequest();
  bool FrontIsAnswered() const;
  // Starts whichever of a write, a read and the finish is due.
  void Advance();
  void Read();
  void End();

  const Backend& backend_;
  grpc::CallbackServerContext& context_;
  const Caller caller_;
  Budget::Ticket open_ticket_;
  Intake::Ticket read_ticket_;
  std::function<void()> closed_;
  grpc::ByteBuffer incoming_;
  grpc::Alarm expiry_;

  std::mutex mutex_;
  // Read, and not yet written.
  std::deque<std::unique_ptr<Request>> requests_;
  size_t items_ = 0;
  // The last request, until it has been admitted and started.
  Request* waiting_ = nullptr;
  // Set once the stream drains.
  std::optional<Error> drain_cause_;
  // Of the last request that was read. The first is taken to be long.
  size_t last_bytes_ = kLongMessageBytes + 1;
  bool reading_ = false;
  bool writing_ = false;
  bool end_of_input_ = false;
  bool abandoned_ = false;
  bool finished_ = false;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_STREAM_H_
