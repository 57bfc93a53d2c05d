// Latency and throughput through a run, in bounded memory.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_TIMELINE_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_TIMELINE_H_

#include <cstdint>
#include <vector>

#include "client/cli/load/measure/histogram.h"

namespace pairingd::load {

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

  // For a run of that length, whose odd end joins the interval before it.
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
