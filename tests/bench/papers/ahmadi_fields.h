// Field operations to time for Table 1 of Ahmadi, Hankerson and Menezes.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_FIELDS_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_FIELDS_H_

#include <array>
#include <cstdint>
#include <random>

#include "tests/bench/papers/timing.h"

namespace pairingd::bench {

// How many field operations each Operation here performs. Each takes the result
// of the one before, so the operands keep changing.
inline constexpr int kChainLength = 16;

// In the order of the table's columns.
struct ServedField {
  Operation add, multiply;
  // Empty in characteristic 2.
  Operation cube, invert;
  int lanes;
};
using ServedFields = std::array<ServedField, 3>;

// For a processor that has the instructions.
ServedFields Avx512AhmadiFields();

// Bytes that are canonical in a binary and in a ternary field alike.
inline std::array<uint8_t, 256> FieldBytes(int seed) {
  std::mt19937 random(seed);
  std::array<uint8_t, 256> bytes = {1};
  for (int i = 1; i < bytes.size(); ++i) bytes[i] = random() % 243;
  return bytes;
}

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_AHMADI_FIELDS_H_
