// A server's limits on one message, and what a request takes of them.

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

// Starts a Batch call with a deadline, and returns before it calls back. An OK
// response has one result for each operation.
using BatchSender =
    std::function<void(std::shared_ptr<const v1::BatchRequest>, absl::Time,
                       Callback<v1::BatchResponse>)>;

struct Cost {
  friend Cost operator+(const Cost& a, const Cost& b) {
    return {a.items + b.items, a.request_bytes + b.request_bytes,
            a.answer_bytes + b.answer_bytes};
  }

  size_t items = 0;
  size_t request_bytes = 0;
  // An upper bound, if the suite is known and nothing fails.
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
  Limits Tightened(size_t max_items) const;

  bool Admits(const Cost& cost) const {
    return cost.items <= max_items_ && AdmitsBytes(cost);
  }
  bool AdmitsBytes(const Cost& cost) const {
    return std::max(cost.request_bytes, cost.answer_bytes) <= max_bytes_;
  }

  // As a call of its own.
  Cost CostOf(const v1::PairRequest& request) const;
  Cost CostOf(const v1::BlindRequest& request) const;
  Cost CostOf(const v1::ProductRequest& request) const;
  Cost CostOf(const v1::CheckRequest& request) const;
  Cost CostOf(const v1::MultiplyRequest& request) const;
  Cost CostOf(const v1::BatchRequest& request) const;
  // As an item of a batch.
  Cost CostOf(const v1::Operation& operation) const;

  // What one pairing value adds to an answer.
  size_t ValueBytes(std::string_view suite, v1::Encoding encoding) const;

 private:
  // An empty one if there is none.
  const v1::Suite& FindSuite(std::string_view name) const;

  size_t max_items_ = 8192;
  size_t max_bytes_ = 4 << 20;
  std::shared_ptr<const v1::ListSuitesResponse> list_;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_LIMITS_H_
