// What the tables of Granger, Page and Stam and of Yoshitomi et al. share:
// random operands on a curve in characteristic 3, and ways to time probes.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_TERNARY_OPERANDS_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_TERNARY_OPERANDS_H_

#include <string>
#include <vector>

#include "core/base/big_uint.h"
#include "core/group/scalar.h"
#include "core/papers/granger_page_stam/probes.h"
#include "core/papers/granger_page_stam/served_suite.h"
#include "core/suite/suite.h"
#include "tests/bench/papers/columns.h"
#include "tests/bench/papers/timing.h"

namespace pairingd::bench {

// The same on every run. An Operation from here must not outlive this object.
class TernaryOperands {
 public:
  TernaryOperands(int m, bool avx512);

  // Below r.
  const std::vector<core::BigUint>& exponents() const { return exponents_; }
  // A point, uncompressed, and a pairing value.
  std::string Point() const;
  std::string Value(core::Encoding encoding) const;

  Operation Pairing(core::gps::PairingProbe& probe) const;

  // The server's constant-time steps, on decoded operands and with no table.
  Operation ServedPairing() const;
  Operation ServedPower() const;
  Operation ServedMultiple() const;

 private:
  core::gps::ServedSuite served_;
  std::vector<core::BigUint> exponents_;
  // One element each.
  std::vector<core::Scalar> k_;
  std::vector<core::Element> p_, q_, value_;
};

// The latency of one `operation`, in nanoseconds.
Cell Latency(std::string label, core::gps::FieldProbe& probe,
             core::gps::FieldOperation operation, double printed = 0);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_TERNARY_OPERANDS_H_
