// Suites in which an element is its own logarithm modulo 2^61 - 1. They cover
// every shape of suite that the server must handle, in no time, and they crash
// if given an element of the wrong group, or another element's table or lines.

#ifndef PAIRINGD_SERVER_TESTING_TOY_SUITE_H_
#define PAIRINGD_SERVER_TESTING_TOY_SUITE_H_

#include <span>
#include <string_view>

#include "core/suite/registry.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {

// An element's string is a byte for the verdict that decoding it gives, and
// then the logarithm, padded to this length in the default encoding and to
// twice it in the other: UNCOMPRESSED, or FULL.
inline constexpr int kToyBytes = 9;

// toy-g1-lines, toy-g2-lines, toy-symmetric, and toy-broken, which has one lane
// and no lines.
std::span<const core::SuiteInfo> ToySuites();

// Reads protobuf's text format, in which $S is a toy suite, $G the generator,
// and $B a base. $0 is the element of logarithm 1, and $2 to $4 are strings
// that decode to those verdicts.
v1::Operation ParseToyOperation(std::string_view text);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_TESTING_TOY_SUITE_H_
