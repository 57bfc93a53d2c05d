#include "core/kernel/blst/hash.h"

#include <blst.h>

#include <cstddef>
#include <cstdint>

#include "core/base/encoding.h"
#include "core/base/secret.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"

namespace pairingd::core {

namespace {

template <typename Point, auto kHash, auto kSerialize>
void Hash(const PointFormat& format, const HashInput& input, PointBytes* out) {
  struct {
    Point point;
    uint8_t bytes[192];
  } s;
  kHash(&s.point, reinterpret_cast<const uint8_t*>(input.message.data()),
        input.message.size(),
        reinterpret_cast<const uint8_t*>(input.dst.data()), input.dst.size(),
        nullptr, 0);
  kSerialize(s.bytes, &s.point);
  format.Unpack(Encoding::kUncompressed,
                {reinterpret_cast<char*>(s.bytes), 2 * format.field().bytes()},
                out);
  Wipe(&s, sizeof(s));
}

}  // namespace

void HashToBls12381(const PointFormat& format, const HashInput& input,
                    PointBytes* point) {
  if (format.field().degree == 1) {
    Hash<blst_p1, blst_hash_to_g1, blst_p1_serialize>(format, input, point);
  } else {
    Hash<blst_p2, blst_hash_to_g2, blst_p2_serialize>(format, input, point);
  }
}

}  // namespace pairingd::core
