// Runs a kernel of F_3^m on wire bytes, so that one test, compiled for any
// processor, can check every kernel.

#ifndef PAIRINGD_CORE_KERNEL_TESTS_TERNARY_FIELD_PROBE_H_
#define PAIRINGD_CORE_KERNEL_TESTS_TERNARY_FIELD_PROBE_H_

#include <cstdint>
#include <vector>

#include "core/algebra/ternary_modulus.h"

namespace pairingd::core {

// Every operation's result, for operands a and b.
struct TernaryResults {
  using Bytes = std::vector<uint8_t>;

  Bytes a, sum, difference, negative, product, square, cube, inverse, root;
  Bytes chosen, not_chosen, reloaded;
  // (a - b)^3 * -(a + b) + 1, whose operands come from arithmetic.
  Bytes chained;
  std::vector<uint64_t> negative_words;
  bool is_canonical, is_zero, equals_b, is_square;
};

struct TernaryProbe {
  int degree;
  std::vector<TernaryTerm> tail;
  void (*run)(const uint8_t* a, const uint8_t* b, TernaryResults* results);
};

// TernaryProbes, on the vector kernels.
std::vector<TernaryProbe> Avx2TernaryProbes();
std::vector<TernaryProbe> Avx512TernaryProbes();

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_TESTS_TERNARY_FIELD_PROBE_H_
