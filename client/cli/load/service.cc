#include "client/cli/load/service.h"

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "absl/synchronization/mutex.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/questions.h"
#include "client/cli/load/measure/run.h"
#include "client/cli/load/measure/verifier.h"
#include "client/cli/load/operands.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/client.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::load {
namespace {

using ::pairingd::client::Client;

// Receives a stream's answers, in the order of their requests.
class StreamReader {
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
    absl::MutexLock lock(mutex_, absl::Condition(this, &StreamReader::HasNews));
    if (closed_) return std::nullopt;
    Awaited next = std::move(queue_.front());
    queue_.pop_front();
    return next;
  }

  absl::Mutex mutex_;
  std::deque<Awaited> queue_ ABSL_GUARDED_BY(mutex_);
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
};

// Makes calls over a stream, with a callback for each answer. When the stream
// ends, its unanswered requests fail, and the next call opens another.
class StreamCaller {
 public:
  explicit StreamCaller(Client client) : client_(std::move(client)) {
    // Never joined: a stalled server would hold up the exit after Ctrl-C.
    std::thread(&StreamReader::ReadUntilClosed, reader_).detach();
  }
  StreamCaller(const StreamCaller&) = delete;
  StreamCaller& operator=(const StreamCaller&) = delete;
  ~StreamCaller() { reader_->Close(); }

  // For one thread at a time. `done` runs on another.
  void Start(v1::StreamRequest request,
             client::Callback<v1::StreamResponse> done) {
    if (!stream_->status().ok()) stream_ = client_.OpenStream();
    // If this fails, Receive gives the same error in its turn.
    stream_->Send(std::move(request)).IgnoreError();
    reader_->Expect({stream_, std::move(done)});
  }

 private:
  const Client client_;
  std::shared_ptr<client::Stream> stream_ = client_.OpenStream();
  const std::shared_ptr<StreamReader> reader_ =
      std::make_shared<StreamReader>();
};

// Counts the results of one call, and shows them to the verifier.
class Inspection {
 public:
  Inspection(std::shared_ptr<Verifier> verifier,
             std::vector<Question> questions, int exponents)
      : verifier_(std::move(verifier)),
        questions_(std::move(questions)),
        exponents_(exponents) {}

  template <typename Response>
  Outcome Of(const absl::StatusOr<Response>& response, int64_t request_bytes) {
    if (!response.ok()) return {response.status()};
    outcome_.totals.request_bytes = request_bytes;
    outcome_.totals.response_bytes = response->ByteSizeLong();
    if constexpr (requires { response->results(); }) {
      if (response->results_size() != questions_.size()) {
        return {
            absl::InternalError("the server gave a wrong number of results")};
      }
      for (int i = 0; i < response->results_size(); ++i) {
        Inspect(questions_[i], response->results(i));
      }
    } else {
      Inspect(questions_.front(), *response);
    }
    return outcome_;
  }

 private:
  void Count(int results, bool cache_hit) {
    outcome_.totals.results += results;
    ++outcome_.totals.cache_lookups;
    outcome_.totals.cache_hits += cache_hit;
  }

  void Inspect(const Question& question, const v1::PairResponse& response) {
    Count(1, response.cache_hit());
    verifier_->OnValue(question, 0, response.value());
  }

  void Inspect(const Question& question, const v1::BlindResponse& response) {
    Count(response.values_size(), response.cache_hit());
    if (response.values_size() != exponents_) {
      return verifier_->OnWrong(question, "has the wrong number of values");
    }
    for (int i = 0; i < exponents_; ++i) {
      verifier_->OnValue(question, i, response.values(i));
    }
  }

  void Inspect(const Question& question, const v1::CheckResponse& response) {
    ++outcome_.totals.results;
    if (!response.has_equal()) {
      return verifier_->OnWrong(question, "has no verdict");
    }
    verifier_->OnVerdict(question, response.equal());
  }

  void Inspect(const Question& question, const v1::MultiplyResponse& response) {
    ++outcome_.totals.results;
    verifier_->OnValue(question, 0, response.point());
  }

  // A result of another kind reads as an empty one, which is wrong.
  void Inspect(const Question& question, const v1::Result& result) {
    if (result.has_error()) {
      return outcome_.status.Update(client::ResultStatus(result));
    }
    if (question.kind == Workload::kPair) {
      return Inspect(question, result.pair());
    }
    if (question.kind == Workload::kBlind) {
      return Inspect(question, result.blind());
    }
    if (question.kind == Workload::kMultiply) {
      return Inspect(question, result.multiply());
    }
    Inspect(question, result.check());
  }

  std::shared_ptr<Verifier> verifier_;
  std::vector<Question> questions_;
  int exponents_;
  Outcome outcome_;
};

