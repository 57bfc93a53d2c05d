// Records latency and throughput through a run, in bounded memory.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_TIMELINE_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_TIMELINE_H_

#include <cstdint>
#include <memory>
#include <vector>

struct hdr_histogram;  // NOLINT(readability-identifier-naming)

namespace pairingd::load {

// An HdrHistogram of times in seconds. Its size is fixed when it is made.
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

struct Interval {
  double start;
  double seconds;
  // Of the calls that ended in the interval.
  int64_t answered;
  int64_t failed;
  // Of the calls that were due in it. NaN if none was timed.
  double p50;
  double p99;
  double max;
};

// Intervals double in length whenever there would be too many.
class Timeline {
 public:
  static constexpr int kMaxIntervals = 120;

  void RecordLatency(double due, double seconds, int64_t count);
  void RecordEnd(double time, bool answered);

  // Returns the intervals of a run of that length. A short remainder joins the
  // interval before it.
  std::vector<Interval> Finish(double seconds);

 private:
  struct Bin {
    void Add(const Bin& other);

    int64_t answered = 0;
    int64_t failed = 0;
    Histogram latency{2};
  };

  Bin& At(double time);

  double width_ = 0.125;
  std::vector<Bin> bins_;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_TIMELINE_H_
