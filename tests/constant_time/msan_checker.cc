#include <sanitizer/msan_interface.h>

#include <cstddef>
#include <cstdint>

#include "tests/constant_time/checker.h"

namespace pairingd::test {

void MarkSecret(const void* data, size_t size) { __msan_poison(data, size); }

void MarkPublic(const void* data, size_t size) { __msan_unpoison(data, size); }

size_t CountSecretBytes(const void* data, size_t size) {
  size_t count = 0;
  for (size_t i = 0; i < size; ++i) {
    count += __msan_test_shadow(static_cast<const char*>(data) + i, 1) == 0;
  }
  return count;
}

// MemorySanitizer cannot see into blst, which expands the messages that are
// hashed; Valgrind checks that code. The linker's --wrap sends the call here.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names.
extern "C" {

void __real_blst_expand_message_xmd(uint8_t* out, size_t size,
                                    const uint8_t* message, size_t message_size,
                                    const uint8_t* dst, size_t dst_size);

void __wrap_blst_expand_message_xmd(uint8_t* out, size_t size,
                                    const uint8_t* message, size_t message_size,
                                    const uint8_t* dst, size_t dst_size) {
  __real_blst_expand_message_xmd(out, size, message, message_size, dst,
                                 dst_size);
  const bool secret = CountSecretBytes(message, message_size) != 0;
  (secret ? MarkSecret : MarkPublic)(out, size);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace pairingd::test
