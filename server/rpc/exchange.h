// One request, from its bytes to the bytes of its answer.
//
//   Exchange exchange(backend, method, caller, deadline);
//   exchange.Receive(request);
//   if (exchange.Call(done)) ...wait for `done`...
//   ...exchange.error(), or else exchange.response()...

#ifndef PAIRINGD_SERVER_RPC_EXCHANGE_H_
#define PAIRINGD_SERVER_RPC_EXCHANGE_H_

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "google/protobuf/message.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/slice.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/admission.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/messages.h"

namespace pairingd::server {

struct Caller {
  // Callers of one name share their cache entries. It is a digest of the
  // client's whole certificate, since two may share a subject. Without one, it
  // is the same for all who use the Unix socket, and empty for anonymous
  // callers.
  std::string name;
  ConnectionId connection = nullptr;
};

struct Limits {
  // For a request, and for its response.
  size_t max_message_bytes = 4 << 20;
  size_t max_items = 8192;
  // A stream this old answers what it has read, and ends with UNAVAILABLE. Zero
  // means never. A stream may open just before its connection ages out, so the
  // connection's grace must be this long, plus the time to answer.
  Duration max_stream_age{};
};

// What all calls share.
struct Backend {
  Limits limits;
  Engine& engine;
  Admission& admission;
  Metrics& metrics;
  // The answer to ListSuites, which never changes.
  v1::ListSuitesResponse suite_list;
};

// Returns a buffer that is wiped once gRPC has sent it.
grpc::ByteBuffer Serialize(const google::protobuf::Message& message);

class Exchange {
 public:
  // `caller` must outlive the exchange.
  Exchange(const Backend& backend, Method method, const Caller& caller,
           std::optional<Clock::time_point> deadline = std::nullopt);

  // Releases the queue's memory that the response has held.
  ~Exchange();

  // Takes the raw request out of `request`, and sets error() if it breaks the
  // limits.
  void Receive(grpc::ByteBuffer& request);
  size_t request_bytes() const { return request_bytes_; }
  size_t items() const { return items_; }

  // Runs the request, or refuses it if the queue is full or it would be late.
  // Returns false if it ended at once, and otherwise calls `done` when it
  // ends, on a worker or on `guest`.
  bool Call(std::function<void()> done, Scheduler::Guest* guest = nullptr);

  // A stream's request waits for room instead of being refused, so it takes the
  // stages of Call one by one: admit the memory ticket, Prepare, admit the work
  // ticket, and Start. No stage may follow an error.
  Budget::Ticket& memory_ticket() { return memory_ticket_; }
  // Parses and plans the request. Returns false if that ends it.
  bool Prepare();
  Budget::Ticket& work_ticket() { return work_ticket_; }
  // Returns false, and does nothing, if the request would miss its deadline.
  bool Start(std::function<void()> done, Scheduler::Guest* guest);
  // Ends a request that will not start.
  void Refuse(Error error) { Finish(std::move(error)); }

  // Drops the work that is left. Any thread may call this, at any time.
  void Cancel() { flow_.Cancel(); }

  // Why the request as a whole failed.
  const std::optional<Error>& error() const { return error_; }
  grpc::ByteBuffer& response() { return response_; }

 private:
  std::optional<Error> Measure(const grpc::ByteBuffer& request);
  std::optional<Error> Plan();
  std::optional<Error> Answer();
  void Finish(std::optional<Error> error);
  std::optional<Error> CheckSize(std::string_view what, size_t bytes) const;
  std::string_view SuiteLabel() const;

  const Backend& backend_;
  const Method method_;
  const Caller& caller_;
  const Clock::time_point arrival_ = Clock::now();

  grpc::Slice request_;
  size_t request_bytes_ = 0;
  size_t items_ = 0;
  Budget::Ticket memory_ticket_;
  Budget::Ticket work_ticket_;
  Flow flow_;
  std::unique_ptr<Messages> messages_;
  std::unique_ptr<Computation> computation_;

  std::optional<Error> error_;
  grpc::ByteBuffer response_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_EXCHANGE_H_
