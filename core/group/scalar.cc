#include "core/group/scalar.h"

#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"

namespace pairingd::core {

Order::Order(const BigUint& r)
    : r_(r),
      bytes_(r.ByteLength()),
      words_(r.WordLength()),
      reciprocal_((BigUint(1) << (128 * words_)) / r) {
  ABSL_CHECK_LE(words_, Scalar::kMaxWords);
}

Verdict Order::Parse(std::string_view bytes, bool allow_unreduced,
                     Scalar* scalar) const {
  if (bytes.empty() || bytes.size() > 2 * bytes_) return Verdict::kWrongLength;
  const int wide = 2 * words_;
  struct {
    uint64_t k[2 * Scalar::kMaxWords];
    uint64_t scaled[4 * Scalar::kMaxWords];
    uint64_t other[3 * Scalar::kMaxWords];
  } scratch;
  uint64_t* const k = scratch.k;
  WordsFromBytes(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(),
                 wide, k);
  if (allow_unreduced) {
    // The estimated quotient is at most one too small.
    MultiplyWords(k, wide, reciprocal_.data(), wide, scratch.scaled);
    MultiplyWords(scratch.scaled + wide, wide, r_.data(), words_,
                  scratch.other);
    SubtractWords(k, scratch.other, wide, k);
  }
  const Mask below_r(SubtractWords(k, r_.data(), wide, scratch.other));
  SelectWords(below_r.Word(), k, scratch.other, words_, scalar->words.data());
  Wipe(&scratch, sizeof(scratch));
  return allow_unreduced || below_r.Declassify() ? Verdict::kOk
                                                 : Verdict::kNotReduced;
}

}  // namespace pairingd::core
