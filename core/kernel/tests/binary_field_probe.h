// Lets one test drive the binary fields of every kernel, through bytes.

#ifndef PAIRINGD_CORE_KERNEL_TESTS_BINARY_FIELD_PROBE_H_
#define PAIRINGD_CORE_KERNEL_TESTS_BINARY_FIELD_PROBE_H_

#include <array>
#include <cstdint>

#include "core/algebra/binary_field.h"
#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/kernel/tests/field_probe.h"

namespace pairingd::core {

enum class BinaryOperation {
  kSum,
  kProduct,
  kLazySum,  // ab + a² - b², with one reduction.
  kSquare,
  kSqrt,
  kInverse,
  kTrace,
  kHalfTrace,
  kFirstNonZero,
  kStoreAndLoad,
};

struct BinaryFieldProbe {
  int m;
  int j;
  int lanes;
  // Each buffer holds one string for each lane. Returns the lanes in which `a`
  // is canonical.
  Mask (*apply)(BinaryOperation, const uint8_t* a, const uint8_t* b,
                uint8_t* out);
};

using BinaryFieldProbes = std::array<BinaryFieldProbe, 6>;

template <Field F>
F ApplyBinaryOperation(BinaryOperation operation, const F& a, const F& b) {
  switch (operation) {
    case BinaryOperation::kSum:
      return a + b;
    case BinaryOperation::kProduct:
      return a * b;
    case BinaryOperation::kLazySum:
      return F::Reduce(F::MulWide(a, b) + F::SquareWide(a) - F::SquareWide(b));
    case BinaryOperation::kSquare:
      return a.Square();
    case BinaryOperation::kSqrt:
      return a.Sqrt();
    case BinaryOperation::kInverse:
      return a.Inverse();
    case BinaryOperation::kTrace:
      return F::FromBit(a.Trace());
    case BinaryOperation::kHalfTrace:
      return a.HalfTrace();
    case BinaryOperation::kFirstNonZero:
      return F::Select(a.IsZero(), b, a);
    case BinaryOperation::kStoreAndLoad:
      break;
  }
  return StoreAndLoad(a);
}

template <typename Limbs, int kM, int kJ>
constexpr BinaryFieldProbe kBinaryFieldProbe = {
    kM, kJ, Limbs::kLanes,
    &ApplyToBytes<BinaryField<Limbs, kM, kJ>, BinaryOperation,
                  ApplyBinaryOperation<BinaryField<Limbs, kM, kJ>>>};

// A tiny field, the suites' three, and two whose limbs are all but full or all
// but empty.
template <typename Limbs>
constexpr BinaryFieldProbes kBinaryFieldProbes = {
    kBinaryFieldProbe<Limbs, 7, 1>,     kBinaryFieldProbe<Limbs, 103, 9>,
    kBinaryFieldProbe<Limbs, 127, 1>,   kBinaryFieldProbe<Limbs, 129, 5>,
    kBinaryFieldProbe<Limbs, 271, 201>, kBinaryFieldProbe<Limbs, 1223, 255>};

BinaryFieldProbes Avx2BinaryFieldProbes();
BinaryFieldProbes Avx512BinaryFieldProbes();

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_TESTS_BINARY_FIELD_PROBE_H_
