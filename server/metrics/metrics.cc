#include "server/metrics/metrics.h"

#include <chrono>
#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "prometheus/client_metric.h"
#include "prometheus/collectable.h"
#include "prometheus/counter.h"
#include "prometheus/exposer.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/labels.h"
#include "prometheus/metric_family.h"
#include "prometheus/metric_type.h"
#include "prometheus/registry.h"
#include "server/engine/cache/cache.h"
#include "server/engine/check_stats.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/rpc/admission/admission.h"

namespace pairingd::server {
namespace {

using Buckets = prometheus::Histogram::BucketBoundaries;

constexpr const char* kMethodNames[kMethodCount] = {
    "ListSuites", "Pair",     "Blind", "Product",
    "Check",      "Multiply", "Batch", "Stream"};

Buckets LatencyBuckets() {
  return {10e-6,  25e-6, 50e-6, 100e-6, 250e-6, 500e-6, 1e-3,
          2.5e-3, 5e-3,  10e-3, 25e-3,  50e-3,  0.1,    0.25,
          0.5,    1,     2.5,   5,      10};
}

Buckets FillBuckets() {
  return {0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1};
}

double Seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

// Figures that their owners keep anyway, read at each scrape.
class Readings : public prometheus::Collectable {
 public:
  explicit Readings(Metrics::Options options) : options_(std::move(options)) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    const CacheStats cache = options_.cache_stats();
    const CheckStats checks = options_.check_stats();
    const QueueStats queue = options_.queue_stats();
    return {
        Counter("pairingd_cache_hits_total",
                "Look-ups of a pairing value that the cache answered.",
                cache.values.hits),
        Counter("pairingd_cache_misses_total",
                "Look-ups of a pairing value that had to compute it.",
                cache.values.misses),
        Counter("pairingd_cache_point_hits_total",
                "Look-ups of a fixed point that the cache answered.",
                cache.points.hits),
        Counter("pairingd_cache_point_misses_total",
                "Look-ups of a fixed point that had to compute it.",
                cache.points.misses),
        Counter("pairingd_cache_evictions_total",
                "Values and points that were dropped to make room.",
                cache.evictions),
        Gauge("pairingd_cache_entries", "Values and points in the cache.",
              cache.entries),
        Gauge("pairingd_cache_bytes",
              "Memory that the cache holds, with its tables and lines.",
              cache.bytes),
        Gauge("pairingd_cache_limit_bytes", "The bound on the cache's memory.",
              cache.limit_bytes),
        Counter("pairingd_combined_checks_total",
                "Public checks that were verified together with others.",
                checks.combined),
        Counter("pairingd_check_sets_total",
                "Sets of public checks that were verified together.",
                checks.sets),
        Counter("pairingd_check_searches_total",
                "Sets that had to be searched for their false checks.",
                checks.searched_sets),
        Gauge("pairingd_queue_requests", "Requests that are in progress.",
              queue.requests),
        Gauge("pairingd_queue_waiting_requests",
              "Requests on streams that wait for room in the queue.",
              queue.waiting_requests),
        Gauge("pairingd_intake_waiting_requests",
              "Calls and streams that wait for their turn to be read.",
              queue.unread_requests),
        Gauge(
            "pairingd_intake_bytes",
            "Memory reserved for requests that are arriving or wait for room.",
            queue.intake_bytes),
        Gauge("pairingd_queue_bytes",
              "Memory reserved for requests that are in progress.",
              queue.bytes),
        Gauge("pairingd_queue_unsent_bytes",
              "Memory held by answers that their callers have yet to take.",
              queue.unsent_bytes),
        Gauge("pairingd_queue_limit_bytes",
              "The bound on the memory of requests and unsent answers.",
              queue.limit_bytes),
        Gauge("pairingd_queue_work_seconds",
              "Estimated time for the workers to do the requests in progress.",
              Seconds(queue.time)),
        Gauge("pairingd_queue_limit_seconds",
              "The bound on the estimated time for the requests in progress.",
              Seconds(queue.limit_time)),
        Gauge("pairingd_workers", "Threads that do arithmetic.",
              options_.workers),
    };
  }

 private:
  static prometheus::MetricFamily Counter(const char* name, const char* help,
                                          double value) {
    return {
        name, help, prometheus::MetricType::Counter, {{.counter = {value}}}};
  }
  static prometheus::MetricFamily Gauge(const char* name, const char* help,
                                        double value) {
    return {name, help, prometheus::MetricType::Gauge, {{.gauge = {value}}}};
  }

