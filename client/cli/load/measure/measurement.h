// The load of one run, what came of it, and how its figures are written for
// people. NaN is written as a dash.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_MEASURE_MEASUREMENT_H_
#define PAIRINGD_CLIENT_CLI_LOAD_MEASURE_MEASUREMENT_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/load/measure/timeline.h"

namespace pairingd::load {

// "0.5", "12.3", "1,234,567".
std::string Number(double value);
// "412 µs", "1.9 s".
std::string Time(double seconds);
// 0.125 is "12.5%".
std::string Percent(double share);

struct Load {
  // Calls a second, in an open loop, where calls fall due on a schedule. Absent
  // means a closed loop, where a call is due as soon as there is room for it.
  std::optional<double> rate;
  int max_in_flight = 1;
  double seconds = 0;
  // How long a call may take before it fails of itself.
  double timeout = 0;
};

// What the server says of the suite.
struct SuiteFacts {
  std::string kernel;
  std::string encoding;
  int value_bytes = 0;
};

// What calls asked for and got. A result is a value, a point or a verdict.
struct Totals {
  Totals& operator+=(const Totals& other) {
    results += other.results;
    cache_lookups += other.cache_lookups;
    cache_hits += other.cache_hits;
    request_bytes += other.request_bytes;
    response_bytes += other.response_bytes;
    return *this;
  }

  // This is NaN, like every ratio here, if there is nothing to divide by.
  double PerResult(double amount) const;
  double CacheHitRate() const;

  int64_t results = 0;
  // Answers that say whether the cache had their base. A check's does not.
  int64_t cache_lookups = 0;
  int64_t cache_hits = 0;
  int64_t request_bytes = 0;
  int64_t response_bytes = 0;
};

struct Failures {
  int64_t calls = 0;
  std::string first_message;
};

struct Measurement {
  double CallsPerSecond() const { return answered / seconds; }
  double ResultsPerSecond() const { return totals.results / seconds; }

  // Why the run misses an objective for the 99th percentile. Empty if it meets
  // it, which also takes an answer to every call and no growing backlog.
  std::string Shortfall(double p99) const;

  // Why the figures may say more of the tool than of the server, if they do.
  std::optional<std::string> ToolBottleneck() const;

  Load load;
  // From the start until the last call ended.
  double seconds = 0;
  bool cut_short = false;
  // Why the server would take none of these calls, if it would not.
  std::optional<std::string> refusal;

  // Each call that was due is one of these three.
  int64_t answered = 0;
  int64_t failed = 0;
  int64_t unsent = 0;
  // By gRPC code.
  std::map<std::string, Failures> errors;
  Totals totals;

  // Latency counts from when a call was due. Calls that timed out or were never
  // sent count with the time that they had waited. Other failures do not count,
  // since a quick refusal would flatter the server.
  Histogram latency;
  std::vector<Interval> timeline;

  // Calls that found max_in_flight others unanswered.
  int64_t held = 0;
  // In an open loop, how late each call left by the tool's own fault.
  Histogram lag;
  // The share of its time in which the sender had nothing to wait for.
  double sender_busy = 0;
  // The CPU time of this process, and the processors that it may use.
  double cpu_seconds = 0;
  int processors = 1;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_MEASURE_MEASUREMENT_H_
