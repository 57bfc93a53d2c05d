// What the varieties of Cesena's Lemmas 2 and 3 share. An `OddVariety` is a
// Variety of miller.h in odd characteristic, with one lane, and also has:
//
//   F, Equation              the field F_q^r, and the curve
//   kOrder, kGenerator       the prime l, and a point of that order, in hex
//   FinalExponentiation(f)   the class of the quotient group for f^((q^2a -
//   1)/l) PairByServedLoop(p, r)   the Tate pairing's class, by the loop that
//   the
//                            server runs on other curves of this family

#ifndef PAIRINGD_CORE_PAPERS_CESENA_ODD_VARIETY_H_
#define PAIRINGD_CORE_PAPERS_CESENA_ODD_VARIETY_H_

#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/curve/weierstrass.h"
#include "core/papers/cesena/miller.h"

namespace pairingd::core::cesena {

// Reads the byte 4, x and y. Dies unless they are a point of the curve.
template <typename OddVariety>
typename OddVariety::Point PointOrDie(std::string_view bytes) {
  using F = typename OddVariety::F;
  ABSL_CHECK(bytes.size() == 1 + 2 * F::kBytes && bytes[0] == 4);
  const auto in =
      BytesIn<F>::Broadcast(reinterpret_cast<const uint8_t*>(bytes.data()) + 1);
  F x, y;
  ABSL_CHECK(
      (F::FromBytes(in, &x) & F::FromBytes(in + F::kBytes, &y)).Declassify());
  const AffinePoint<F> p = {x, y, Mask::None()};
  ABSL_CHECK(
      Weierstrass<typename OddVariety::Equation>::IsOnCurve(p).Declassify());
  return p;
}

// t_l, the Tate pairing by its definition, as a class of the quotient group.
template <typename OddVariety>
typename OddVariety::Value PlainTate(typename OddVariety::Point p,
                                     const typename OddVariety::Point& r) {
  static const typename OddVariety::Digits kLoop(OddVariety::kOrder);
  return OddVariety::FinalExponentiation(
      Miller<OddVariety>::Function(kLoop, p, r, /*kills=*/true));
}

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_ODD_VARIETY_H_
