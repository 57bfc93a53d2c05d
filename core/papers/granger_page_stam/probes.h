// Computations in characteristic 3 with their field's type erased, so that
// tests and benchmarks share one compiled copy of each. Operands are loaded
// apart from the work, which keeps conversions out of a timing.
//
// Bytes are in the wire format and trusted: points are uncompressed.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_PROBES_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_PROBES_H_

#include <string>
#include <string_view>

#include "core/papers/granger_page_stam/expansion.h"

namespace pairingd::core::gps {

class PairingProbe {
 public:
  virtual ~PairingProbe() = default;

  virtual void Load(std::string_view p, std::string_view q) = 0;
  virtual void Pair() = 0;
  virtual std::string Result() const = 0;
};

// The three steps of a power, in their order.
class PowerProbe {
 public:
  virtual ~PowerProbe() = default;

  virtual void Load(std::string_view base) = 0;
  virtual void Precompute(Method method) = 0;
  virtual void PowerVartime(const Digits& digits) = 0;
  virtual void Normalize() = 0;
  virtual std::string Result() const = 0;
};

enum class FieldOperation {
  kAdd,
  kSubtract,
  kMultiply,
  kSquare,
  kCube,
  kInvert,
  // The q-th power, which does nothing in Fq.
  kFrobenius,
};

class FieldProbe {
 public:
  virtual ~FieldProbe() = default;

  // Applies `operation` to an element `count` times, each waiting for the last.
  virtual void Repeat(FieldOperation operation, int count) = 0;
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_PROBES_H_
