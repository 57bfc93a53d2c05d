// Secret exponents and scalars, modulo a group's order.

#ifndef PAIRINGD_CORE_GROUP_SCALAR_H_
#define PAIRINGD_CORE_GROUP_SCALAR_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/secret.h"

namespace pairingd::core {

// An integer below the order that parsed it. Wiped when destroyed.
struct Scalar {
  static constexpr int kMaxWords = 20;

  ~Scalar() { Wipe(words.data(), sizeof(words)); }

  // Least significant first.
  std::array<uint64_t, kMaxWords> words{};
};

// The prime order r of a suite's groups.
class Order {
 public:
  explicit Order(const BigUint& r);

  const BigUint& value() const { return r_; }
  // The length of r.
  size_t bytes() const { return bytes_; }
  int words() const { return words_; }

  // Reads 1 to 2 * bytes() big-endian bytes, or returns kWrongLength. An
  // integer that is not below r is reduced if `allow_unreduced`, and is
  // kNotReduced otherwise. The time depends on the length and verdict alone.
  Verdict Parse(std::string_view bytes, bool allow_unreduced,
                Scalar* scalar) const;

  // Sets the words() words of `residue` to the 2 words() words of `wide`,
  // modulo r and in constant time.
  void Reduce(const uint64_t* wide, uint64_t* residue) const;

 private:
  BigUint r_;
  size_t bytes_;
  int words_;
  // 2^(128 * words_) / r, for Barrett's reduction.
  BigUint reciprocal_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_SCALAR_H_
