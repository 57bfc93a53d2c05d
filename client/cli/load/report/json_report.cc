#include <optional>
#include <string>

#include "client/cli/load/measure/measurement.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/timeline.h"
#include "client/cli/load/measure/verifier.h"
#include "client/cli/load/report/report.h"
#include "nlohmann/json.hpp"

namespace pairingd::load {
namespace {

// It writes NaN as null.
using Json = ::nlohmann::ordered_json;

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json JsonOf(const Histogram& times) {
  return {{"p50", times.Percentile(50)},  {"p90", times.Percentile(90)},
          {"p99", times.Percentile(99)},  {"p999", times.Percentile(99.9)},
          {"max", times.Percentile(100)}, {"mean", times.Mean()}};
}

Json JsonOf(const Measurement& run) {
  const Totals& totals = run.totals;
  Json errors = Json::object();
  Json messages = Json::object();
  for (const auto& [code, failures] : run.errors) {
    errors[code] = failures.calls;
    messages[code] = failures.first_message;
  }
  return {
      {"rate", OrNull(run.load.rate)},
      {"concurrency", run.load.rate ? Json() : Json(run.load.max_in_flight)},
      {"seconds", run.seconds},
      {"calls",
       {{"answered", run.answered},
        {"failed", run.failed},
        {"unsent", run.unsent}}},
      {"results", totals.results},
      {"calls_per_second", run.CallsPerSecond()},
      {"results_per_second", run.ResultsPerSecond()},
      {"latency_seconds", JsonOf(run.latency)},
      {"errors", errors},
      {"error_messages", messages},
      {"cache_hit_rate", totals.CacheHitRate()},
      {"bytes_per_result",
       {{"sent", totals.PerResult(totals.request_bytes)},
        {"received", totals.PerResult(totals.response_bytes)}}},
      {"tool",
       {{"bottleneck", run.ToolBottleneck().has_value()},
        {"cpu_seconds", run.cpu_seconds},
        {"lag_p99_seconds", run.lag.Percentile(99)}}}};
}

Json JsonOf(const Interval& interval) {
  return {{"start", interval.start},
          {"seconds", interval.seconds},
          {"answered", interval.answered},
          {"failed", interval.failed},
          {"p50", interval.p50},
          {"p99", interval.p99},
          {"max", interval.max}};
}

Json SettingsOf(const Report& report) {
  const Plan& plan = report.plan;
  return {{"started", report.started},
          {"server", report.server},
          {"suite", report.suite},
          {"kernel", report.facts.kernel},
          {"workload", Name(plan.workload)},
          {"mode", Name(plan.mode)},
          {"batch", plan.batch},
          {"exponents", plan.exponents},
          {"terms", plan.terms},
          {"messages", plan.messages},
          {"false_one_in", plan.false_one_in},
          {"public", plan.public_operands},
          {"encoding", report.facts.encoding},
          {"cache", Name(plan.cache)},
          {"bases", plan.bases},
          {"distribution", Name(plan.distribution)},
          {"zipf_exponent", plan.zipf_exponent},
          {"seed", plan.seed},
          {"connections", plan.connections},
          {"retries", plan.retries},
          {"route", plan.route}};
}

Json SweepOf(const Report& report) {
  const Measurement* const best = report.Best();
  Json sweep = {
      {"highest_rate", best != nullptr ? OrNull(best->load.rate) : Json()},
      {"steps", Json::array()}};
  for (const Measurement& run : report.runs) {
    Json step = JsonOf(run);
    step["verdict"] = report.Verdict(run);
    sweep["steps"].push_back(step);
  }
  return sweep;
}

}  // namespace

std::string AsJson(const Report& report) {
  Json json = SettingsOf(report);
  json.update(JsonOf(report.Headline()));
  const Verification& found = report.verification;
  json["verification"] = {{"values", found.values},
                          {"verdicts", found.verdicts},
                          {"wrong", found.wrong},
                          {"complete", found.status.ok()}};
  json["interrupted"] = report.interrupted;
  json["warnings"] = report.Warnings();
  if (report.plan.p99) {
    const bool met = report.Best() != nullptr;
    const bool judged = met || report.Limit() != nullptr;
    json["objective"] = {{"p99_seconds", *report.plan.p99},
                         {"met", judged ? Json(met) : Json()}};
  }
  if (report.plan.sweep) json["sweep"] = SweepOf(report);
  for (const Interval& interval : report.Headline().timeline) {
    json["timeline"].push_back(JsonOf(interval));
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pairingd::load
