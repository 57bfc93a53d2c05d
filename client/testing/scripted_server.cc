#include "client/testing/scripted_server.h"

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "absl/time/clock.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "grpcpp/server_context.h"
#include "grpcpp/support/sync_stream.h"
#include "proto/pairingd/v1/pairing.grpc.pb.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {

class ScriptedServer::Service final : public v1::PairingService::Service {
 public:
  Service(int refusals, std::string pushback, absl::StatusCode code)
      : refusals_(refusals),
        pushback_(std::move(pushback)),
        code_(static_cast<grpc::StatusCode>(code)) {
    server_ = grpc::ServerBuilder()
                  .AddListeningPort("127.0.0.1:0",
                                    grpc::InsecureServerCredentials(), &port_)
                  .RegisterService(this)
                  .BuildAndStart();
  }

  int port() const { return port_; }

  std::vector<Call> calls() const {
    absl::MutexLock lock(mutex_);
    return calls_;
  }

 private:
  grpc::Status Pair(grpc::ServerContext* context, const v1::PairRequest*,
                    v1::PairResponse*) override {
    return Record(*context, 1);
  }

  grpc::Status Batch(grpc::ServerContext* context,
                     const v1::BatchRequest* request,
                     v1::BatchResponse* response) override {
    for (int i = 0; i < request->operations_size(); ++i) {
      response->add_results()->mutable_pair();
    }
    return Record(*context, request->operations_size());
  }

  grpc::Status Stream(
      grpc::ServerContext* context,
      grpc::ServerReaderWriter<v1::StreamResponse, v1::StreamRequest>* stream)
      override {
    const grpc::Status status = Record(*context, 0);
    for (v1::StreamRequest request; status.ok() && stream->Read(&request);) {
      stream->Write({});
    }
    return status;
  }

  grpc::Status Record(grpc::ServerContext& context, int operations) {
    absl::MutexLock lock(mutex_);
    calls_.push_back({.arrival = absl::Now(), .operations = operations});
    for (const auto& [key, value] : context.client_metadata()) {
      if (key == "pairingd-route") {
        calls_.back().route.emplace(value.begin(), value.end());
      }
    }
    if (calls_.size() > refusals_) return grpc::Status::OK;
    if (!pushback_.empty()) {
      context.AddTrailingMetadata("grpc-retry-pushback-ms", pushback_);
    }
    return {code_, "busy"};
  }

  const int refusals_;
  const std::string pushback_;
  const grpc::StatusCode code_;
  mutable absl::Mutex mutex_;
  std::vector<Call> calls_ ABSL_GUARDED_BY(mutex_);
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

ScriptedServer::ScriptedServer(int refusals, std::string pushback,
                               absl::StatusCode code)
    : service_(std::make_unique<Service>(refusals, std::move(pushback), code)) {
}

ScriptedServer::~ScriptedServer() = default;

std::string ScriptedServer::address() const {
  return absl::StrCat("127.0.0.1:", service_->port());
}

std::vector<ScriptedServer::Call> ScriptedServer::calls() const {
  return service_->calls();
}

}  // namespace pairingd::client
