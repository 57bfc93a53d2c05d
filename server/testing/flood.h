// Many calls of one request at once, which share its bytes.

#ifndef PAIRINGD_SERVER_TESTING_FLOOD_H_
#define PAIRINGD_SERVER_TESTING_FLOOD_H_

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "grpcpp/channel.h"
#include "grpcpp/support/status.h"

namespace pairingd::server {

class Flood {
 public:
  // Opens `count` calls, on each of `channels` in turn, and sends nothing yet.
  Flood(const std::vector<std::shared_ptr<grpc::Channel>>& channels,
        const std::string& method, int count, absl::Duration timeout);
  // Cancels the calls that are still open.
  ~Flood();

  // Makes `request` the one message of each call, without waiting.
  void Send(const std::string& request);

  // Waits for each call's end. A call that ends OK with no answer is DATA_LOSS.
  std::vector<grpc::Status> Finish();

 private:
  class Call;

  std::deque<std::unique_ptr<Call>> calls_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_TESTING_FLOOD_H_
