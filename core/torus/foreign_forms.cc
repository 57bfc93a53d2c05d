#include "core/torus/foreign_forms.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/encoding.h"

namespace pairingd::core {

namespace {

constexpr int kCoefficients = 12;

struct ForeignForm {
  Encoding encoding;
  // The number in FULL of the coefficient at each position.
  std::array<int, kCoefficients> order;
  bool little_endian;
};

constexpr ForeignForm kForms[] = {
    {Encoding::kGnark, {11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}, false},
    {Encoding::kBlst, {0, 1, 6, 7, 2, 3, 8, 9, 4, 5, 10, 11}, false},
    {Encoding::kArkworks, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, true},
    {Encoding::kSm9, {11, 10, 3, 2, 5, 4, 7, 6, 9, 8, 1, 0}, false},
};

const ForeignForm* Find(Encoding encoding) {
  const auto* form =
      std::ranges::find(kForms, encoding, &ForeignForm::encoding);
  return form == std::end(kForms) ? nullptr : form;
}

void Rearrange(Encoding encoding, bool to_full, std::span<const uint8_t> in,
               std::span<uint8_t> out) {
  const ForeignForm* form = Find(encoding);
  if (form == nullptr) {
    std::ranges::copy(in, out.begin());
    return;
  }
  const size_t size = in.size() / kCoefficients;
  for (int i = 0; i < kCoefficients; ++i) {
    const auto from = in.subspan((to_full ? i : form->order[i]) * size, size);
    const auto to = out.begin() + (to_full ? form->order[i] : i) * size;
    if (form->little_endian) {
      std::ranges::reverse_copy(from, to);
    } else {
      std::ranges::copy(from, to);
    }
  }
}

}  // namespace

Encoding UnderlyingForm(Encoding encoding) {
  return Find(encoding) != nullptr ? Encoding::kFull : encoding;
}

void ToUnderlyingForm(Encoding encoding, std::span<const uint8_t> in,
                      std::span<uint8_t> out) {
  Rearrange(encoding, /*to_full=*/true, in, out);
}

void FromUnderlyingForm(Encoding encoding, std::span<const uint8_t> in,
                        std::span<uint8_t> out) {
  Rearrange(encoding, /*to_full=*/false, in, out);
}

}  // namespace pairingd::core
