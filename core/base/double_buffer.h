// The variable of a loop such as f = f.Square(), without the copy.
//
// A result cannot be built over its own operand, so such an assignment goes
// through a temporary. An element of Fp12 in eight lanes is 6 kB, and those
// copies would be a twentieth of a pairing. Two buffers take turns instead.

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
  explicit DoubleBuffer(const T& first) { buffers_[0] = first; }

  const T& operator*() const { return buffers_[current_]; }
  const T* operator->() const { return &buffers_[current_]; }

  // Takes the value of `next()`, which may read the present one. References to
  // the present value stay valid until the following Update.
  template <typename Function>
  [[gnu::always_inline]] void Update(Function next) {
    ::new (&buffers_[1 - current_]) T(next());
    current_ = 1 - current_;
  }

 private:
  T buffers_[2];
  int current_ = 0;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_DOUBLE_BUFFER_H_
