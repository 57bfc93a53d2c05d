// The search for the highest rate that meets an objective.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_SWEEP_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_SWEEP_H_

#include <optional>

namespace pairingd::load {

// Doubles or halves the rate until one has met the objective and one has
// missed it, and then bisects until the two are within 5%.
class Sweep {
 public:
  explicit Sweep(double first_rate) : first_rate_(first_rate) {}

  // The rate to try, or nothing if the search is over. It gives up after
  // halving the first rate four times in vain, or on reaching kMaxRate.
  std::optional<double> Next() const;

  void Record(double rate, bool met) { (met ? met_ : missed_) = rate; }

 private:
  const double first_rate_;
  // The highest that met it, and the lowest that missed.
  std::optional<double> met_;
  std::optional<double> missed_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_SWEEP_H_
