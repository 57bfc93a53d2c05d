// Cutting a list into parts.

#ifndef PAIRINGD_CORE_BASE_SLICES_H_
#define PAIRINGD_CORE_BASE_SLICES_H_

#include <cstddef>
#include <span>

namespace pairingd::core {

inline size_t DivideUp(size_t a, size_t b) { return (a + b - 1) / b; }

// Share `index` of `count` nearly equal ones.
template <typename T>
std::span<T> Share(std::span<T> list, size_t index, size_t count) {
  return {list.begin() + list.size() * index / count,
          list.begin() + list.size() * (index + 1) / count};
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_SLICES_H_
