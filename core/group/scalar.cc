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
  struct {
    uint64_t scaled[4 * Scalar::kMaxWords];
    uint64_t rest[3 * Scalar::kMaxWords];
  } s;
  const int count = 2 * words_;
  // The estimated quotient is at most one too small.
  MultiplyWords(wide, count, reciprocal_.data(), count, s.scaled);
  MultiplyWords(s.scaled + count, count, r_.data(), words_, s.rest);
  SubtractWords(wide, s.rest, count, s.rest);
  const Mask below_r(SubtractWords(s.rest, r_.data(), count, s.scaled));
  SelectWords(below_r.Word(), s.rest, s.scaled, words_, residue);
  Wipe(&s, sizeof(s));
}

}  // namespace pairingd::core
