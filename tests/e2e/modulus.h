// Modular arithmetic on big-endian byte strings, by OpenSSL.

#ifndef PAIRINGD_TESTS_E2E_MODULUS_H_
#define PAIRINGD_TESTS_E2E_MODULUS_H_

#include <string>
#include <string_view>

namespace pairingd::test {

// Operands have any length. Results are reduced, and as long as the modulus.
class Modulus {
 public:
  explicit Modulus(std::string_view modulus) : modulus_(modulus) {}

  bool IsReduced(std::string_view a) const;
  std::string Reduce(std::string_view a) const { return Add(a, ""); }
  std::string Add(std::string_view a, std::string_view b) const;
  std::string Negate(std::string_view a) const;
  std::string Multiply(std::string_view a, std::string_view b) const;
  // Zero for zero.
  std::string Invert(std::string_view a) const;

 private:
  std::string modulus_;
};

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_MODULUS_H_
