// The point formats that BN and BLS12 curves take from standards and libraries.

#ifndef PAIRINGD_CORE_CURVE_FORMAT_STANDARD_FORMATS_H_
#define PAIRINGD_CORE_CURVE_FORMAT_STANDARD_FORMATS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

// A choice among the forms that have no prefix byte.
class UnprefixedFormat : public PointFormat {
 public:
  // Whose compressed and uncompressed forms a suite has as its own.
  // Ethereum has no compressed form, so that is then gnark-crypto's.
  enum class Native { kZcash, kEthereum };

  Verdict Unpack(Encoding encoding, std::string_view bytes,
                 PointBytes* point) const override;
  std::string Pack(Encoding encoding, const PointBytes& point) const override;
  // Whether y is the larger of y and -y, highest coefficient first.
  uint8_t Sign(const PointBytes& point) const override;

 protected:
  // ZCash's forms need three spare bits above p, and the others' two.
  UnprefixedFormat(const FieldShape& field, Native native,
                   const std::vector<Encoding>& encodings);

 private:
  // Whose flags a form has.
  enum class Flagging { kNone, kZcash, kGnark, kArkworks };

  Flagging FlaggingOf(Encoding encoding) const;

  Native native_;
  BigUint half_;  // (p - 1) / 2
};

// ZCash's compressed and uncompressed forms, and EIP-2537's.
class ZcashFormat : public UnprefixedFormat {
 public:
  explicit ZcashFormat(const FieldShape& field);
};

// ZCash's two forms, and arkworks's two.
class ZcashAndArkworksFormat : public UnprefixedFormat {
 public:
  explicit ZcashAndArkworksFormat(const FieldShape& field);
};

// The uncompressed form of EIP-196 and EIP-197, gnark-crypto's compressed form,
// and arkworks's two.
class Bn254Format : public UnprefixedFormat {
 public:
  explicit Bn254Format(const FieldShape& field);
};

// SM9's forms: prefixed, with the highest coefficient of a coordinate first.
class Sm9Format : public PrefixFormat {
 public:
  explicit Sm9Format(const FieldShape& field) : PrefixFormat(field) {}

  Verdict Unpack(Encoding encoding, std::string_view bytes,
                 PointBytes* point) const override;
  std::string Pack(Encoding encoding, const PointBytes& point) const override;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_FORMAT_STANDARD_FORMATS_H_
