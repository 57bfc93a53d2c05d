// Verifies snarkjs's Groth16 proofs on bn254 and bls12-381, all in one Batch.
//
//   groth16 [ADDRESS] groth16.json
//
// The file lists objects that hold snarkjs's three files under the names
// `verification_key`, `proof` and `public`.
//
// A public input x and x + r satisfy the same equation, so a verifier that took
// both would let one proof spend two nullifiers. The server refuses x + r.

#include <cstddef>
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

constexpr size_t kScalarBytes = 32;
constexpr v1::PointEncoding kEncoding = v1::POINT_ENCODING_UNCOMPRESSED;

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
std::string ReadPoint(const json& point, size_t size) {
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
  return bytes;
}

// e(A, B) = e(alpha, beta) e(C, delta) e(IC[0] + x1 IC[1] + ..., gamma), for
// the inputs x. Proofs under one key share its fixed points, so the server
// merges all their pairs but e(A, B).
v1::CheckRequest ProofCheck(const json& key, const json& proof,
                            const json& inputs) {
  const bool is_bn = key.at("curve") == "bn128";
  if (!is_bn && key.at("curve") != "bls12381") {
    throw std::runtime_error("the curve is neither bn128 nor bls12381");
  }
  if (inputs.size() + 1 != key.at("IC").size()) {
    throw std::runtime_error("the key is for another number of inputs");
  }
  const size_t size = is_bn ? 32 : 48;
  const auto point = [&](const json& p) {
    return client::EncodedPoint(ReadPoint(p, size), kEncoding);
  };
  const auto fixed = [&](const char* name) {
    return Fixed(point(key.at(name)));
  };
  std::string points;
  for (const json& p : key.at("IC")) points += ReadPoint(p, size);
  std::string scalars = FromDecimal("1", kScalarBytes);
  for (const json& x : inputs) scalars += FromDecimal(x, kScalarBytes);
  const v1::Point sum = client::WithScalars(
      Fixed(client::SumOfPoints(points, kEncoding)), scalars);
  v1::CheckRequest check = client::MakeCheckRequest(
      is_bn ? "bn254" : "bls12-381",
      {MakeFactor(Pairing(point(proof.at("pi_a")), point(proof.at("pi_b"))))},
      {MakeFactor(Pairing(fixed("vk_alpha_1"), fixed("vk_beta_2"))),
       MakeFactor(Pairing(point(proof.at("pi_c")), fixed("vk_delta_2"))),
       MakeFactor(Pairing(sum, fixed("vk_gamma_2")))});
  // EIP-197 accepts the identity too, and the sums can then merge.
  check.mutable_allow()->set_identity(true);
  return check;
}

bool VerifyAll(const client::Client& client, const std::string& path) {
  std::vector<Claim> claims;
  for (const json& item : json::parse(Open(path))) {
    const v1::CheckRequest check = ProofCheck(
        item.at("verification_key"), item.at("proof"), item.at("public"));
    claims.push_back({check.suite(), check});
  }
  return VerifyTogether(client, claims);
}

}  // namespace
}  // namespace pairingd::examples

int main(int argc, char** argv) {
  namespace examples = pairingd::examples;
  return examples::Main(argc, argv, "FILE", examples::VerifyAll);
}