  const Metrics::Options options_;
};

// The family of that name, which is made at its first use.
template <typename Builder>
auto& Family(Builder builder, prometheus::Registry& registry, const char* name,
             const char* help) {
  return builder.Name(name).Help(help).Register(registry);
}

}  // namespace

Metrics::Metrics(Options options)
    : registry_(std::make_shared<prometheus::Registry>()) {
  Family(prometheus::BuildGauge(), *registry_, "pairingd_build_info",
         "Always 1; the label gives the server's version.")
      .Add({{"version", std::string(options.version)}})
      .Set(1);
  Family(prometheus::BuildGauge(), *registry_, "pairingd_kernel_info",
         "Always 1; the label gives the arithmetic kernel in use.")
      .Add({{"kernel", std::string(options.kernel)}})
      .Set(1);
  auto& errors =
      Family(prometheus::BuildCounter(), *registry_, "pairingd_errors_total",
             "Refused calls, and failed operations within batches.");
  for (int i = 0; i < kReasonCount; ++i) {
    const auto reason = static_cast<Reason>(i);
    errors_[i] =
        &errors.Add({{"code", absl::StatusCodeToString(ReasonCode(reason))},
                     {"reason", std::string(ReasonName(reason))}});
  }
  AddSuite(kNoSuite);
  AddSuite(kMixedSuites);
  readings_ = std::make_shared<Readings>(std::move(options));
}

Metrics::~Metrics() = default;

void Metrics::AddSuite(std::string_view suite) {
  auto& family = Family(
      prometheus::BuildHistogram(), *registry_,
      "pairingd_request_duration_seconds",
      "Time from a request's arrival until its answer is ready to send.");
  auto& series = durations_[std::string(suite)];
  for (int i = 0; i < kMethodCount; ++i) {
    const auto method = static_cast<Method>(i);
    if (method == Method::kListSuites && suite != kNoSuite) continue;
    if (method < Method::kBatch && suite == kMixedSuites) continue;
    series[i] = &family.Add(
        {{"method", kMethodNames[i]}, {"suite", std::string(suite)}},
        LatencyBuckets());
  }
}

BatchObserver Metrics::AddStep(std::string_view suite, std::string_view step) {
  if (!durations_.contains(suite)) AddSuite(suite);
  const prometheus::Labels by_suite = {{"suite", std::string(suite)}};
  prometheus::Labels by_step = by_suite;
  by_step["step"] = step;
  auto& wait = Family(prometheus::BuildHistogram(), *registry_,
                      "pairingd_queue_wait_seconds",
                      "For each batch, how long its oldest job had waited.")
                   .Add(by_suite, LatencyBuckets());
  auto& fill = Family(prometheus::BuildHistogram(), *registry_,
                      "pairingd_batch_fill_ratio",
                      "For each batch, the share of its lanes that held a job.")
                   .Add(by_suite, FillBuckets());
  auto& jobs = Family(prometheus::BuildCounter(), *registry_,
                      "pairingd_step_jobs_total", "Jobs that a step has run.")
                   .Add(by_step);
  auto& seconds =
      Family(prometheus::BuildCounter(), *registry_,
             "pairingd_step_seconds_total", "Workers' time spent in a step.")
          .Add(by_step);
  return [&wait, &fill, &jobs, &seconds](const BatchReport& batch) {
    wait.Observe(Seconds(batch.waited));
    fill.Observe(static_cast<double>(batch.jobs) / batch.lanes);
    jobs.Increment(batch.jobs);
    seconds.Increment(Seconds(batch.ran));
  };
}

absl::StatusOr<int> Metrics::Serve(const std::string& address) {
  try {
    // A silent connection holds a thread until the timeout. Threads are started
    // as they are needed.
    exposer_ = std::make_unique<prometheus::Exposer>(
        std::vector<std::string>{"listening_ports", address, "num_threads",
                                 "256", "request_timeout_ms", "2000"});
  } catch (const std::exception&) {
    return absl::UnavailableError(
        absl::StrCat("cannot serve metrics on ", address,
                     ": the address is in use, or is not available here"));
  }
  exposer_->RegisterCollectable(registry_);
  exposer_->RegisterCollectable(readings_);
  return exposer_->GetListeningPorts().front();
}

void Metrics::StopServing() { exposer_ = nullptr; }

void Metrics::RecordRequest(Method method, std::string_view suite,
                            Duration duration) {
  const auto series = durations_.find(suite);
  ABSL_CHECK(series != durations_.end());
  series->second[static_cast<int>(method)]->Observe(Seconds(duration));
}

void Metrics::RecordError(Reason reason) {
  errors_[static_cast<int>(reason)]->Increment();
}

}  // namespace pairingd::server
