// Points and values to and from the bytes of the vectors, for the tests and the
// tables of this package. Fields have one lane.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_WIRE_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_WIRE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/base/encoding.h"
#include "core/curve/format/point_format.h"
#include "core/curve/point_codec.h"

namespace pairingd::core::ahm {

// Dies unless `bytes` are a compressed point of the curve.
template <typename Curve>
typename Curve::Affine ReadPoint(const PointFormat& format,
                                 std::string_view bytes) {
  typename PointCodec<Curve>::Points points;
  ABSL_CHECK(format.Unpack(Encoding::kCompressed, bytes, &points[0]) ==
             Verdict::kOk);
  const auto decoded = PointCodec<Curve>::DecodeUnchecked(format, points);
  ABSL_CHECK((decoded.canonical & decoded.on_curve).Declassify());
  return decoded.point;
}

template <typename Curve>
std::string WritePoint(const PointFormat& format,
                       const typename Curve::Affine& p) {
  return format.Pack(Encoding::kCompressed, PointCodec<Curve>::Encode(p)[0]);
}

// Dies unless `bytes` are an element of the field.
template <Field F>
F ReadElement(std::string_view bytes) {
  ABSL_CHECK_EQ(bytes.size(), F::kBytes);
  F a;
  ABSL_CHECK(F::FromBytes({reinterpret_cast<const uint8_t*>(bytes.data())}, &a)
                 .Declassify());
  return a;
}

template <Field F>
std::string WriteElement(const F& a) {
  std::string bytes(F::kBytes, 0);
  a.ToBytes({reinterpret_cast<uint8_t*>(bytes.data())});
  return bytes;
}

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_WIRE_H_
