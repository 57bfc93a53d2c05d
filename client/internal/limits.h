// A server's limits on one message, and how much of them a request takes.

#ifndef PAIRINGD_CLIENT_INTERNAL_LIMITS_H_
#define PAIRINGD_CLIENT_INTERNAL_LIMITS_H_

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "client/methods.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {

// How the splitter and the gatherer reach a server. It starts a Batch call with
// a deadline, and returns before it calls back. An OK response has one result
// for each operation.
using BatchSender =
    std::function<void(std::shared_ptr<const v1::BatchRequest>, absl::Time,
                       Callback<v1::BatchResponse>)>;

// What a request counts against the limits. Items are operations, exponents,
// factors and terms. The points of a sum count only as bytes.
struct Cost {
  friend Cost operator+(const Cost& a, const Cost& b) {
    return {a.items + b.items, a.request_bytes + b.request_bytes,
            a.answer_bytes + b.answer_bytes};
  }

  size_t items = 0;
  size_t request_bytes = 0;
  // An upper bound, provided that the suite is known and no operation fails.
  size_t answer_bytes = 0;
};

// The length of a field that holds `size` bytes.
size_t FieldBytes(size_t size);

// Whether a server refused a whole request for breaking a limit.
bool IsOverLimit(const absl::Status& status);

// Copies are cheap.
class Limits {
 public:
  // The server's defaults, with no suite known.
  Limits() = default;
  explicit Limits(v1::ListSuitesResponse list);

  // These limits, with at most `max_items`.
  Limits WithMaxItems(size_t max_items) const;

  size_t max_bytes() const { return max_bytes_; }

  bool Admits(const Cost& cost) const {
    return cost.items <= max_items_ && AdmitsBytes(cost);
  }
  bool AdmitsBytes(const Cost& cost) const {
    return std::max(cost.request_bytes, cost.answer_bytes) <= max_bytes_;
  }

  // The cost of a request that is a call of its own.
  Cost CostOf(const v1::PairRequest& request) const;
  Cost CostOf(const v1::BlindRequest& request) const;
  Cost CostOf(const v1::ProductRequest& request) const;
  Cost CostOf(const v1::CheckRequest& request) const;
  Cost CostOf(const v1::MultiplyRequest& request) const;
  Cost CostOf(const v1::BatchRequest& request) const;
  // The cost of an operation that is one item of a BatchRequest.
  Cost CostOf(const v1::Operation& operation) const;

  // What one pairing value adds to an answer.
  size_t ValueBytes(std::string_view suite, v1::Encoding encoding) const;

 private:
  // Returns an empty Suite if the name is not known.
  const v1::Suite& FindSuite(std::string_view name) const;

  size_t max_items_ = 8192;
  size_t max_bytes_ = 4 << 20;
  std::shared_ptr<const v1::ListSuitesResponse> list_;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_LIMITS_H_
