// What each call asks, as a function of the seed and the call's number alone.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_QUESTIONS_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_QUESTIONS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/load/measure/plan.h"

namespace pairingd::load {

// SplitMix64 (Steele, Lea and Flood, 2014). It costs nothing to seed, and gives
// the same numbers with every standard library. Not for secrets.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next();

  // Another generator for each `label`.
  Random Fork(uint64_t label) const;

  // A big-endian integer that is neither zero nor as great as `order`, which
  // has at least two bytes and does not start with zero.
  std::string Scalar(std::string_view order);

 private:
  uint64_t state_;
};

// One operation.
struct Question {
  // Never kMixed.
  Workload kind;
  int base;
  // The right verdict of a check or a signature.
  bool equal;
  // Fork(i) draws the ith exponent of a blinding, or scalar of a sum.
  Random exponents;
};

// Thread-safe.
class Questions {
 public:
  explicit Questions(const Plan& plan);

  // For each operation of that call.
  std::vector<Question> Of(uint64_t call) const;

 private:
  int DrawBase(Random& random) const;
  bool DrawVerdict(Random& random) const;

  const Plan plan_;
  // Running sums of Zipf's weights. Empty if the bases are equally likely.
  std::vector<double> cumulative_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_QUESTIONS_H_
