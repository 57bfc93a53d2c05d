#include "server/rpc/exchange.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "core/base/secret.h"
#include "google/protobuf/message.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/slice.h"
#include "server/engine/catalog.h"
#include "server/engine/engine.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"
#include "server/metrics/metrics.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/deadlines.h"
#include "server/rpc/admission/intake.h"
#include "server/rpc/item_count.h"
#include "server/rpc/messages.h"

namespace pairingd::server {
namespace {

// The memory that a request is taken to need besides its own bytes: for the
// call; for each item's plan, elements and result; and for each parsed field.
constexpr size_t kBytesPerRequest = 12 << 10;
constexpr size_t kBytesPerItem = 1024;
constexpr size_t kBytesPerField = 48;
// The engine opens a request's first few items however busy it is, so their
// working memory is reserved too.
constexpr size_t kOpenItems = 8;
constexpr size_t kBytesPerOpenItem = 2048;
// A public item stays in memory, and is merged, beside all the others.
constexpr size_t kBytesPerPublicItem = 2048;
// For each byte of a sum: its decoded points and their digits, and then, up to
// kMaxSharedBytes, the members that are being loaded or kept for the request.
constexpr size_t kBytesPerSumByte = 8;
constexpr size_t kSharedBytesPerSumByte = 12;
// What an answer needs besides its own bytes, until it is sent.
constexpr size_t kBytesPerAnswer = 1024;

// No item has this many fields, unless it repeats or invents some.
constexpr size_t kMaxFieldsPerItem = 32;

size_t MemoryOf(size_t request_bytes, const ItemCount& counted) {
  return kBytesPerRequest + 2 * request_bytes + kBytesPerItem * counted.items +
         (counted.any_public ? kBytesPerPublicItem * counted.items : 0) +
         kBytesPerOpenItem * std::min(counted.items, kOpenItems) +
         kBytesPerField * counted.fields +
         kBytesPerSumByte * counted.sum_bytes +
         std::min(kSharedBytesPerSumByte * counted.sum_bytes, kMaxSharedBytes);
}

// Takes over `data`, which came from new[].
grpc::Slice WipedSlice(uint8_t* data, size_t size) {
  return grpc::Slice(data, size, [](void* memory, size_t length) {
    core::Wipe(memory, length);
    delete[] static_cast<uint8_t*>(memory);
  });
}

// Returns the buffer's bytes in one piece, copied only if they are in several.
std::optional<grpc::Slice> Flatten(const grpc::ByteBuffer& buffer) {
  std::vector<grpc::Slice> pieces;
  if (!buffer.Dump(&pieces).ok()) return std::nullopt;
  if (pieces.size() == 1) return std::move(pieces.front());
  size_t size = 0;
  for (const grpc::Slice& piece : pieces) size += piece.size();
  auto* const data = new uint8_t[size];
  uint8_t* end = data;
  for (const grpc::Slice& piece : pieces) {
    end = std::copy(piece.begin(), piece.end(), end);
  }
  return WipedSlice(data, size);
}

std::string_view View(const grpc::Slice& slice) {
  return {reinterpret_cast<const char*>(slice.begin()), slice.size()};
}

}  // namespace

grpc::ByteBuffer Serialize(const google::protobuf::Message& message) {
  const size_t size = message.ByteSizeLong();
  auto* const data = new uint8_t[size];
  ABSL_CHECK(message.SerializeWithCachedSizesToArray(data) == data + size);
  const grpc::Slice slice = WipedSlice(data, size);
  return grpc::ByteBuffer(&slice, 1);
}

Exchange::Exchange(const Backend& backend, Method method, const Caller& caller,
                   std::optional<Clock::time_point> deadline)
    : backend_(backend), method_(method), caller_(caller), flow_(deadline) {}

Exchange::~Exchange() { backend_.admission.memory().Release(memory_ticket_); }

void Exchange::Receive(grpc::ByteBuffer& request) {
  request_bytes_ = request.Length();
  if (std::optional<Error> error = Measure(request)) Finish(std::move(error));
  request.Clear();
}

std::optional<Error> Exchange::Measure(const grpc::ByteBuffer& request) {
  if (auto error = CheckSize("request has", request.Length())) return error;
  std::optional<grpc::Slice> flat = Flatten(request);
  if (!flat) return MalformedMessage();
  request_ = *std::move(flat);
  const std::optional<ItemCount> counted =
      CountItems(*DescriptorOf(method_).input_type(), View(request_));
  if (!counted) return MalformedMessage();

  const size_t max_items = backend_.limits.max_items;
  if (counted->items > max_items) {
    return Error{.reason = Reason::kTooManyItems,
                 .detail = absl::StrCat(
                     "the request has ", counted->items,
                     " operations, factors, terms and exponents; the limit is ",
                     max_items)};
  }
  const size_t max_fields = kMaxFieldsPerItem * (max_items + 1);
  if (counted->fields > max_fields) {
    return Error{.reason = Reason::kTooManyItems,
                 .detail = absl::StrCat("the request has ", counted->fields,
                                        " fields; the limit is ", max_fields)};
  }
  items_ = counted->items;
  memory_ticket_ = {.amount = MemoryOf(request_.size(), *counted),
                    .from_stream = method_ == Method::kStream,
                    .connection = caller_.connection};
  return std::nullopt;
}

bool Exchange::Call(std::function<void()> done, Scheduler::Guest* guest) {
  if (error_) return false;
  if (backend_.admission.memory().TryAdmit(memory_ticket_)) {
    if (!Prepare()) return false;
    if (backend_.admission.work().TryAdmit(work_ticket_) &&
        Start(std::move(done), guest)) {
      return true;
    }
  }
  Refuse(Overloaded());
  return false;
}

bool Exchange::Prepare() {
  if (std::optional<Error> error = Plan()) {
    Finish(std::move(error));
    return false;
  }
  work_ticket_ = {.amount = backend_.admission.WorkAmount(computation_->work()),
                  .from_stream = memory_ticket_.from_stream,
                  .connection = caller_.connection};
  return true;
}

bool Exchange::Start(std::function<void()> done, Scheduler::Guest* guest) {
  Deadlines& deadlines = backend_.admission.deadlines();
  if (!deadlines.TryAdmit(flow_, computation_->estimate(), Clock::now())) {
    return false;
  }
  // The estimate leaves out the time to hash a long message.
  if (request_bytes_ > kLongMessageBytes) guest = nullptr;
  computation_->Start(
      flow_, messages_->results(),
      [this, done = std::move(done)] {
        Finish(Answer());
        done();
      },
      guest);
  return true;
}

std::optional<Error> Exchange::Plan() {
  messages_ = std::make_unique<Messages>(method_);
  if (auto error = messages_->Parse(View(request_))) return error;
  request_ = grpc::Slice();
  computation_ = std::make_unique<Computation>(backend_.engine, caller_.name,
                                               messages_->operations());
  if (!messages_->single()) {
    return CheckSize("response would have", computation_->ResultBytes());
  }
  if (const auto& error = computation_->operations().front().error) {
    return error;
  }
  return CheckSize("response would have", computation_->SingleResponseBytes());
}

std::optional<Error> Exchange::Answer() {
  if (flow_.cancelled()) return Cancelled();
  if (method_ == Method::kListSuites) {
    response_ = Serialize(backend_.suite_list);
    return std::nullopt;
  }
  for (const Computation::Operation& operation : computation_->operations()) {
    if (!operation.error) continue;
    if (messages_->single()) return operation.error;
    backend_.metrics.RecordError(operation.error->reason);
  }
  response_ = Serialize(messages_->Response());
  // An error can be longer than the result whose place it took.
  return CheckSize("response would have", response_.Length());
}

void Exchange::Finish(std::optional<Error> error) {
  error_ = std::move(error);
  if (error_) {
    backend_.metrics.RecordError(error_->reason);
    response_.Clear();
  }
  backend_.metrics.RecordRequest(method_, SuiteLabel(),
                                 Clock::now() - arrival_);
  computation_ = nullptr;
  messages_ = nullptr;
  request_ = grpc::Slice();
  backend_.admission.deadlines().Release(flow_, Clock::now());
  backend_.admission.work().Release(work_ticket_);
  Budget& memory = backend_.admission.memory();
  if (error_) return memory.Release(memory_ticket_);
  memory.KeepUnsent(memory_ticket_, kBytesPerAnswer + response_.Length());
}

std::optional<Error> Exchange::CheckSize(std::string_view what,
                                         size_t bytes) const {
  const size_t limit = backend_.limits.max_message_bytes;
  if (bytes <= limit) return std::nullopt;
  return Error{.reason = Reason::kMessageTooLarge,
               .detail = absl::StrCat("the ", what, " ", bytes,
                                      " bytes; the limit is ", limit)};
}

std::string_view Exchange::SuiteLabel() const {
  if (computation_ == nullptr) return Metrics::kNoSuite;
  const ServedSuite* suite = nullptr;
  for (const Computation::Operation& operation : computation_->operations()) {
    const ServedSuite* const named = operation.plan.suite;
    if (named == nullptr) continue;
    if (suite != nullptr && named != suite) return Metrics::kMixedSuites;
    suite = named;
  }
  return suite == nullptr ? Metrics::kNoSuite : suite->info->name;
}

}  // namespace pairingd::server
