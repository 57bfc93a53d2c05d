// BLS12-381's base field on blst's scalar arithmetic.

#ifndef PAIRINGD_CORE_KERNEL_BLST_FIELD_H_
#define PAIRINGD_CORE_KERNEL_BLST_FIELD_H_

#include <blst.h>

#include <cstdint>
#include <cstring>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"
#include "core/base/words.h"
#include "core/suite/parameters/bls12_381.h"

namespace pairingd::core {

// Laid out as a blst_fp, so a tower over it is laid out as blst's own.
class BlstField : public EagerReduction<BlstField> {
 public:
  static constexpr const BigUint& kModulus = Bls12381Params::kPrime;
  static constexpr int kLanes = 1;
  static constexpr int kCharacteristic = kLargeCharacteristic;
  static constexpr int kBytes = 48;
  static constexpr int kWords = 6;

  static BlstField Zero() { return BlstField(); }
  static BlstField One() {
    static constexpr auto kOne =
        ((BigUint(1) << 384) % kModulus).ToLimbs<kWords>();
    return Load({kOne.data()});
  }

  BlstField operator+(const BlstField& b) const {
    return Call(blst_fp_add, &value_, &b.value_);
  }
  BlstField operator-(const BlstField& b) const {
    return Call(blst_fp_sub, &value_, &b.value_);
  }
  BlstField operator-() const { return Call(blst_fp_cneg, &value_, true); }
  BlstField operator*(const BlstField& b) const {
    return Call(blst_fp_mul, &value_, &b.value_);
  }
  BlstField Square() const { return Call(blst_fp_sqr, &value_); }
  BlstField Inverse() const { return Call(blst_fp_inverse, &value_); }

  // For Quadratic. blst takes three products, and only two reductions.
  static constexpr bool kHasComplexProduct = true;
  template <typename Pair>
  static Pair ComplexProduct(const Pair& a, const Pair& b) {
    Pair product;
    blst_fp2_mul(reinterpret_cast<blst_fp2*>(&product),
                 reinterpret_cast<const blst_fp2*>(&a),
                 reinterpret_cast<const blst_fp2*>(&b));
    return product;
  }

  Mask IsZero() const {
    uint64_t any = 0;
    for (const uint64_t word : value_.l) any |= word;
    return Mask(ZeroMask(any));
  }
  static BlstField Select(Mask mask, const BlstField& a, const BlstField& b) {
    BlstField result;
    SelectWords(mask.Word(), a.value_.l, b.value_.l, kWords, result.value_.l);
    return result;
  }

  static Mask FromBytes(const LanePointers<const uint8_t, 1>& in,
                        BlstField* out) {
    uint64_t words[kWords];
    uint64_t difference[kWords];
    WordsFromBytes(in[0], kBytes, kWords, words);
    const Mask canonical(
        SubtractWords(words, kModulus.data(), kWords, difference));
    *out = Select(canonical, Call(blst_fp_from_uint64, words), Zero());
    return canonical;
  }
  void ToBytes(const LanePointers<uint8_t, 1>& out) const {
    blst_bendian_from_fp(out[0], &value_);
  }
  static BlstField Load(const LanePointers<const uint64_t, 1>& in) {
    BlstField result;
    std::memcpy(result.value_.l, in[0], kBytes);
    return result;
  }
  void Store(const LanePointers<uint64_t, 1>& out) const {
    std::memcpy(out[0], value_.l, kBytes);
  }

 private:
  template <typename Function, typename... Operands>
  static BlstField Call(Function function, Operands... operands) {
    BlstField result;
    function(&result.value_, operands...);
    return result;
  }

  blst_fp value_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_BLST_FIELD_H_
