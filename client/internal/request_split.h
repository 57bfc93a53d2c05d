// Splits an operation that is too large for one message into parts that fit.
//
// Each part of a Blind takes some of its exponents. The parts of a Product,
// Check or Multiply give partial products or sums, and one more operation
// combines those. Each operand is validated under the caller's own `allow`, and
// every part keeps its `public_operands`.

#ifndef PAIRINGD_CLIENT_INTERNAL_REQUEST_SPLIT_H_
#define PAIRINGD_CLIENT_INTERNAL_REQUEST_SPLIT_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "client/internal/limits.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client::internal {

class RequestSplit {
 public:
  // Returns nothing unless `operation` makes two or more parts, all within
  // `limits`.
  static std::optional<RequestSplit> Of(const v1::Operation& operation,
                                        const Limits& limits);

  size_t size() const { return origins_.size(); }

  // Whether there are fewer parts than exponents, factors or terms.
  bool shrinks() const { return size() < elements_; }

  // Gives up the parts, so call it only once.
  std::vector<v1::Operation> TakeParts() { return std::move(parts_); }

  // Takes the result of each part, and may move from it. Returns the result of
  // the whole operation, or else one more operation whose result that is. An
  // error's field is renumbered as in the whole operation.
  std::variant<v1::Result, v1::Operation> Join(
      std::span<v1::Result> results) const;

 private:
  // The list of the whole operation that a part came from, such as "left", and
  // the index there of the part's first element.
  struct Origin {
    std::string_view list;
    int offset;
  };

  RequestSplit() = default;

  // Adds parts that are `blank` with a run of `elements`, which `add` appends.
  // Returns false if an element is too long even alone.
  template <typename Element, typename Add>
  bool Cut(const google::protobuf::RepeatedPtrField<Element>& elements,
           std::string_view list, const v1::Operation& blank, Add add,
           const Limits& limits);

  // The operation without its lists.
  v1::Operation whole_;
  std::vector<v1::Operation> parts_;
  std::vector<Origin> origins_;
  size_t elements_ = 0;
};

}  // namespace pairingd::client::internal

#endif  // PAIRINGD_CLIENT_INTERNAL_REQUEST_SPLIT_H_
