// The framing of points of the trace-zero variety.

#ifndef PAIRINGD_CORE_CURVE_FORMAT_TRACE_ZERO_FORMAT_H_
#define PAIRINGD_CORE_CURVE_FORMAT_TRACE_ZERO_FORMAT_H_

#include <string>
#include <string_view>

#include "core/base/encoding.h"
#include "core/curve/format/point_format.h"

namespace pairingd::core {

// Like PrefixFormat, but a compressed point is 08 + 2·s + sign, x1 and x2,
// where s is the constant bit of x0. Unpack leaves just that bit in x0.
class TraceZeroFormat : public PrefixFormat {
 public:
  // For coordinates in the cubic extension of F_2^m.
  explicit TraceZeroFormat(int m);

  Verdict Unpack(Encoding encoding, std::string_view bytes,
                 PointBytes* point) const override;
  std::string Pack(Encoding encoding, const PointBytes& point) const override;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_CURVE_FORMAT_TRACE_ZERO_FORMAT_H_
