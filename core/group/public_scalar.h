// Scalars that are no secret. Variable-time code takes no other kind, so a
// secret can reach it only through a call of PublicScalar::Declassify.

#ifndef PAIRINGD_CORE_GROUP_PUBLIC_SCALAR_H_
#define PAIRINGD_CORE_GROUP_PUBLIC_SCALAR_H_

#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "core/group/scalar.h"

namespace pairingd::core {

// An integer below a group's order. Everything here takes variable time.
class PublicScalar {
 public:
  // Zero.
  PublicScalar() = default;

  // The caller vouches that `k` is public.
  static PublicScalar Declassify(const Order& order, const Scalar& k);
  // 1, or -1 if `negative`.
  static PublicScalar Unit(const Order& order, bool negative = false);
  // a b + c.
  static PublicScalar MultiplyAdd(const Order& order, const PublicScalar& a,
                                  const PublicScalar& b,
                                  const PublicScalar& c = {});

  // Least significant first, with no zero at the top.
  std::span<const uint64_t> words() const { return words_; }
  bool is_zero() const { return words_.empty(); }
  // Returns 1 or -1 if this is that unit, and otherwise 0.
  int AsUnit(const Order& order) const;
  Scalar AsScalar() const;

 private:
  explicit PublicScalar(std::span<const uint64_t> words);

  absl::InlinedVector<uint64_t, 4> words_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_PUBLIC_SCALAR_H_
