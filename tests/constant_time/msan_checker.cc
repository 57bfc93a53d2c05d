#include <sanitizer/msan_interface.h>

#include <cstddef>
#include <string>

#include "core/curve/hash/hash_input.h"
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

// MemorySanitizer cannot see into OpenSSL, which expands the messages that are
// hashed; Valgrind checks that code. The linker's --wrap sends the call here.
#define EXPAND "_ZN8pairingd4core16ExpandMessageXmdB5cxx11ERKNS0_9HashInputEm"
std::string RealExpand(const core::HashInput&, size_t) asm("__real_" EXPAND);
std::string Expand(const core::HashInput&, size_t) asm("__wrap_" EXPAND);

std::string Expand(const core::HashInput& input, size_t size) {
  const std::string message(input.message);
  MarkPublic(message.data(), message.size());
  // OpenSSL hands its own memory, which looks uninitialised, to the C library.
  __msan_scoped_disable_interceptor_checks();
  std::string out = RealExpand({message, input.dst, input.function}, size);
  __msan_scoped_enable_interceptor_checks();
  const bool secret =
      CountSecretBytes(input.message.data(), input.message.size()) != 0;
  (secret ? MarkSecret : MarkPublic)(out.data(), size);
  return out;
}

}  // namespace pairingd::test
