#include "core/group/public_scalar.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/words.h"
#include "core/group/scalar.h"

namespace pairingd::core {

PublicScalar::PublicScalar(std::span<const uint64_t> words)
    : words_(words.begin(), words.end()) {
  while (!words_.empty() && words_.back() == 0) words_.pop_back();
}

PublicScalar PublicScalar::Declassify(const Order& order, const Scalar& k) {
  return PublicScalar(std::span(k.words).first(order.words()));
}

PublicScalar PublicScalar::Unit(const Order& order, bool negative) {
  if (!negative) return PublicScalar({{1}});
  PublicScalar unit(std::span(order.value().data(), order.words()));
  // r is odd, so nothing is borrowed.
  --unit.words_.front();
  return unit;
}

PublicScalar PublicScalar::MultiplyAdd(const Order& order,
                                       const PublicScalar& a,
                                       const PublicScalar& b,
                                       const PublicScalar& c) {
  const int count = 2 * order.words();
  uint64_t product[2 * Scalar::kMaxWords];
  uint64_t sum[2 * Scalar::kMaxWords];
  std::fill_n(product, count, 0);
  if (a.AsUnit(order) < 0) {
    std::ranges::copy(b.words_, product);
    SubtractWords(order.value().data(), product, count, product);
  } else {
    MultiplyWords(a.words_.data(), a.words_.size(), b.words_.data(),
                  b.words_.size(), product);
  }
  std::fill(std::ranges::copy(c.words_, sum).out, sum + count, 0);
  AddWords(product, sum, count, product);
  // Most factors are 1 or -1, which leaves nothing to reduce.
  if (SubtractWords(product, order.value().data(), count, sum) != 0) {
    return PublicScalar(std::span(product, order.words()));
  }
  order.Reduce(product, sum);
  return PublicScalar(std::span(sum, order.words()));
}

int PublicScalar::AsUnit(const Order& order) const {
  if (words_.size() == 1 && words_.front() == 1) return 1;
  const uint64_t* const r = order.value().data();
  const bool minus_one = words_.size() == order.words() &&
                         words_.front() == r[0] - 1 &&
                         std::equal(words_.begin() + 1, words_.end(), r + 1);
  return minus_one ? -1 : 0;
}

Scalar PublicScalar::AsScalar() const {
  Scalar k;
  std::ranges::copy(words_, k.words.begin());
  return k;
}

}  // namespace pairingd::core
