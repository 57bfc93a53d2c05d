// From a message to field elements.

#ifndef PAIRINGD_CORE_CURVE_HASH_HASH_INPUT_H_
#define PAIRINGD_CORE_CURVE_HASH_HASH_INPUT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/hash_function.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

struct HashInput {
  std::string_view message;
  std::string_view dst;
  HashFunction function = HashFunction::kSha256;
};

// RFC 9380, section 5.3.1. `size` is at most 8160. The time depends on the
// function and the lengths alone.
std::string ExpandMessageXmd(const HashInput& input, size_t size);

// The compressed points that try-and-increment hashing tries in turn, as
// docs/wire-format.md defines them, with SHA-256. They can never change.
class HashCandidates {
 public:
  HashCandidates(const FieldShape& field, const HashInput& input);

  // Sets x, the sign and `compressed`, and clears y.
  void NextVartime(PointBytes* point);

 private:
  const FieldShape* field_;
  std::string_view dst_;
  std::string seed_;
  // How many uniform bytes make a coefficient.
  size_t sample_bytes_;
  uint32_t counter_ = 0;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_HASH_HASH_INPUT_H_
