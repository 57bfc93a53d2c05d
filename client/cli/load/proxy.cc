#include "client/cli/load/proxy.h"

#include <memory>
#include <set>
#include <string>
#include <utility>

#include "absl/base/thread_annotations.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "client/client.h"
#include "client/route.h"
#include "grpcpp/security/server_credentials.h"
#include "grpcpp/server.h"
#include "grpcpp/server_builder.h"
#include "grpcpp/server_context.h"
#include "proto/pairingd/v1/pairing.grpc.pb.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::load {
namespace {

using ::grpc::ServerContext;
using ::grpc::Status;

void Spoil(v1::ListSuitesResponse&) {}
void Spoil(v1::PairResponse& pair) { pair.mutable_value()->back() ^= 1; }
void Spoil(v1::CheckResponse& check) { check.set_equal(!check.equal()); }
void Spoil(v1::MultiplyResponse& sum) { sum.mutable_point()->back() ^= 1; }

void Spoil(v1::BlindResponse& blind) {
  for (std::string& value : *blind.mutable_values()) value.back() ^= 1;
}

// Its points stay right, since the tool makes its operands from them.
void Spoil(v1::BatchResponse& batch) {
  for (v1::Result& result : *batch.mutable_results()) {
    if (result.has_pair()) Spoil(*result.mutable_pair());
    if (result.has_blind()) Spoil(*result.mutable_blind());
    if (result.has_check()) Spoil(*result.mutable_check());
  }
}

}  // namespace

class Proxy::Service final : public v1::PairingService::Service {
 public:
  Service(const std::string& server, Fault fault)
      : client_(client::Client::Create(server).value()), fault_(fault) {
    server_ = grpc::ServerBuilder()
                  .AddListeningPort("127.0.0.1:0",
                                    grpc::InsecureServerCredentials(), &port_)
                  .RegisterService(this)
                  .BuildAndStart();
  }

 private:
  friend class Proxy;

  template <typename Response>
  Status Pass(absl::StatusOr<Response> answer, Response& response) const {
    if (!answer.ok()) {
      return {grpc::StatusCode::INTERNAL, answer.status().ToString()};
    }
    response = *std::move(answer);
    if (fault_ == Fault::kLies) Spoil(response);
    return Status::OK;
  }

  Status ListSuites(ServerContext*, const v1::ListSuitesRequest*,
                    v1::ListSuitesResponse* response) override {
    return Pass(client_.ListSuites(), *response);
  }

  Status Pair(ServerContext*, const v1::PairRequest* request,
              v1::PairResponse* response) override {
    return Pass(client_.Pair(*request), *response);
  }

  Status Check(ServerContext*, const v1::CheckRequest* request,
               v1::CheckResponse* response) override {
    return Pass(client_.Check(*request), *response);
  }

  Status Multiply(ServerContext*, const v1::MultiplyRequest* request,
                  v1::MultiplyResponse* response) override {
    return Pass(client_.Multiply(*request), *response);
  }

  Status Batch(ServerContext*, const v1::BatchRequest* request,
               v1::BatchResponse* response) override {
    return Pass(client_.Batch(*request), *response);
  }

  Status Blind(ServerContext* context, const v1::BlindRequest* request,
               v1::BlindResponse* response) override {
    if (Remember(*context, *request) && fault_ == Fault::kRefusesOnce) {
      return {grpc::StatusCode::UNAVAILABLE, "<b>busy"};
    }
    return Pass(client_.Blind(*request), *response);
  }

  // Returns whether the request is new.
  bool Remember(const ServerContext& context, const v1::BlindRequest& request) {
    absl::MutexLock lock(mutex_);
    for (const auto& [key, value] : context.client_metadata()) {
      if (key == client::kRouteHeader) {
        routes_.emplace(value.begin(), value.end());
      }
    }
    return blinds_.insert(request.SerializeAsString()).second;
  }

  const client::Client client_;
  const Fault fault_;
  absl::Mutex mutex_;
  std::set<std::string> blinds_ ABSL_GUARDED_BY(mutex_);
  std::set<std::string> routes_ ABSL_GUARDED_BY(mutex_);
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

Proxy::Proxy(const std::string& server, Fault fault)
    : service_(std::make_unique<Service>(server, fault)) {}

Proxy::~Proxy() = default;

std::string Proxy::address() const {
  return absl::StrCat("127.0.0.1:", service_->port_);
}

std::set<std::string> Proxy::blinds() const {
  absl::MutexLock lock(service_->mutex_);
  return service_->blinds_;
}

std::set<std::string> Proxy::routes() const {
  absl::MutexLock lock(service_->mutex_);
  return service_->routes_;
}

}  // namespace pairingd::load
