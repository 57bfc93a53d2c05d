#include "client/cli/batch/pacer.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/errors.h"
#include "client/internal/sums.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

constexpr double kMaxWindow = 1024;
// A window grows by at most this factor in one round trip, so that a few quick
// answers cannot lead to overload.
constexpr double kMaxGrowth = 4;
// Kinds are forgotten beyond this number, since input can make any number of
// them, as by naming suites that do not exist.
constexpr size_t kMaxKinds = 4096;

// What the cost of an operation depends on.
struct Shape {
  std::string_view suite;
  int items = 1;
  // Its cache policy or its group.
  int variant = 0;
  // What the server may have cached.
  std::string base = {};
  bool public_operands = false;
};

Shape ShapeOf(const v1::Operation& operation) {
  if (operation.has_pair()) {
    const v1::PairRequest& pair = operation.pair();
    return {pair.suite(), 1, pair.cache(), pair.SerializeAsString()};
  }
  if (operation.has_blind()) {
    const v1::BlindRequest& blind = operation.blind();
    return {blind.suite(), blind.exponents_size(), blind.base().cache(),
            blind.base().SerializeAsString()};
  }
  if (operation.has_check()) {
    const v1::CheckRequest& check = operation.check();
    return {.suite = check.suite(),
            .items = check.left_size() + check.right_size(),
            .public_operands = check.public_operands()};
  }
  if (operation.has_multiply()) {
    const v1::MultiplyRequest& multiply = operation.multiply();
    const bool only_adds = std::ranges::all_of(
        multiply.terms(),
        [](const v1::Term& term) { return term.scalar().empty(); });
    return {.suite = multiply.suite(),
            .items = multiply.terms_size(),
            .variant = only_adds ? -multiply.group() : multiply.group(),
            .public_operands = multiply.public_operands()};
  }
  const v1::ProductRequest& product = operation.product();
  return {.suite = product.suite(),
          .items = product.factors_size(),
          .public_operands = product.public_operands()};
}

}  // namespace

bool WasTooMuch(const absl::Status& status) {
  return absl::IsDeadlineExceeded(status) ||
         client::ErrorReason(status) == "OVERLOADED";
}

Pacer::Kind Pacer::Classify(const v1::Operation& operation) {
  const Shape shape = ShapeOf(operation);
  const size_t base = absl::HashOf(shape.suite, shape.base);
  const bool recurs = shape.base.empty() ||
                      std::exchange(bases_[base % bases_.size()], base) == base;
  const client::internal::Sums sums(operation);
  size_t point_bytes = 0;
  size_t scalar_bytes = 0;
  for (const auto& [field, point] : sums.entries()) {
    point_bytes += point->sum().points().size();
    scalar_bytes += point->sum().scalars().size();
  }
  return absl::HashOf(operation.request_case(), shape.suite, shape.variant,
                      std::bit_width<unsigned>(shape.items), recurs,
                      shape.public_operands, std::bit_width(point_bytes),
                      std::bit_width(scalar_bytes));
}

bool Pacer::HasRoom(Kind kind) const {
  const auto flow = flows_.find(kind);
  return unanswered_ == 0 ||
         (flow != flows_.end() && fullness_ + 1 / flow->second.window <= 1);
}

Pacer::Ticket Pacer::Sent(Kind kind) {
  const bool idle = unanswered_++ == 0;
  if (idle && flows_.size() > kMaxKinds) flows_.clear();
  Flow& flow = flows_[kind];
  fullness_ = (idle ? 0 : fullness_) + 1 / flow.window;
  return {kind, absl::Now(), flow.window, ++flow.unanswered};
}

void Pacer::Answered(const Ticket& ticket) {
  Flow& flow = flows_[ticket.kind];
  --flow.unanswered;
  --unanswered_;
  fullness_ -= 1 / ticket.window;

  const absl::Duration latency =
      std::max(absl::Now() - ticket.sent, absl::Microseconds(1));
  if (ticket.alone()) lone_latency_ = latency;
  const double slack = absl::FDivDuration(Target(), latency);
  if (slack < 1) {
    flow.window = std::clamp(ticket.window * slack, 1.0, flow.window);
  } else {
    flow.window = std::max(
        flow.window, std::min({ticket.count * slack, ticket.window * kMaxGrowth,
                               kMaxWindow}));
  }
}

void Pacer::Reset() {
  flows_.clear();
  unanswered_ = 0;
}

// The latency to aim for. It allows twice that of a lone operation: a server
// that is far away or busy is slow even for one, and sending fewer would not
// help.
absl::Duration Pacer::Target() const {
  return std::clamp(2 * lone_latency_,
                    std::min(absl::Seconds(1), timeout_ / 16), timeout_ / 4);
}

}  // namespace pairingd::cli
