#include "client/cli/load/stream_caller.h"

#include <deque>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::load {

// Receives the answers, in the order of their requests.
class StreamCaller::Reader {
 public:
  struct Awaited {
    std::shared_ptr<client::Stream> stream;
    client::Callback<v1::StreamResponse> done;
  };

  void Expect(Awaited awaited) {
    absl::MutexLock lock(mutex_);
    queue_.push_back(std::move(awaited));
  }

  void Close() {
    absl::MutexLock lock(mutex_);
    closed_ = true;
  }

  void ReadUntilClosed() {
    while (std::optional<Awaited> next = Next()) {
      next->done(next->stream->Receive());
    }
  }

 private:
  bool HasNews() const ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return closed_ || !queue_.empty();
  }

  std::optional<Awaited> Next() {
    absl::MutexLock lock(mutex_, absl::Condition(this, &Reader::HasNews));
    if (closed_) return std::nullopt;
    Awaited next = std::move(queue_.front());
    queue_.pop_front();
    return next;
  }

  absl::Mutex mutex_;
  std::deque<Awaited> queue_ ABSL_GUARDED_BY(mutex_);
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
};

StreamCaller::StreamCaller(client::Client client)
    : client_(std::move(client)),
      stream_(client_.OpenStream()),
      reader_(std::make_shared<Reader>()) {
  // Never joined: a stalled server would hold up the exit after Ctrl-C.
  std::thread(&Reader::ReadUntilClosed, reader_).detach();
}

StreamCaller::~StreamCaller() { reader_->Close(); }

void StreamCaller::Start(v1::StreamRequest request,
                         client::Callback<v1::StreamResponse> done) {
  if (!stream_->status().ok()) stream_ = client_.OpenStream();
  // If this fails, Receive gives the same error in its turn.
  stream_->Send(std::move(request)).IgnoreError();
  reader_->Expect({stream_, std::move(done)});
}

}  // namespace pairingd::load
