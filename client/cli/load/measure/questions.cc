#include "client/cli/load/measure/questions.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/load/measure/plan.h"

namespace pairingd::load {

uint64_t Random::Next() {
  uint64_t z = state_ += 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

Random Random::Fork(uint64_t label) const {
  return Random(Random(Random(state_).Next() ^ label).Next());
}

std::string Random::Scalar(std::string_view order) {
  std::string scalar(order.size(), 0);
  for (char& byte : scalar) byte = static_cast<char>(Next());
  scalar.front() = static_cast<char>(Next() % static_cast<uint8_t>(order[0]));
  scalar.back() |= 1;
  return scalar;
}

Questions::Questions(const Plan& plan) : plan_(plan) {
  if (plan.distribution != Distribution::kZipf) return;
  double sum = 0;
  for (int rank = 1; rank <= plan.bases; ++rank) {
    cumulative_.push_back(sum += std::pow(rank, -plan.zipf_exponent));
  }
}

int Questions::DrawBase(Random& random) const {
  if (cumulative_.empty()) return random.Next() % plan_.bases;
  const double point = (random.Next() >> 11) * 0x1p-53 * cumulative_.back();
  return std::ranges::lower_bound(cumulative_, point) - cumulative_.begin();
}

bool Questions::DrawVerdict(Random& random) const {
  const uint64_t draw = random.Next();
  return plan_.false_one_in == 0 || draw % plan_.false_one_in != 0;
}

std::vector<Question> Questions::Of(uint64_t call) const {
  Random random = Random(plan_.seed).Fork(call);
  std::vector<Question> questions;
  questions.reserve(plan_.batch);
  for (int i = 0; i < plan_.batch; ++i) {
    const uint64_t turn = call * plan_.batch + i;
    questions.push_back({.kind = plan_.workload == Workload::kMixed
                                     ? static_cast<Workload>(turn % 3)
                                     : plan_.workload,
                         .base = DrawBase(random),
                         .equal = DrawVerdict(random),
                         .exponents = Random(random.Next())});
  }
  return questions;
}

}  // namespace pairingd::load
