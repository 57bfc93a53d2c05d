// Decides when a request may be read.
//
// Until a read starts, flow control holds the sender to a small window. Once it
// has started, gRPC takes in the whole message, and tells its length only at
// the end. So a read needs a place, which is room for the longest request, and
// connections take turns at the places.
//
// A read cannot be taken back, and its message may never come. So a place
// lapses after a while, and the read goes on without one. What such reads can
// take is bounded only by the last resorts of server/net/ingress.h.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_INTAKE_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_INTAKE_H_

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "server/engine/scheduler/queue.h"
#include "server/rpc/admission/budget.h"

namespace pairingd::server {

// A message longer than this shows that its sender has much to send.
inline constexpr size_t kLongMessageBytes = 64 << 10;

// Thread-safe.
class Intake {
 public:
  struct Options {
    size_t place_bytes;
    // At least 4. A connection may hold a quarter of them.
    size_t places;
    // Whether senders may rightly be silent, as on a stream. Otherwise one that
    // is slow gets no further read until its message has come, or sixteen times
    // `patience` has passed.
    bool may_idle = false;
    // While others wait, a read keeps its place until all has been quiet for
    // this long, and for at most eight times as long.
    Duration patience = std::chrono::milliseconds(250);
    // Optional. When part of a long message last came on any connection.
    std::function<Clock::time_point()> last_bulk;
  };

  // One read, and then its message. It must not end until it is released.
  class Ticket {
   public:
    explicit Ticket(ConnectionId connection) : connection_(connection) {}

   private:
    friend class Intake;

    const ConnectionId connection_;
    enum class State { kFree, kWaiting, kReading, kLapsed, kHeld };
    State state_ = State::kFree;
    // What it counts against its connection.
    size_t bytes_ = 0;
    std::function<void()> start_;
    Clock::time_point started_;
    // In the list of those in its state.
    std::list<Ticket*>::iterator position_;
  };

  struct Usage {
    size_t bytes = 0;
    size_t waiting = 0;
  };

  explicit Intake(const Options& options);

  // Returns true if the read may start at once. Otherwise `start` is called in
  // its turn, by any call of this object or by its own thread.
  bool ReadOrWait(Ticket& ticket, std::function<void()> start);

  // Ends a wait. Returns false if the ticket is not waiting.
  bool Withdraw(Ticket& ticket);

  // Counts a message that has come, and must wait for room in the queue.
  // Returns false if it was read without a place, and too much is held already:
  // half as much again as all the places, or twice as much if its connection
  // holds nothing.
  bool Hold(Ticket& ticket, size_t bytes);

  // Frees whatever the ticket has, and ends any wait.
  void Release(Ticket& ticket);

  Usage usage() const;

 private:
  struct Sender {
    size_t bytes = 0;
    std::list<Ticket*> waiting;
    // Its place in `turns_`, while it has reads that wait.
    std::list<Sender*>::iterator turn;
    // Its reads that have lapsed since its last long message.
    size_t lapses = 0;
    // When a read of its last began to wait.
    Clock::time_point last_joined;
  };
  using Starts = std::vector<std::function<void()>>;

  void LapseOldReads(const std::stop_token& stop);

  // These need `mutex_`, and the last one unlocks it.
  size_t Capacity() const { return options_.places * options_.place_bytes; }
  bool HasPlace(const Sender& sender) const;
  void Take(Ticket& ticket, Ticket::State state, size_t bytes);
  void GiveBack(Ticket& ticket);
  Clock::time_point LapseTime(const Ticket& ticket) const;
  void StartUnplaced(Sender& sender, Starts& starts);
  void Lapse(Ticket& ticket, Starts& starts);
  void StartWaiters(std::unique_lock<std::mutex> lock, Starts starts = {});

  const Options options_;
  mutable std::mutex mutex_;
  std::condition_variable_any crowded_;
  Usage usage_;
  // Those that hold something, or wait.
  absl::node_hash_map<ConnectionId, Sender> senders_;
  std::list<Sender*> turns_;
  // The reads that have a place, oldest first.
  std::list<Ticket*> reading_;
  // Those that have lapsed and still count against their connection.
  std::list<Ticket*> lapsed_;
  // Of all connections, since reads began to wait or a guess proved wrong.
  size_t lapses_ = 0;

  std::jthread timer_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_INTAKE_H_
