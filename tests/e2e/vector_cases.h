// A suite's vectors as cases.

#ifndef PAIRINGD_TESTS_E2E_VECTOR_CASES_H_
#define PAIRINGD_TESTS_E2E_VECTOR_CASES_H_

#include <string>

#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

// Every vector in every encoding. Each answer that needs an `allow`, or the
// right point encoding, is followed by its refusal without that, so a cache
// holds the answer when the refusal is due.
//
// The vectors have operands in one point encoding. `client` converts them, and
// the known answers show whether it did so rightly.
Cases VectorCases(const SuiteVectors& suite, const client::Client& client);

// Whether the vector is a point of the curve that lies outside the group.
bool IsOnCurve(const InvalidVector& vector);

// The vector's bytes if it is a point on the curve, and otherwise nothing. Only
// on bn254 and for arkworks's forms are they converted, so check their length.
std::string OutsideTheGroup(const SuiteVectors& suite,
                            const InvalidVector& vector,
                            v1::PointEncoding encoding);

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_E2E_VECTOR_CASES_H_
