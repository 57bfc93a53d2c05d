// The known answers in tests/vectors/, as bytes in the wire format. A file that
// is missing or malformed ends the test.

#ifndef PAIRINGD_TESTS_SUPPORT_VECTORS_H_
#define PAIRINGD_TESTS_SUPPORT_VECTORS_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pairingd::test {

// One pairing value. `t6` is empty on a suite without that encoding.
struct ValueVector {
  std::string full;
  std::string t2;
  std::string t6;
};

// value = e(g1, g2). Points are in the suite's default encoding throughout,
// and any of them may be the identity.
struct PairVector {
  std::string g1;
  std::string g2;
  ValueVector value;
};

// value = e(g1, g2)^exponent. The exponent may be zero or above the order.
struct BlindVector {
  std::string g1;
  std::string g2;
  std::string exponent;
  ValueVector value;
};

// result = [scalar]point.
struct MultiplyVector {
  std::string group;  // "g1" or "g2"
  std::string point;
  std::string scalar;
  std::string result;
  std::string result_uncompressed;
};

// Bytes that a decoder must refuse.
struct InvalidVector {
  // bn254's x without its y is invalid only big-endian. arkworks reads it
  // backwards, as some compressed point.
  bool MayBeArkworksCompressed() const { return why == "EIP-196/197: x alone"; }

  std::string kind;  // "g1", "g2" or "value"
  std::string bytes;
  std::string why;
};

// A message's hash, uncompressed.
struct HashVector {
  std::string group;  // "g1" or "g2"
  std::string message;
  std::string dst;
  std::string result;
  // In place of SHA-256.
  bool keccak = false;
};

struct SuiteVectors {
  std::string suite;
  // As the file has them: prose, or integers in hex.
  std::map<std::string, std::string> parameters;
  std::string order;
  // The generators.
  std::string g1;
  std::string g2;
  std::vector<PairVector> pair;
  std::vector<BlindVector> blind;
  std::vector<MultiplyVector> multiply;
  std::vector<InvalidVector> invalid;
  std::vector<HashVector> hash;
};

// The names of the suites that have a file, sorted.
std::vector<std::string> SuitesWithVectors();

SuiteVectors LoadVectors(std::string_view suite);

// `hex` has an even number of digits and no prefix.
std::string FromHex(std::string_view hex);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_SUPPORT_VECTORS_H_