// `caller` is a Client or a StreamCaller.
template <typename Caller, typename Request>
Call MakeCall(Caller& caller, Request request, Inspection inspection) {
  const int64_t bytes = request.ByteSizeLong();
  return [&caller, bytes, request = std::move(request),
          inspection = std::move(inspection)](Done done) mutable {
    caller.Start(std::move(request),
                 [bytes, inspection = std::move(inspection),
                  done = std::move(done)](const auto& response) mutable {
                   done(inspection.Of(response, bytes));
                 });
  };
}

class GrpcService final : public Service {
 public:
  GrpcService(const Plan& plan, std::vector<Client> clients, Client oracle,
              Operands operands)
      : plan_(plan),
        questions_(plan),
        operands_(std::move(operands)),
        clients_(std::move(clients)),
        oracle_(std::move(oracle)),
        verifier_(std::make_shared<Verifier>(
            plan.verify, operands_.facts().value_bytes, plan.seed)) {
    if (plan.mode != Mode::kStream) return;
    for (const Client& client : clients_) streams_.emplace_back(client);
  }

  const SuiteFacts& facts() const override { return operands_.facts(); }

  Call Prepare(uint64_t number) override {
    const std::vector<Question> questions = questions_.Of(number);
    Inspection inspection(verifier_, questions, plan_.exponents);
    // Calls take the connections in turn, starting one further on in each
    // round. Otherwise, in a mixed load, each kind of call could always get the
    // same connection.
    const int connection =
        (number + number / clients_.size()) % clients_.size();
    const Client& client = clients_[connection];
    if (plan_.mode == Mode::kStream) {
      return MakeCall(streams_[connection],
                      ListOf<v1::StreamRequest>(questions),
                      std::move(inspection));
    }
    if (plan_.mode == Mode::kBatch) {
      return MakeCall(client, ListOf<v1::BatchRequest>(questions),
                      std::move(inspection));
    }
    v1::Operation only = operands_.OperationFor(questions.front());
    if (only.has_pair()) {
      return MakeCall(client, std::move(*only.mutable_pair()),
                      std::move(inspection));
    }
    if (only.has_blind()) {
      return MakeCall(client, std::move(*only.mutable_blind()),
                      std::move(inspection));
    }
    if (only.has_multiply()) {
      return MakeCall(client, std::move(*only.mutable_multiply()),
                      std::move(inspection));
    }
    return MakeCall(client, std::move(*only.mutable_check()),
                    std::move(inspection));
  }

  Verification Verify() override {
    return verifier_->Verify([this](const std::vector<Sample>& samples) {
      return operands_.Recompute(oracle_, samples);
    });
  }

 private:
  template <typename Request>
  Request ListOf(const std::vector<Question>& questions) const {
    Request request;
    for (const Question& question : questions) {
      *request.add_operations() = operands_.OperationFor(question);
    }
    return request;
  }

  const Plan plan_;
  const Questions questions_;
  const Operands operands_;
  const std::vector<Client> clients_;
  std::deque<StreamCaller> streams_;
  const Client oracle_;
  const std::shared_ptr<Verifier> verifier_;
};

// Connects and makes one call, so that no measured call waits for a handshake.
absl::StatusOr<Client> Reach(const cli::GeneralOptions& general,
                             const client::ClientOptions& options = {}) {
  ASSIGN_OR_RETURN(Client client, cli::Connect(general, options));
  RETURN_IF_ERROR(Await(client.Async(v1::ListSuitesRequest())).status());
  return client;
}

absl::StatusOr<Client> ReachOracle(cli::GeneralOptions general,
                                   const std::string& address) {
  general.server = address;
  absl::StatusOr<Client> oracle = Reach(general);
  if (oracle.ok()) return oracle;
  return absl::InvalidArgumentError(
      "--verify_server: " +
      absl::StrReplaceAll(oracle.status().message(), {{"--server: ", ""}}));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Service>> Service::Connect(
    const cli::GeneralOptions& general, const Plan& plan) {
  // Unlike those that carry the load, this client retries and splits.
  ASSIGN_OR_RETURN(Client patient, cli::Connect(general));
  ASSIGN_OR_RETURN(Operands operands,
                   Operands::Fetch(patient, general.suite, plan));
  if (plan.verify_server) {
    ASSIGN_OR_RETURN(patient, ReachOracle(general, *plan.verify_server));
  }
  std::vector<Client> clients;
  for (int i = 0; i < plan.connections; ++i) {
    ASSIGN_OR_RETURN(
        Client client,
        Reach(general, {.retry = {.max_attempts = 1 + plan.retries},
                        .split = false,
                        .route = plan.route}));
    clients.push_back(std::move(client));
  }
  return std::make_unique<GrpcService>(plan, std::move(clients),
                                       std::move(patient), std::move(operands));
}

}  // namespace pairingd::load
