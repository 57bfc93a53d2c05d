#include "client/cli/load/measure/verifier.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/questions.h"

namespace pairingd::load {

// Reservoir sampling: every value so far is equally likely to be kept.
void Verifier::OnValue(const Question& question, int exponent,
                       std::string_view value) {
  if (value.size() != value_bytes_) {
    return OnWrong(question, "has the wrong length");
  }
  absl::MutexLock lock(mutex_);
  const uint64_t place = random_.Next() % ++seen_;
  if (samples_.size() < sample_size_) {
    samples_.push_back({question, exponent, std::string(value)});
  } else if (place < sample_size_) {
    samples_[place] = {question, exponent, std::string(value)};
  }
}

void Verifier::OnVerdict(const Question& question, bool equal) {
  if (equal != question.equal) {
    OnWrong(question, equal ? "should be false" : "should be true");
  }
  absl::MutexLock lock(mutex_);
  ++found_.verdicts;
}

void Verifier::OnWrong(const Question& question, std::string_view fault) {
  absl::MutexLock lock(mutex_);
  if (found_.wrong++ > 0) return;
  found_.first_wrong = absl::StrCat("the answer to a ", Name(question.kind),
                                    " on base ", question.base, " ", fault);
}

Verification Verifier::Verify(const Oracle& oracle) {
  std::vector<Sample> samples;
  {
    absl::MutexLock lock(mutex_);
    samples.swap(samples_);
    seen_ = 0;
  }
  absl::StatusOr<std::vector<std::string>> right = std::vector<std::string>();
  if (!samples.empty()) right = oracle(samples);
  if (!right.ok()) samples.clear();
  for (size_t i = 0; i < samples.size(); ++i) {
    if (samples[i].value != (*right)[i]) {
      OnWrong(samples[i].question, "is not what the curve gives");
    }
  }
  absl::MutexLock lock(mutex_);
  found_.values += samples.size();
  found_.status.Update(right.status());
  return found_;
}

}  // namespace pairingd::load
