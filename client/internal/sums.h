// Finds the sums of points in a request. They add nothing to its count of
// items, though each may be more work than all the rest.

#ifndef PAIRINGD_CLIENT_INTERNAL_SUMS_H_
#define PAIRINGD_CLIENT_INTERNAL_SUMS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {

class Sums {
 public:
  struct Entry {
    // Such as "left[0].base.pairing.g1".
    std::string field;
    const v1::Point* point;
  };

  // Takes an Operation or one of its five requests, which must outlive this.
  template <typename Request>
  explicit Sums(const Request& request) {
    Find(request);
  }

  const std::vector<Entry>& entries() const { return entries_; }

  // Roughly how many terms of a Multiply would be as much work. A fixed list
  // without scalars counts for none, since it needs only additions.
  size_t Terms() const {
    constexpr size_t kUsualPointBytes = 48;
    size_t bytes = 0;
    for (const auto& [field, point] : entries_) {
      if (point->fixed() && !point->sum().has_scalars()) continue;
      bytes += point->sum().points().size();
    }
    return bytes / kUsualPointBytes;
  }

 private:
  // The point's field is the pieces of `path`, joined.
  void Find(const v1::Point& point, const auto&... path) {
    if (point.has_sum()) entries_.push_back({absl::StrCat(path...), &point});
  }
  void Find(const v1::Base& base, const auto&... path) {
    Find(base.pairing().g1(), path..., ".pairing.g1");
    Find(base.pairing().g2(), path..., ".pairing.g2");
  }
  void Find(const google::protobuf::RepeatedPtrField<v1::Factor>& factors,
            std::string_view list) {
    for (int i = 0; i < factors.size(); ++i) {
      Find(factors[i].base(), list, "[", i, "].base");
    }
  }

  void Find(const v1::PairRequest& request) {
    Find(request.g1(), "g1");
    Find(request.g2(), "g2");
  }
  void Find(const v1::BlindRequest& request) { Find(request.base(), "base"); }
  void Find(const v1::ProductRequest& request) {
    Find(request.factors(), "factors");
  }
  void Find(const v1::CheckRequest& request) {
    Find(request.left(), "left");
    Find(request.right(), "right");
  }
  void Find(const v1::MultiplyRequest& request) {
    for (int i = 0; i < request.terms_size(); ++i) {
      Find(request.terms(i).point(), "terms[", i, "].point");
    }
  }
  void Find(const v1::Operation& operation) {
    if (operation.has_pair()) Find(operation.pair());
    if (operation.has_blind()) Find(operation.blind());
    if (operation.has_product()) Find(operation.product());
    if (operation.has_check()) Find(operation.check());
    if (operation.has_multiply()) Find(operation.multiply());
  }

  std::vector<Entry> entries_;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_SUMS_H_
