#include "server/testing/flood.h"

#include <memory>
#include <string>
#include <vector>

#include "absl/synchronization/notification.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "grpcpp/client_context.h"
#include "grpcpp/generic/generic_stub.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/client_callback.h"
#include "grpcpp/support/slice.h"
#include "grpcpp/support/status.h"

namespace pairingd::server {

class Flood::Call
    : public grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  Call(const std::shared_ptr<grpc::Channel>& channel, const std::string& method,
       absl::Duration timeout)
      : method_(method) {
    context_.set_deadline(absl::ToChronoTime(absl::Now() + timeout));
    grpc::GenericStub(channel).PrepareBidiStreamingCall(&context_, method_, {},
                                                        this);
    AddHold();
    StartRead(&response_);
    StartCall();
  }

  ~Call() override {
    context_.TryCancel();
    if (!request_.Valid()) RemoveHold();
    done_.WaitForNotification();
  }

  void Send(const grpc::ByteBuffer& request) {
    request_ = request;
    StartWriteLast(&request_, {});
    RemoveHold();
  }

  grpc::Status Finish() {
    done_.WaitForNotification();
    if (!status_.ok() || response_.Valid()) return status_;
    return {grpc::StatusCode::DATA_LOSS, "no answer"};
  }

 private:
  void OnDone(const grpc::Status& status) override {
    status_ = status;
    done_.Notify();
  }

  const std::string method_;
  grpc::ClientContext context_;
  grpc::ByteBuffer request_;
  grpc::ByteBuffer response_;
  grpc::Status status_;
  absl::Notification done_;
};

Flood::Flood(const std::vector<std::shared_ptr<grpc::Channel>>& channels,
             const std::string& method, int count, absl::Duration timeout) {
  for (int i = 0; i < count; ++i) {
    calls_.push_back(
        std::make_unique<Call>(channels[i % channels.size()], method, timeout));
  }
}

Flood::~Flood() = default;

void Flood::Send(const std::string& request) {
  const grpc::Slice slice(request);
  const grpc::ByteBuffer buffer(&slice, 1);
  for (const auto& call : calls_) call->Send(buffer);
}

std::vector<grpc::Status> Flood::Finish() {
  std::vector<grpc::Status> statuses;
  statuses.reserve(calls_.size());
  for (const auto& call : calls_) statuses.push_back(call->Finish());
  return statuses;
}

}  // namespace pairingd::server
