#include "client/cli/load/measure/histogram.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <new>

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

}  // namespace pairingd::load
