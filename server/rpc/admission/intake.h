// Decides when a request may be read.
//
// Until a read starts, flow control holds the sender to a small window. Once it
// has started, gRPC takes in the whole message, and tells its length only at
// the end. So each read first reserves a *place*, which is room for the longest
// request. Connections take turns at the free places.
//
// A read cannot be cancelled, and its message may never come. So when others
// are waiting, a silent read *lapses*: it gives up its place, and continues
// without one. Only server/net/ingress.h bounds the memory of reads that have
// no place.

#ifndef PAIRINGD_SERVER_RPC_ADMISSION_INTAKE_H_
#define PAIRINGD_SERVER_RPC_ADMISSION_INTAKE_H_

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <stop_token>
#include <thread>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/container/node_hash_map.h"
#include "server/base/clock.h"
#include "server/base/mutex.h"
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
    // Whether silence is normal, as it is on a stream. If not, a lapsed read
    // still counts against its connection's quarter until its message comes.
    // While others wait, that lasts at most sixteen times `patience` from the
    // read's start.
    bool may_idle = false;
    // While others wait, a read lapses once this long has passed with no long
    // message arriving anywhere, and no new read waiting on its connection. It
    // lapses after eight times as long in any case.
    Duration patience = std::chrono::milliseconds(250);
    // Optional. Returns when part of a long message last came on any
    // connection.
    std::function<Clock::time_point()> last_long_message;
  };

  // Stands for one read, and then for its message. It must be released before
  // it is destroyed.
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
    // Its position in the list of the tickets that are in its state.
    std::list<Ticket*>::iterator position_;
  };

  struct Usage {
    size_t bytes = 0;
    size_t waiting = 0;
  };

  explicit Intake(const Options& options);

  // Returns true if the read may start at once. Otherwise `start` is called
  // when it may, either within a later call of this object or on its timer
  // thread.
  bool ReadOrWait(Ticket& ticket, std::function<void()> start);

  // Ends a wait. Returns false if the ticket is not waiting.
  bool Withdraw(Ticket& ticket);

  // Call this when the message has come. The ticket then counts its real
  // length, instead of a place, while the message waits for room in the queue.
  // Returns false if the read had no place, and the total would exceed 1.5
  // times the size of all places, or twice that size for a connection that
  // holds nothing.
  bool Hold(Ticket& ticket, size_t bytes);

  // Frees whatever the ticket has, and ends any wait.
  void Release(Ticket& ticket);

  Usage usage() const;

 private:
  // The state of one connection.
  struct Sender {
    size_t bytes = 0;
    std::list<Ticket*> waiting;
    // Its position in `turns_`, while it has reads that wait.
    std::list<Sender*>::iterator turn;
    // How many of its reads have lapsed since its last long message.
    size_t lapses = 0;
    // The last time that one of its reads began to wait.
    Clock::time_point last_joined;
  };
  using Starts = std::vector<std::function<void()>>;

  // The body of the timer thread.
  void LapseOldReads(const std::stop_token& stop);

  size_t Capacity() const { return options_.places * options_.place_bytes; }
  bool HasPlace(const Sender& sender) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Puts a free ticket in `state`, and charges `bytes` to its connection.
  void Take(Ticket& ticket, Ticket::State state, size_t bytes)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Undoes Take. It may erase the connection's entry.
  void GiveBack(Ticket& ticket) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  Clock::time_point LapseTime(const Ticket& ticket) const
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void StartUnplaced(Sender& sender, Starts& starts)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Lapse(Ticket& ticket, Starts& starts)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  // Gives free places to waiting reads, unlocks, and then starts those reads
  // and the ones in `starts`.
  void StartWaitersAndUnlock(Starts starts = {}) ABSL_UNLOCK_FUNCTION(mutex_);

  const Options options_;
  mutable Mutex mutex_;
  // Wakes the timer thread when a read waits.
  std::condition_variable_any crowded_;
  Usage usage_ ABSL_GUARDED_BY(mutex_);
  // The connections that hold something or wait.
  absl::node_hash_map<ConnectionId, Sender> senders_ ABSL_GUARDED_BY(mutex_);
  // The connections that wait, in the order of their turns.
  std::list<Sender*> turns_ ABSL_GUARDED_BY(mutex_);
  // The reads that have a place, oldest first.
  std::list<Ticket*> reading_ ABSL_GUARDED_BY(mutex_);
  // The reads that have lapsed and still count against their connection.
  std::list<Ticket*> lapsed_ ABSL_GUARDED_BY(mutex_);
  // How many reads have lapsed on all connections. It is reset when nobody
  // waits, and when a read that has no place gets a long message.
  size_t lapses_ ABSL_GUARDED_BY(mutex_) = 0;

  std::jthread timer_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_RPC_ADMISSION_INTAKE_H_
