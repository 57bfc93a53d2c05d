// Every pairing of Cesena's "Pairing with supersingular trace zero varieties
// revisited", on tz2-103, for tests and benchmarks.

#ifndef PAIRINGD_CORE_PAPERS_CESENA_PAIRINGS_H_
#define PAIRINGD_CORE_PAPERS_CESENA_PAIRINGS_H_

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace pairingd::core::cesena {

enum class Method {
  kTateOnL,
  kTateOnN,
  kEta,
  kEtaByHalving,
  kEtaT,
  kEtaTByHalving,
  kOptimalAte,
  kTateBySigma,
  kTzv,
  kTzvInThreeLoops,
  kTzvWithStoredMultiples,
};

// A pair of points in each lane of one kernel.
class Pairings {
 public:
  virtual ~Pairings() = default;

  virtual int lanes() const = 0;

  // Takes lanes() compressed points on each side, and stores the multiples of
  // the first. Dies on the identity or an invalid point.
  virtual void SetOperands(std::span<const std::string> p,
                           std::span<const std::string> q) = 0;

  // The method's Miller loop and final exponentiation, with the one inversion
  // that ends it. The result is a fixed power of the Tate pairing.
  virtual void Compute(Method method) = 0;

  // What the slowest of three processors does for kTzvInThreeLoops: its own
  // loop, then the end. The other two loops are those of the last such Compute.
  virtual void RepeatLastTzvLoop() = 0;

  // Turns the last result into the Tate pairing, in the FULL encoding.
  virtual std::vector<std::string> TateValues() const = 0;
};

std::unique_ptr<Pairings> CreatePortablePairings();
// Only where CpuRuns(Kernel::kAvx512).
std::unique_ptr<Pairings> CreateAvx512Pairings();

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_PAIRINGS_H_
