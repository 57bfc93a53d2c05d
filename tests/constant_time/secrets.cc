#include "tests/constant_time/secrets.h"

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/disclose.h"
#include "core/base/mask.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/constant_time/checker.h"

namespace pairingd {

// Replaces the core's weak definition.
uint64_t core::Disclosed(uint64_t word) {
  test::MarkPublic(&word, sizeof(word));
  return word;
}

namespace test {

bool CheckerIsRunning() {
  uint64_t secret = 0;
  MarkSecret(&secret, sizeof(secret));
  const uint64_t derived = core::ValueBarrier(~secret);
  return CountSecretBytes(&derived, sizeof(derived)) == sizeof(derived);
}

std::string Secret(std::string bytes) {
  MarkSecret(bytes.data(), bytes.size());
  return bytes;
}

std::string RandomSecret(size_t size) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run is the same.
  static std::minstd_rand random;
  std::string bytes(size, 0);
  for (char& byte : bytes) byte = static_cast<char>(random());
  return Secret(std::move(bytes));
}

core::Scalar RandomScalar(const core::Suite& suite) {
  return core::ScalarOf(suite, RandomSecret(2 * suite.order().bytes()));
}

void RequireSecret(std::string_view what, std::span<const std::byte> bytes) {
  const size_t count = CountSecretBytes(bytes.data(), bytes.size());
  if (count > 0 && 2 * count >= bytes.size()) return;
  std::fprintf(stderr, "the checker lost track of %s: %zu of %zu bytes\n",
               std::string(what).c_str(), count, bytes.size());
  std::exit(EXIT_FAILURE);
}

}  // namespace test
}  // namespace pairingd
