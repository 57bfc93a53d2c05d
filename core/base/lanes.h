// The memory of several requests, one for each lane of a field.

#ifndef PAIRINGD_CORE_BASE_LANES_H_
#define PAIRINGD_CORE_BASE_LANES_H_

#include <array>
#include <cstddef>

namespace pairingd::core {

// One pointer for each of `kLanes` lanes; they advance together.
template <typename T, int kLanes>
struct LanePointers {
  // The same address in every lane.
  static LanePointers Broadcast(T* pointer) {
    LanePointers result;
    result.lane.fill(pointer);
    return result;
  }

  // Consecutive blocks of `stride` items, starting at `first`.
  static LanePointers Strided(T* first, size_t stride) {
    LanePointers result;
    for (int i = 0; i < kLanes; ++i) result.lane[i] = first + i * stride;
    return result;
  }

  T* operator[](int i) const { return lane[i]; }

  LanePointers operator+(size_t offset) const {
    LanePointers result;
    for (int i = 0; i < kLanes; ++i) result.lane[i] = lane[i] + offset;
    return result;
  }

  std::array<T*, kLanes> lane;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_LANES_H_
