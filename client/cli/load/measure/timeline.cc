#include "client/cli/load/measure/timeline.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

#include "hdr/hdr_histogram.h"

namespace pairingd::load {
namespace {

constexpr double kNanosecond = 1e-9;
constexpr int64_t kResolution = 64;
// Over eleven days, which is longer than any run.
constexpr double kLongest = 1e15;

hdr_histogram* Allocate(int significant_digits) {
  hdr_histogram* histogram = nullptr;
  if (hdr_init(kResolution, kLongest, significant_digits, &histogram) != 0) {
    throw std::bad_alloc();
  }
  return histogram;
}

}  // namespace

Histogram::Histogram(int significant_digits)
    : nanoseconds_(Allocate(significant_digits), hdr_close) {}

void Histogram::Record(double seconds, int64_t count) {
  hdr_record_values(nanoseconds_.get(),
                    std::clamp(seconds / kNanosecond, 0.0, kLongest), count);
}

void Histogram::Add(const Histogram& other) {
  hdr_add(nanoseconds_.get(), other.nanoseconds_.get());
}

int64_t Histogram::count() const { return nanoseconds_->total_count; }

double Histogram::Percentile(double percent) const {
  if (count() == 0) return NAN;
  return hdr_value_at_percentile(nanoseconds_.get(), percent) * kNanosecond;
}

double Histogram::Mean() const {
  return count() == 0 ? NAN : hdr_mean(nanoseconds_.get()) * kNanosecond;
}

void Timeline::Bin::Add(const Bin& other) {
  answered += other.answered;
  failed += other.failed;
  latency.Add(other.latency);
}

Timeline::Bin& Timeline::At(double time) {
  for (; time >= kMaxIntervals * width_; width_ *= 2) {
    std::vector<Bin> wider;
    for (size_t i = 0; i < bins_.size(); i += 2) {
      wider.push_back(std::move(bins_[i]));
      if (i + 1 < bins_.size()) wider.back().Add(bins_[i + 1]);
    }
    bins_ = std::move(wider);
  }
  const size_t index = time / width_;
  if (index >= bins_.size()) bins_.resize(index + 1);
  return bins_[index];
}

void Timeline::RecordLatency(double due, double seconds, int64_t count) {
  At(due).latency.Record(seconds, count);
}

void Timeline::RecordEnd(double time, bool answered) {
  Bin& bin = At(time);
  ++(answered ? bin.answered : bin.failed);
}

std::vector<Interval> Timeline::Finish(double seconds) {
  At(seconds);
  const size_t count = std::max(1.0, std::round(seconds / width_));
  for (; bins_.size() > count; bins_.pop_back()) {
    bins_[count - 1].Add(bins_.back());
  }

  std::vector<Interval> intervals;
  for (const Bin& bin : bins_) {
    const double start = intervals.size() * width_;
    intervals.push_back({start, width_, bin.answered, bin.failed,
                         bin.latency.Percentile(50), bin.latency.Percentile(99),
                         bin.latency.Percentile(100)});
  }
  intervals.back().seconds = seconds - intervals.back().start;
  return intervals;
}

}  // namespace pairingd::load
