// Memory that is wiped when it is given back.

#ifndef PAIRINGD_CORE_BASE_SECRET_H_
#define PAIRINGD_CORE_BASE_SECRET_H_

#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

namespace pairingd::core {

// Zeroes memory, even when nothing reads it afterwards.
inline void Wipe(void* data, size_t size) {
  std::memset(data, 0, size);
  asm volatile("" : : "r"(data) : "memory");
}

template <typename T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <typename U>
  explicit WipingAllocator(const WipingAllocator<U>& /*other*/) {}

  T* allocate(size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* data, size_t count) {
    Wipe(data, count * sizeof(T));
    std::allocator<T>().deallocate(data, count);
  }
  bool operator==(const WipingAllocator&) const = default;
};

template <typename T>
using SecretVector = std::vector<T, WipingAllocator<T>>;

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_SECRET_H_
