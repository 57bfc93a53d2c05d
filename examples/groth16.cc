// Verifies snarkjs's Groth16 proofs on bn254 and bls12-381, each in one Check.
//
//   groth16 [ADDRESS] groth16.json
//
// The file lists objects that hold snarkjs's three files under the names
// `verification_key`, `proof` and `public`.
//
// A public input x and x + r satisfy the same equation, so a verifier that took
// both would let one proof spend two nullifiers. The server refuses x + r.

#include <cstddef>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "client/client.h"
#include "examples/example.h"
#include "nlohmann/json.hpp"

namespace pairingd::examples {
namespace {

using client::Fixed;
using client::MakeFactor;
using client::Pairing;
using ::nlohmann::json;

// Big-endian, and not reduced.
std::string FromDecimal(const std::string& digits, size_t size) {
  std::string bytes(size, '\0');
  bool valid = !digits.empty();
  for (const char digit : digits) {
    unsigned carry = digit - '0';
    valid &= carry < 10;
    for (size_t i = size; i-- > 0; carry >>= 8) {
      carry += 10 * static_cast<unsigned char>(bytes[i]);
      bytes[i] = static_cast<char>(carry);
    }
    valid &= carry == 0;
  }
  if (!valid) throw std::runtime_error("not a number that fits: " + digits);
  return bytes;
}

// snarkjs writes [x, y, 1], and in G2 each of the three as [c0, c1].
v1::Point ReadPoint(const json& point, size_t size) {
  if (point.at(2) != "1" && point.at(2) != json::array({"1", "0"})) {
    throw std::runtime_error("a point is not affine");
  }
  std::string bytes;
  for (const int i : {0, 1}) {
    const json& x = point.at(i);
    bytes += x.is_array()
                 ? FromDecimal(x.at(1), size) + FromDecimal(x.at(0), size)
                 : FromDecimal(x, size);
  }
  return client::EncodedPoint(bytes, v1::POINT_ENCODING_UNCOMPRESSED);
}

// e(A, B) = e(alpha, beta) e(C, delta) e(IC[0], gamma) and, for each input x,
// e(IC[i], gamma)^x. The server caches every pairing of two fixed points.
v1::CheckRequest ProofCheck(const json& key, const json& proof,
                            const json& inputs) {
  const bool is_bn = key.at("curve") == "bn128";
  if (!is_bn && key.at("curve") != "bls12381") {
    throw std::runtime_error("the curve is neither bn128 nor bls12381");
  }
  if (inputs.size() + 1 != key.at("IC").size()) {
    throw std::runtime_error("the key is for another number of inputs");
  }
  const auto point = [&](const json& p) {
    return ReadPoint(p, is_bn ? 32 : 48);
  };
  const auto fixed = [&](const char* name) {
    return Fixed(point(key.at(name)));
  };
  const auto input_base = [&](size_t i) {
    return Pairing(Fixed(point(key.at("IC").at(i))), fixed("vk_gamma_2"));
  };
  std::vector<v1::Factor> right = {
      MakeFactor(Pairing(fixed("vk_alpha_1"), fixed("vk_beta_2"))),
      MakeFactor(Pairing(point(proof.at("pi_c")), fixed("vk_delta_2"))),
      MakeFactor(input_base(0))};
  for (size_t i = 0; i < inputs.size(); ++i) {
    right.push_back(
        MakeFactor(input_base(i + 1), FromDecimal(inputs.at(i), 64)));
  }
  return client::MakeCheckRequest(
      is_bn ? "bn254" : "bls12-381",
      {MakeFactor(Pairing(point(proof.at("pi_a")), point(proof.at("pi_b"))))},
      right);
}

bool VerifyAll(const client::Client& client, const std::string& path) {
  const json items = json::parse(Open(path));
  bool all_valid = !items.empty();
  for (const json& item : items) {
    const v1::CheckRequest request = ProofCheck(
        item.at("verification_key"), item.at("proof"), item.at("public"));
    const std::string verdict = Verdict(client.Check(request));
    std::cout << request.suite() << ": " << verdict << '\n';
    all_valid &= verdict == "valid";
  }
  return all_valid;
}

}  // namespace
}  // namespace pairingd::examples

int main(int argc, char** argv) {
  namespace examples = pairingd::examples;
  return examples::Main(argc, argv, "FILE", examples::VerifyAll);
}
