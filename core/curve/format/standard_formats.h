// The point formats that BLS12-381 and BN254 take from ZCash and Ethereum.

#ifndef PAIRINGD_CORE_CURVE_FORMAT_STANDARD_FORMATS_H_
#define PAIRINGD_CORE_CURVE_FORMAT_STANDARD_FORMATS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

// ZCash's compressed and uncompressed forms, and EIP-2537's.
class ZcashFormat : public PointFormat {
 public:
  explicit ZcashFormat(const FieldShape& field);

  Verdict Unpack(Encoding encoding, std::string_view bytes,
                 PointBytes* point) const override;
  std::string Pack(Encoding encoding, const PointBytes& point) const override;
  // Whether y is the larger of y and -y, highest coefficient first.
  uint8_t Sign(const PointBytes& point) const override;

 private:
  BigUint half_;  // (p - 1) / 2
};

// The uncompressed form of EIP-196 and EIP-197.
class Eip197Format : public PointFormat {
 public:
  explicit Eip197Format(const FieldShape& field);

  Verdict Unpack(Encoding encoding, std::string_view bytes,
                 PointBytes* point) const override;
  std::string Pack(Encoding encoding, const PointBytes& point) const override;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_FORMAT_STANDARD_FORMATS_H_
