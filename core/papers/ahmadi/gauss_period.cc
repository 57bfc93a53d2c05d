#include "core/papers/ahmadi/gauss_period.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pairingd::core::ahm {

namespace {

constexpr int kNoIndex = -1;

bool IsRootOfUnity(int x, int order, int modulus) {
  int64_t power = 1;
  for (int i = 0; i < order; ++i) power = power * x % modulus;
  return power == 1;
}

}  // namespace

std::optional<GaussPeriod> GaussPeriod::Create(int m, int k) {
  if (m < 1 || k < 1) return std::nullopt;
  const int r = m * k + 1;
  if (r % 3 == 0) return std::nullopt;
  std::vector<int> index(r, kNoIndex);
  for (int root = 1; root < r; ++root) {
    if (!IsRootOfUnity(root, k, r)) continue;
    for (int i = 0, exponent = root; i < m; ++i, exponent = 3 * exponent % r) {
      index[exponent] = i;
    }
  }
  // Only units were reached, so this also proves r prime.
  if (std::ranges::count(index, kNoIndex) != 1) return std::nullopt;
  return GaussPeriod(std::move(index));
}

GaussPeriod::Matrix GaussPeriod::MultiplicationMatrix() const {
  const int r = index_.size();
  Matrix matrix;
  const auto add = [&](int s, int t, int trit) {
    int& entry = matrix[{IndexOf(s), IndexOf(t)}];
    entry = (entry + trit + 4) % 3 - 1;
  };
  // The coefficient of alpha_0 is that of beta, once each beta^0 has been
  // written as minus the sum of the other powers (Lemma 1).
  for (int s = 1; s < r; ++s) {
    add(s, r - s, -1);
    if (s != 1) add(s, r + 1 - s, 1);
  }
  std::erase_if(matrix, [](const auto& entry) { return entry.second == 0; });
  return matrix;
}

}  // namespace pairingd::core::ahm
