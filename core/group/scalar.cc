#include "core/group/scalar.h"

#include <algorithm>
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
  uint64_t k[2 * Scalar::kMaxWords];
  const int count = 2 * words_;
  WordsFromBytes(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(),
                 count, k);
  bool valid = true;
  if (allow_unreduced) {
    Reduce(k, scalar->words.data());
  } else {
    std::copy_n(k, words_, scalar->words.data());
    valid = Mask(SubtractWords(k, r_.data(), count, k)).Declassify();
  }
  Wipe(k, count * sizeof(uint64_t));
  return valid ? Verdict::kOk : Verdict::kNotReduced;
}

void Order::Reduce(const uint64_t* wide, uint64_t* residue) const {
  // The reciprocal, the quotient and 2 r all fit in `count` words.
  const int count = words_ + 1;
  uint64_t scaled[3 * Scalar::kMaxWords + 1];
  uint64_t rest[2 * Scalar::kMaxWords + 1];
  // The estimated quotient is at most one too small.
  MultiplyWords(wide, 2 * words_, reciprocal_.data(), count, scaled);
  MultiplyWords(scaled + 2 * words_, count, r_.data(), words_, rest);
  SubtractWords(wide, rest, count, rest);
  const Mask below_r(SubtractWords(rest, r_.data(), count, scaled));
  SelectWords(below_r.Word(), rest, scaled, words_, residue);
  Wipe(scaled, (2 * words_ + count) * sizeof(uint64_t));
  Wipe(rest, (words_ + count) * sizeof(uint64_t));
}

}  // namespace pairingd::core
