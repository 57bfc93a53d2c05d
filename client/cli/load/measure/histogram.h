// An HdrHistogram of times, in seconds.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_HISTOGRAM_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_HISTOGRAM_H_

#include <cstdint>
#include <memory>

struct hdr_histogram;  // NOLINT(readability-identifier-naming)

namespace pairingd::load {

// Its size is fixed when it is made.
class Histogram {
 public:
  explicit Histogram(int significant_digits = 3);

  void Record(double seconds, int64_t count = 1);
  void Add(const Histogram& other);

  int64_t count() const;
  // These are NaN while it is empty. Percentile(100) is the greatest.
  double Percentile(double percent) const;
  double Mean() const;

 private:
  std::unique_ptr<hdr_histogram, void (*)(hdr_histogram*)> nanoseconds_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_HISTOGRAM_H_
