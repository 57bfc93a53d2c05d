// The question that Granger, Page and Stam's section 4.3 leaves: what the
// quotient group saves on BLS12-381.

#ifndef PAIRINGD_TESTS_BENCH_PAPERS_GPS_SEXTIC_H_
#define PAIRINGD_TESTS_BENCH_PAPERS_GPS_SEXTIC_H_

#include <memory>
#include <ostream>

namespace pairingd::bench {

// The steps of a power of a pairing value.
class SexticSteps {
 public:
  enum class Step {
    kProduct,
    kCyclotomicSquare,
    kMixedProduct,
    kQuotientSquare,
  };

  virtual ~SexticSteps() = default;

  virtual int lanes() const = 0;
  virtual void Repeat(Step step, int count) = 0;
};

// Only where CpuRuns(Kernel::kAvx512).
std::unique_ptr<SexticSteps> Avx512SexticSteps();

void PrintSexticSteps(std::ostream& out);

}  // namespace pairingd::bench

#endif  // PAIRINGD_TESTS_BENCH_PAPERS_GPS_SEXTIC_H_
