// The variable of a loop such as f = f.Square(), without its copy.
//
// A result cannot be built over its own operand, so the assignment goes through
// a temporary. A lane element is some kilobytes, and those copies would be a
// twentieth of a pairing. Two places take turns instead.

#ifndef PAIRINGD_CORE_BASE_DOUBLE_BUFFER_H_
#define PAIRINGD_CORE_BASE_DOUBLE_BUFFER_H_

#include <memory>

namespace pairingd::core {

// `T` is trivially destructible.
template <typename T>
class DoubleBuffer {
 public:
  // Uninitialised.
  DoubleBuffer() = default;
  explicit DoubleBuffer(const T& first) { places_[0] = first; }

  const T& operator*() const { return places_[current_]; }
  const T* operator->() const { return &places_[current_]; }

  // Takes the value of `next()`, which may read the present one. That lasts
  // until the call after this.
  template <typename Function>
  [[gnu::always_inline]] void Update(Function next) {
    ::new (&places_[1 - current_]) T(next());
    current_ = 1 - current_;
  }

 private:
  T places_[2];
  int current_ = 0;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_DOUBLE_BUFFER_H_
