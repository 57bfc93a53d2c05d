// Whole requests, from their bytes to those of their answers: limits, parsing,
// the engine and the suites. The fastest kernel with a small cache must answer
// as the portable kernel does with none, and do so again with public_operands
// reversed.

#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/functional/function_ref.h"
#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "core/suite/registry.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/slice.h"
#include "server/engine/engine.h"
#include "server/engine/error.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/admission.h"
#include "server/rpc/exchange.h"
#include "tests/fuzz/requests.h"
#include "tests/fuzz/suites.h"
#include "tests/fuzz/target.h"

namespace pairingd::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::MethodDescriptor;

// Low enough for an input to pass them, and to keep each run short.
constexpr server::Limits kLimits = {.max_message_bytes = 3000, .max_items = 12};

struct Answer {
  bool ok;
  // The response or the error.
  std::string text;
  // Whether the request was refused for its bytes, whatever they mean.
  bool unread = false;
};

// Calls `change` on each field of that name, at any depth, whether set or not.
void ForEachField(
    Message& message, std::string_view name,
    absl::FunctionRef<void(Message&, const FieldDescriptor*)> change) {
  if (const auto* field = message.GetDescriptor()->FindFieldByName(name)) {
    change(message, field);
  }
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      ForEachField(*reflection.MutableMessage(&message, field), name, change);
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      ForEachField(*reflection.MutableRepeatedMessage(&message, field, i), name,
                   change);
    }
  }
}

// The one field that a cache may change.
void ClearCacheHits(Message& response) {
  ForEachField(response, "cache_hit", [](Message& message, const auto* field) {
    message.GetReflection()->ClearField(&message, field);
  });
}

// The request with each public_operands reversed, if it has any.
std::optional<std::string> Reversed(const MethodDescriptor& method,
                                    std::string_view bytes) {
  const auto request = NewMessage(*method.input_type());
  if (!request->ParseFromString(bytes)) return std::nullopt;
  bool changed = false;
  ForEachField(*request, "public_operands",
               [&](Message& message, const auto* field) {
                 const google::protobuf::Reflection& reflection =
                     *message.GetReflection();
                 reflection.SetBool(&message, field,
                                    !reflection.GetBool(message, field));
                 changed = true;
               });
  if (!changed) return std::nullopt;
  return request->SerializeAsString();
}

std::vector<core::SuiteInfo> Infos() {
  std::vector<core::SuiteInfo> infos;
  for (const FuzzedSuite& suite : FuzzedSuites()) infos.push_back(*suite.info);
  return infos;
}

// All of a server but its sockets.
class Server {
 public:
  Server(core::Kernel kernel, size_t cache_bytes)
      : engine_({.catalog = {.suites = suites_,
                             .kernel = kernel,
                             .allow_broken_suites = true,
                             .observe = std::bind_front(
                                 &server::Metrics::AddStep, &metrics_)},
                 .cache_bytes = cache_bytes}) {}

  Answer Ask(const MethodDescriptor& method, std::string_view bytes) {
    Answer answer = Exchange(method, bytes);
    // Whatever became of the request, it gave back its share of the queue.
    ABSL_CHECK_EQ(admission_.stats().requests, 0);
    ABSL_CHECK_EQ(admission_.stats().bytes, 0);
    ABSL_CHECK_EQ(admission_.stats().unsent_bytes, 0);
    return answer;
  }

 private:
  Answer Exchange(const MethodDescriptor& method, std::string_view bytes) {
    // In two pieces, as a message that spans frames arrives.
    const size_t half = bytes.size() / 2;
    const grpc::Slice pieces[] = {{bytes.data(), half},
                                  {bytes.data() + half, bytes.size() - half}};
    grpc::ByteBuffer request(pieces, 2);
    const server::Caller caller = {.name = "someone"};
    server::Exchange exchange(
        backend_, static_cast<server::Method>(method.index()), caller);
    exchange.Receive(request);
    const auto done = std::make_shared<std::promise<void>>();
    const std::future<void> finished = done->get_future();
    if (exchange.Call([done] { done->set_value(); })) finished.wait();

    if (const auto& error = exchange.error()) {
      ABSL_CHECK(ReasonCode(error->reason) ==
                 absl::StatusCode::kInvalidArgument)
          << error->Message();
      using enum server::Reason;
      return {false, absl::StrCat(ReasonName(error->reason), error->Message()),
              error->reason == kMalformedMessage ||
                  error->reason == kMessageTooLarge ||
                  error->reason == kTooManyItems};
    }
    grpc::Slice flat;
    ABSL_CHECK(exchange.response().DumpToSingleSlice(&flat).ok());
    ABSL_CHECK_LE(flat.size(), kLimits.max_message_bytes);
    const auto response = NewMessage(*method.output_type());
    ABSL_CHECK(response->ParseFromArray(flat.begin(), flat.size()));
    ClearCacheHits(*response);
    return {true, response->ShortDebugString()};
  }

  const std::vector<core::SuiteInfo> suites_ = Infos();
  server::Admission admission_{server::Admission::Options()};
  server::Metrics metrics_{server::Metrics::Options()};
  server::Engine engine_;
  server::Backend backend_{.limits = kLimits,
                           .engine = engine_,
                           .admission = admission_,
                           .metrics = metrics_};
};

}  // namespace

std::vector<std::string> Seeds() {
  std::vector<std::string> seeds;
  for (const FuzzedSuite& suite : FuzzedSuites()) {
    const std::vector<std::string> more = RequestSeeds(suite.vectors);
    seeds.insert(seeds.end(), more.begin(), more.end());
  }
  return seeds;
}

bool Run(std::string_view input) {
  static absl::NoDestructor<Server> plain(core::Kernel::kPortable, 0);
  static absl::NoDestructor<Server> fast(core::SupportedKernels().back(),
                                         1 << 20);
  if (input.empty()) return false;
  const MethodDescriptor& method = MethodOf(input[0]);
  const Answer expected = plain->Ask(method, input.substr(1));
  // The second time, the cache holds what the first put there.
  for (int i = 0; i < 2; ++i) {
    ABSL_CHECK_EQ(fast->Ask(method, input.substr(1)).text, expected.text);
  }
  if (const auto reversed = Reversed(method, input.substr(1))) {
    // Writing a request anew may take it across a limit.
    const Answer answer = fast->Ask(method, *reversed);
    if (!answer.unread && !expected.unread) {
      ABSL_CHECK_EQ(answer.text, expected.text);
    }
  }
  return expected.ok;
}

}  // namespace pairingd::fuzz
