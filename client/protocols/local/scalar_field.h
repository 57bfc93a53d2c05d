// Secret integers modulo a group's prime order r, on the routines that OpenSSL
// uses for its own private keys. Operands are big-endian and of any length, and
// a result is as long as r.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_LOCAL_SCALAR_FIELD_H_
#define PAIRINGD_CLIENT_PROTOCOLS_LOCAL_SCALAR_FIELD_H_

#include <cstddef>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"

namespace pairingd::protocols {

// Thread-safe; copies are cheap.
class ScalarField {
 public:
  // Returns InvalidArgument unless `order` is odd and above 1.
  static absl::StatusOr<ScalarField> Create(std::string_view order);

  size_t bits() const;
  size_t bytes() const { return (bits() + 7) / 8; }

  // So many uniform bytes, reduced, are within 2^-128 of uniform.
  size_t wide_bytes() const { return bytes() + 16; }

  // Whether 0 < a < r.
  bool IsUnit(std::string_view a) const;

  // A uniform unit.
  Secret Random() const;

  Secret Reduce(std::string_view a) const;
  // (a mod (r - 1)) + 1.
  Secret ReduceToUnit(std::string_view a) const;
  Secret Add(std::string_view a, std::string_view b) const;
  Secret Subtract(std::string_view a, std::string_view b) const;
  Secret Multiply(std::string_view a, std::string_view b) const;
  // Zero for zero.
  Secret Invert(std::string_view a) const;

 private:
  struct Modulus;
  class Calculation;

  ScalarField() = default;

  std::shared_ptr<const Modulus> modulus_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_LOCAL_SCALAR_FIELD_H_
