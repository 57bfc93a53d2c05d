// A server's Prometheus metrics at one moment.

#ifndef PAIRINGD_TESTS_SUPPORT_METRICS_H_
#define PAIRINGD_TESTS_SUPPORT_METRICS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace pairingd::test {

class Metrics {
 public:
  // Gets /metrics from `address`, which is 127.0.0.1:PORT.
  static absl::StatusOr<Metrics> Scrape(std::string_view address);

  // The total of the series of that name that have all of `labels`, each
  // written as name="value". NaN if there is none, so any comparison fails.
  double Sum(std::string_view name,
             const std::vector<std::string_view>& labels = {}) const;

  const std::string& text() const { return text_; }

 private:
  explicit Metrics(std::string text) : text_(std::move(text)) {}

  std::string text_;
};

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_SUPPORT_METRICS_H_
