// The Stream call: requests run side by side, and are answered in order.

#ifndef PAIRINGD_SERVER_RPC_STREAM_H_
#define PAIRINGD_SERVER_RPC_STREAM_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "absl/base/thread_annotations.h"
#include "grpcpp/alarm.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "server/base/mutex.h"
#include "server/engine/error.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/intake.h"
#include "server/rpc/exchange.h"

namespace pairingd::server {

// A request is read, waits for memory, is parsed, waits for the workers' time,
// runs, and is written. At most one request waits at a time, and nothing is
// read meanwhile. Nor does the stream read far ahead of the answers that its
// client has taken. In both cases, gRPC's flow control then slows the client.
class Stream
    : public grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>,
      public std::enable_shared_from_this<Stream> {
 public:
  Stream(const Backend& backend, grpc::CallbackServerContext& context);

  // Starts reading. The owner must keep the stream until it calls `closed`.
  void Open(std::function<void()> closed);

  // Stops reading, answers what it has read, and ends with `cause`.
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

  // A request's stages. They run without the mutex, so that parsing a long
  // request does not block a worker that has another one to mark as answered.
  void Prepare(Request& request) ABSL_LOCKS_EXCLUDED(mutex_);
  void Run(Request& request) ABSL_LOCKS_EXCLUDED(mutex_);
  // Wraps `function` so that the scheduler runs it. A budget calls back on the
  // thread that made room, which has work of its own, and may even hold this
  // mutex.
  std::function<void()> Posted(std::function<void()> function) const;

  // Returns true if `budget` admits `ticket` at once. Otherwise the scheduler
  // will call `stage` for the waiting request, once it is admitted.
  bool AdmitOrWait(Budget& budget, Budget::Ticket& ticket,
                   void (Stream::*stage)(Request&))
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Drops all work, since the client has gone.
  void Abandon() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void PopRequest() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  bool FrontIsAnswered() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Starts whichever of a write, a read and the finish is due.
  void Advance() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Read() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void End() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const Backend& backend_;
  grpc::CallbackServerContext& context_;
  const Caller caller_;
  Budget::Ticket open_ticket_;
  Intake::Ticket read_ticket_;
  std::function<void()> closed_;
  grpc::ByteBuffer incoming_;
  grpc::Alarm expiry_;

  Mutex mutex_;
  // The requests that have been read and whose answers are not yet written.
  std::deque<std::unique_ptr<Request>> requests_ ABSL_GUARDED_BY(mutex_);
  size_t items_ ABSL_GUARDED_BY(mutex_) = 0;
  // The last request, until it has been admitted and started.
  Request* waiting_ ABSL_GUARDED_BY(mutex_) = nullptr;
  // Set once the stream drains.
  std::optional<Error> drain_cause_ ABSL_GUARDED_BY(mutex_);
  // The length of the last request. It starts out long, so that the first read
  // reserves a place.
  size_t last_bytes_ ABSL_GUARDED_BY(mutex_) = kLongMessageBytes + 1;
  bool reading_ ABSL_GUARDED_BY(mutex_) = false;
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool end_of_input_ ABSL_GUARDED_BY(mutex_) = false;
  bool abandoned_ ABSL_GUARDED_BY(mutex_) = false;
  bool finished_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_STREAM_H_
