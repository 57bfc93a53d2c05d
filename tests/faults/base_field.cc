#include "tests/faults/base_field.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "openssl/bn.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/modulus.h"
#include "tests/e2e/number.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

constexpr int kLimbBits[] = {52, 64};

int BitLength(std::string_view integer) {
  return BN_num_bits(ToNumber(integer).get());
}

// The integer that has every bit from `low` to below `high`, except in each
// second run of `period` bits.
std::string Ones(int low, int high, int period = 1 << 20) {
  const Number number = ToNumber("");
  for (int bit = low; bit < high; ++bit) {
    if ((bit - low) / period % 2 == 0) BN_set_bit(number.get(), bit);
  }
  return ToBytes(number, (high + 7) / 8);
}

int Power(int base, int exponent) {
  return exponent == 0 ? 1 : base * Power(base, exponent - 1);
}

int DigitsPerByte(int characteristic) { return characteristic == 2 ? 8 : 5; }

}  // namespace

std::vector<std::string> CarryChains(const std::string& modulus) {
  const Modulus m(modulus);
  const int bits = BitLength(modulus);
  std::vector<std::string> chains = {Ones(0, bits - 1), m.Invert("\2")};
  for (const int limb : kLimbBits) {
    const int top = (bits - 2) / limb * limb;
    chains.insert(chains.end(),
                  {Ones(0, limb), Ones(0, top), Ones(top, top + 1),
                   Ones(limb, bits - 1), Ones(0, bits - 1, limb)});
  }
  std::vector<std::string> residues;
  for (const std::string& chain : chains) {
    residues.push_back(m.Reduce(chain));
    residues.push_back(m.Negate(chain));
  }
  return residues;
}

BaseField::BaseField(const SuiteVectors& suite) {
  if (suite.parameters.contains("p")) {
    p_ = FromHex(suite.parameters.at("p"));
    bytes_ = p_.size();
    flag_bits_ = FlagBits(suite);
    return;
  }
  characteristic_ = suite.suite.starts_with("ss3") ? 3 : 2;
  degree_ = std::stoi(suite.parameters.at("field_polynomial").substr(2));
  bytes_ = degree_ / DigitsPerByte(characteristic_) + 1;
}

std::vector<std::string> BaseField::Units() const {
  std::vector<std::string> units = {Zero().substr(1) + '\1'};
  if (characteristic_ == 3) units.push_back(Zero().substr(1) + '\2');
  if (!p_.empty()) units.push_back(Modulus(p_).Negate("\1"));
  return units;
}

std::vector<std::string> BaseField::Aliases(std::string_view element) const {
  std::vector<std::string> aliases;
  if (!p_.empty()) {
    const Number sum = ToNumber(element);
    BN_add(sum.get(), sum.get(), ToNumber(p_).get());
    if (BN_num_bytes(sum.get()) > bytes_) return {};
    const std::string alias = ToBytes(sum, bytes_);
    if (((alias[0] ^ element[0]) & flag_bits_) != 0) return {};
    return {alias};
  }
  const auto add = [&](size_t position, int amount) {
    const int byte = static_cast<uint8_t>(element[position]) + amount;
    if (byte > 255) return false;
    aliases.emplace_back(element)[position] = static_cast<char>(byte);
    return true;
  };
  const int digits = DigitsPerByte(characteristic_);
  for (int spare = degree_ % digits; spare < digits; ++spare) {
    add(0, Power(characteristic_, spare));
  }
  // Five trits leave 13 values of a byte unused.
  for (size_t i = bytes_; characteristic_ == 3 && i-- > 0;) {
    if (add(i, 243)) break;
  }
  return aliases;
}

std::vector<std::string> BaseField::Extremes() const {
  if (p_.empty()) return DensePolynomials();
  // A kernel holds x R, where R is 2 to a whole number of limbs, with or
  // without one to spare.
  const Modulus p(p_);
  std::vector<std::string> factors = {"\1"};
  for (const int limb : kLimbBits) {
    const int least = (BitLength(p_) + limb - 1) / limb * limb;
    for (const int bits : {least, least + limb}) {
      factors.push_back(p.Invert(Ones(bits, bits + 1)));
    }
  }
  std::vector<std::string> extremes;
  for (const std::string& chain : CarryChains(p_)) {
    for (const std::string& factor : factors) {
      extremes.push_back(p.Multiply(chain, factor));
    }
  }
  // The avx2 kernel, which takes the primes of BN and BLS12 curves, has signed
  // limbs. They carry at half the radix, and R is the weight of the top one.
  const int bits = BitLength(p_);
  if (bits < 250 || bits > 384) return extremes;
  const int limbs = (bits + 50) / 48;
  const int radix = (bits + 2 + limbs) / limbs;
  const int top = radix * (limbs - 1);
  const Number halves = ToNumber("");
  for (int bit = radix - 1; bit < top; bit += radix) {
    BN_set_bit(halves.get(), bit);
  }
  const std::string factor = p.Invert(Ones(top, top + 1));
  for (const std::string& chain : {ToBytes(halves, p_.size()), Ones(0, top),
                                   Ones(0, top, radix), p.Invert("\2")}) {
    extremes.push_back(p.Multiply(chain, factor));
    extremes.push_back(p.Negate(extremes.back()));
  }
  return extremes;
}

// All but the last byte's digits are the same. Products by Kronecker
// substitution add them up as integers.
std::vector<std::string> BaseField::DensePolynomials() const {
  const int digits = DigitsPerByte(characteristic_);
  const int full = Power(characteristic_, digits) - 1;
  std::vector<std::string> polynomials;
  for (int i = 0; i < 120; ++i) {
    const int fill = characteristic_ == 3 && i % 2 == 1 ? full / 2 : full;
    std::string& bytes = polynomials.emplace_back(bytes_, fill);
    bytes.front() = fill % Power(characteristic_, degree_ % digits);
    bytes.back() = full - i;
  }
  return polynomials;
}

}  // namespace pairingd::test
