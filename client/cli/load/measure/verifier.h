// Keeps count of wrong answers, and a fair sample of values to compute again.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_VERIFIER_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_VERIFIER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "client/cli/load/measure/questions.h"

namespace pairingd::load {

// A value or a point that the server gave.
struct Sample {
  Question question;
  // Which of a blinding's exponents it is for.
  int exponent;
  std::string value;
};

struct Verification {
  // How many were compared with the right answer.
  int64_t values = 0;
  int64_t verdicts = 0;
  int64_t wrong = 0;
  std::string first_wrong;
  // Why a sample could not be computed again.
  absl::Status status;
};

// Thread-safe.
class Verifier {
 public:
  // The right value for each sample, in order.
  using Oracle = std::function<absl::StatusOr<std::vector<std::string>>(
      const std::vector<Sample>&)>;

  Verifier(size_t sample_size, size_t value_bytes, uint64_t seed)
      : sample_size_(sample_size), value_bytes_(value_bytes), random_(seed) {}

  void OnValue(const Question& question, int exponent, std::string_view value);
  void OnVerdict(const Question& question, bool equal);
  // `fault` completes "the answer ...".
  void OnWrong(const Question& question, std::string_view fault);

  // Compares the sample with the oracle's values, and starts a new one. Returns
  // all that has been found so far.
  Verification Verify(const Oracle& oracle);

 private:
  const size_t sample_size_;
  const size_t value_bytes_;

  absl::Mutex mutex_;
  Random random_ ABSL_GUARDED_BY(mutex_);
  uint64_t seen_ ABSL_GUARDED_BY(mutex_) = 0;
  std::vector<Sample> samples_ ABSL_GUARDED_BY(mutex_);
  Verification found_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_VERIFIER_H_
