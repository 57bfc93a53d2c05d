// Faults that clang-tidy must find in a header.

#ifndef PAIRINGD_TESTS_LINT_PLANTED_H_
#define PAIRINGD_TESTS_LINT_PLANTED_H_

namespace pairingd::test {

// Next: misc-definitions-in-headers
int DefinedInHeader() { return 0; }

// Only an instantiation shows this one.
template <typename T>
double Half(T value) {
  // Next: bugprone-integer-division
  return 1.0 + value / 2;
}

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_LINT_PLANTED_H_
