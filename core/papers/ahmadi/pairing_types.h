// The paper's three pairings (section 5.1) and the methods of its Table 2, on
// wire bytes and over fields that count their operations.
//
// Type I is the suite ssp-1536, type II ss2-1223, and type III ss3-509.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_PAIRING_TYPES_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_PAIRING_TYPES_H_

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/big_uint.h"
#include "core/papers/counting_field.h"

namespace pairingd::core::ahm {

struct Method {
  // A NAF is in radix 3 on type III. The other two are for type I, and the
  // Lucas ladder for its values alone.
  enum Kind { kNaf, kTwoTableComb, kLucas };

  Kind kind;
  int width = 0;
};

struct Outcome {
  // Compressed points, or values in the FULL encoding.
  std::vector<std::string> results;
  // What a fixed base or point needs only once.
  OperationCounts precomputation;
  // The rest, for all results together, up to their projective form.
  OperationCounts work;
};

// A function dies on an operand that is malformed
// or a method that the type lacks.
class PairingType {
 public:
  virtual ~PairingType() = default;

  virtual std::string_view suite() const = 0;
  virtual const BigUint& order() const = 0;
  virtual std::string generator() const = 0;

  // The served pairing, of points other than the identity. Only type I has
  // anything to precompute for a fixed `p`.
  virtual Outcome PairVartime(std::string_view p, std::string_view q,
                              bool fixed) const = 0;

  // One result for each of `multipliers`, which need not be reduced.
  virtual Outcome MultiplyVartime(std::string_view point,
                                  std::span<const BigUint> multipliers,
                                  Method method) const = 0;
  virtual Outcome PowerVartime(std::string_view value,
                               std::span<const BigUint> multipliers,
                               Method method) const = 0;
};

std::unique_ptr<PairingType> CreateTypeI();
std::unique_ptr<PairingType> CreateTypeII();
std::unique_ptr<PairingType> CreateTypeIII();

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_PAIRING_TYPES_H_
