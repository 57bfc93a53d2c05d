// BLS12-381 by blst alone, on byte strings. Points are compressed, and their
// length tells their group. Values are in blst's encoding, and scalars are
// big-endian. Operands are valid, except where a verdict is asked for.

#ifndef PAIRINGD_TESTS_FUZZ_BLST_REFERENCE_H_
#define PAIRINGD_TESTS_FUZZ_BLST_REFERENCE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/encoding.h"

namespace pairingd::blst_reference {

inline constexpr size_t kG1Bytes = 48;
inline constexpr size_t kG2Bytes = 96;

// Of a string in the group whose points take `point_bytes` when compressed.
// `encoding` is kCompressed or kUncompressed.
core::Verdict PointVerdict(size_t point_bytes, core::Encoding encoding,
                           std::string_view bytes);
core::Verdict ValueVerdict(std::string_view bytes);

std::string Hash(size_t point_bytes, std::string_view message,
                 std::string_view dst);

// These take points or values. In the target group they are a power and a
// product.
std::string Multiple(std::string_view element, std::string_view scalar);
std::string Sum(std::string_view a, std::string_view b);

// The sum of [scalars[i]]points[i], by Pippenger's method. There is at least
// one point, and each scalar has 32 bytes.
std::string SumOfMultiples(const std::vector<std::string>& points,
                           const std::vector<std::string>& scalars);

struct Pair {
  std::string g1;
  std::string g2;
  bool invert = false;
};
std::string Product(const std::vector<Pair>& pairs);

}  // namespace pairingd::blst_reference

#endif  // PAIRINGD_TESTS_FUZZ_BLST_REFERENCE_H_
