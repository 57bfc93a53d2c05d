// The encodings of docs/wire-format.md that the vectors do not list, derived
// from those that they do. It shares no code with the server.

#ifndef PAIRINGD_TESTS_E2E_FORMATS_H_
#define PAIRINGD_TESTS_E2E_FORMATS_H_

#include <string>
#include <string_view>
#include <vector>

#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

// The encodings that the suite must have, its default first.
std::vector<v1::Encoding> ValueEncodings(const SuiteVectors& suite);
std::vector<v1::PointEncoding> PointEncodings(const SuiteVectors& suite);

// `value` need not be valid: what was wrong with it stays wrong. Only the
// member from which `encoding` derives is read.
std::string EncodeValue(const SuiteVectors& suite, const ValueVector& value,
                        v1::Encoding encoding);

// From the uncompressed form of a point of bls12-381.
std::string ToEip2537(std::string_view uncompressed);

// Whether the suite's own two forms of a point are ZCash's.
bool HasZcashFlags(const SuiteVectors& suite);
// The bits that some form takes for flags, in a coordinate's highest byte.
int FlagBits(const SuiteVectors& suite);
bool IsCompressed(v1::PointEncoding encoding);
bool IsArkworks(v1::PointEncoding encoding);

// A point in any of the suite's encodings, but in COMPRESSED only on bn254.
std::string FromUncompressed(const SuiteVectors& suite,
                             std::string_view uncompressed,
                             v1::PointEncoding encoding);

// The value 1.
ValueVector IdentityValue(const SuiteVectors& suite);

// In the suite's default encoding.
std::string IdentityPoint(const SuiteVectors& suite, v1::Group group);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_FORMATS_H_
