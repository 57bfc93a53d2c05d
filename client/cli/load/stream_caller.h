// Calls over a stream, with a callback for each answer.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_STREAM_CALLER_H_
#define PAIRINGD_CLIENT_CLI_LOAD_STREAM_CALLER_H_

#include <memory>

#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::load {

// When its stream ends, the unanswered requests fail and the next opens
// another.
class StreamCaller {
 public:
  explicit StreamCaller(client::Client client);
  StreamCaller(const StreamCaller&) = delete;
  StreamCaller& operator=(const StreamCaller&) = delete;
  // Does not wait for the answers that are due.
  ~StreamCaller();

  // For one thread at a time. `done` runs on another.
  void Start(v1::StreamRequest request,
             client::Callback<v1::StreamResponse> done);

 private:
  class Reader;

  const client::Client client_;
  std::shared_ptr<client::Stream> stream_;
  const std::shared_ptr<Reader> reader_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_STREAM_CALLER_H_
