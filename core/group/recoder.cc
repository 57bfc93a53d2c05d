#include "core/group/recoder.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"

namespace pairingd::core {

Recoder::Recoder(const Order& order, const Split& split, int base)
    : splitter_(order, split), base_(base), r_(order.value()) {
  ABSL_CHECK(base >= 2 && base <= 256);
  BigUint range = 1;
  for (; range < splitter_.range(); ++windows_) range = range * base;
  part_words_ = range.WordLength();
  fraction_words_ = (range * range).WordLength();
  centre_ = range >> 1;
  fraction_unit_ = ((BigUint(1) << (64 * fraction_words_)) - 1) / range + 1;
  parity_offset_ = r_ - splitter_.Join(std::vector<BigUint>(parts(), 1));
}

void Recoder::Recode(const Scalar& k, std::span<Digit> digits) const {
  struct {
    uint64_t t[Splitter::kMaxWords];
    uint64_t parts[Splitter::kMaxParts * Splitter::kMaxWords];
  } s;
  const int n = splitter_.scalar_words();
  std::fill(std::copy_n(k.words.data(), std::min(n, Scalar::kMaxWords), s.t),
            s.t + n + 1, 0);
  if (base_ % 2 == 0) {
    // Odd digits make each part 2 t_i + 1, so split t = (k + offset) / 2.
    AddWords(s.t, parity_offset_.data(), n, s.t);
    MultiplyAddWords(r_.data(), n, ValueBarrier(s.t[0] & 1), s.t);
    for (int i = 0; i < n; ++i) s.t[i] = s.t[i] >> 1 | s.t[i + 1] << 63;
  }

  for (int i = 0; i < parts(); ++i) {
    std::copy_n(centre_.data(), part_words_, s.parts + i * part_words_);
  }
  splitter_.AddParts(s.t, part_words_, s.parts);
  for (int i = 0; i < parts(); ++i) {
    CutIntoWindows(s.parts + i * part_words_,
                   digits.subspan(i * windows_, windows_));
  }
  Wipe(&s, sizeof(s));
}

void Recoder::CutIntoWindows(const uint64_t* part,
                             std::span<Digit> digits) const {
  const auto cut = [&](int j, uint64_t window) {
    const uint64_t centred = 2 * window - (base_ - 1);
    const uint64_t negative = WordMask(centred >> 63);
    const uint64_t magnitude = (centred ^ negative) - negative;
    digits[j] = {static_cast<uint8_t>((magnitude + 1) / 2),
                 static_cast<uint8_t>(negative & 1)};
  };
  if (std::has_single_bit<unsigned>(base_)) {
    const int bits = std::countr_zero<unsigned>(base_);
    for (int j = 0; j < windows_; ++j) {
      const int word = j * bits / 64;
      const uint64_t next = word + 1 < part_words_ ? part[word + 1] : 0;
      const Uint128 pair = Uint128{next} << 64 | part[word];
      cut(j, static_cast<uint64_t>(pair >> (j * bits % 64)) & (base_ - 1));
    }
    return;
  }
  // Division is not constant-time. Multiplying part / B^windows by B, again and
  // again, pushes the digits out of the top instead.
  uint64_t fraction[3 * Splitter::kMaxWords];
  MultiplyWords(fraction_unit_.data(), fraction_words_, part, part_words_,
                fraction);
  for (int j = windows_ - 1; j >= 0; --j) {
    cut(j, MultiplyAddWords(fraction, fraction_words_, base_ - 1, fraction));
  }
  Wipe(fraction, fraction_words_ * sizeof(uint64_t));
}

}  // namespace pairingd::core
