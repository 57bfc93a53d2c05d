// What the server tells Prometheus. docs/operations.md describes each metric.
//
// Every series is made before the server listens, so recording takes no look-up
// in a family, and no label can come from a caller's text.

#ifndef PAIRINGD_SERVER_METRICS_METRICS_H_
#define PAIRINGD_SERVER_METRICS_METRICS_H_

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/engine/cache/cache.h"
#include "server/engine/check_stats.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/rpc/admission/admission.h"

namespace prometheus {
class Collectable;
class Counter;
class Exposer;
class Histogram;
class Registry;
}  // namespace prometheus

namespace pairingd::server {

// In the order of pairing.proto.
enum class Method {
  kListSuites,
  kPair,
  kBlind,
  kProduct,
  kCheck,
  kMultiply,
  kBatch,
  kStream,
};

inline constexpr int kMethodCount = static_cast<int>(Method::kStream) + 1;

class Metrics {
 public:
  // The suite labels of a request that names no served suite, and of one that
  // names several.
  static constexpr std::string_view kNoSuite = "none";
  static constexpr std::string_view kMixedSuites = "mixed";

  struct Options {
    std::string_view version;
    std::string_view kernel;
    int workers = 0;
    // Called at each scrape.
    std::function<CacheStats()> cache_stats;
    std::function<CheckStats()> check_stats;
    std::function<QueueStats()> queue_stats;
  };

  explicit Metrics(Options options);
  ~Metrics();

  // These three are not thread-safe.

  // Adds the series of a step, and of its suite if that is new.
  BatchObserver AddStep(std::string_view suite, std::string_view step);
  // Serves /metrics on `address`, HOST:PORT, and returns the port.
  absl::StatusOr<int> Serve(const std::string& address);
  // Ends scrapes, so that the functions in Options are no longer called.
  void StopServing();

  // `suite` has been added, or is one of the two above.
  void RecordRequest(Method method, std::string_view suite, Duration duration);
  void RecordError(Reason reason);

 private:
  void AddSuite(std::string_view suite);

  std::shared_ptr<prometheus::Registry> registry_;
  std::shared_ptr<prometheus::Collectable> readings_;
  std::map<std::string, std::array<prometheus::Histogram*, kMethodCount>,
           std::less<>>
      durations_;
  std::array<prometheus::Counter*, kReasonCount> errors_;
  std::unique_ptr<prometheus::Exposer> exposer_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_METRICS_METRICS_H_
