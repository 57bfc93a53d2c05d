#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "client/cli/load/measure/measurement.h"
#include "client/cli/load/measure/timeline.h"
#include "client/cli/load/report/chart.h"
#include "client/cli/load/report/report.h"

namespace pairingd::load {
namespace {

using ::absl::StrAppend;
using ::absl::StrCat;

constexpr char kHead[] = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2028; --soft: #59626f;
  --line: #e2e5ea; --blue: #0b6bcb; --amber: #c96a00; --red: #c5283d; --green: #187a4a; --grey: #98a1ad }
@media (prefers-color-scheme: dark) { :root { --page: #12151a; --card: #1b2028; --ink: #e7eaee;
  --soft: #9fa8b5; --line: #2e3540; --blue: #5aaaf7; --amber: #f2a541; --red: #ff7385;
  --green: #55c993; --grey: #6c7684 } }
body { max-width: 1180px; margin: auto; padding: 24px 16px; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums }
h1 { margin: 0; font-size: 24px; overflow-wrap: anywhere }
h2 { margin: 0 0 4px; font-size: 16px }
header p, figcaption, small, th { color: var(--soft); font-size: 13px; font-weight: normal }
header p { margin: 2px 0 16px }
figure, section, .note, .tiles div { margin: 0; padding: 12px 16px; background: var(--card);
  border: 1px solid var(--line); border-radius: 8px }
section, .note, .tiles, .charts { margin-bottom: 12px }
section { overflow-x: auto }
.note { border-left: 5px solid var(--c); overflow-wrap: anywhere }
.tiles, .charts { display: grid; gap: 12px }
.tiles { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) }
.tiles b { display: block; font-size: 24px; color: var(--c, var(--ink)) }
.charts { grid-template-columns: repeat(auto-fit, minmax(min(460px, 100%), 1fr)) }
.good, .answered { --c: var(--green) } .bad, .failed { --c: var(--red) } .p50 { --c: var(--blue) }
.warning, .p99 { --c: var(--amber) } .max, .offered { --c: var(--grey) }
.legend span { margin-right: 14px; font-size: 13px }
.legend span::before { content: ""; display: inline-block; width: 14px; height: 3px; margin-right: 5px;
  vertical-align: middle; background: var(--c) }
svg { display: block; width: 100%; overflow: visible }
text { fill: var(--soft); font-size: 12px; paint-order: stroke; stroke: var(--card); stroke-width: 3px }
path { fill: none; stroke: var(--c); stroke-width: 1.8; stroke-linejoin: round }
.grid { stroke: var(--line); stroke-width: 1 }
.rule { stroke: var(--ink); stroke-width: 1; stroke-dasharray: 5 4 }
circle { fill: var(--c); opacity: 0 } circle.shown, circle:hover { opacity: 1 }
table { width: 100%; border-collapse: collapse }
th, td { padding: 5px 16px 5px 0; text-align: left; vertical-align: baseline }
tr + tr { border-top: 1px solid var(--line) }
th { white-space: nowrap }
.steps :is(th, td):not(:last-child) { text-align: right; white-space: nowrap }
.steps :is(th, td):last-child { padding-left: 24px; color: var(--c, var(--soft)) }
.best { font-weight: bold }
</style>
)";

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

Chart LatencyChart(const Report& report, std::string title, Axis x) {
  Chart chart = {.title = std::move(title),
                 .x = std::move(x),
                 .y = {"latency", Time, /*logarithmic=*/true}};
  if (report.plan.p99) {
    chart.y_rules = {
        {*report.plan.p99, "objective: p99 of " + Time(*report.plan.p99)}};
  }
  return chart;
}

Chart LatencyAgainstLoad(const Report& report) {
  Chart chart =
      LatencyChart(report, "Latency against load", {"calls a second", Number});
  chart.show_dots = true;
  chart.series = {{"max", "max"}, {"p99", "p99"}, {"p50", "p50"}};
  for (const Measurement* run : report.RunsByRate()) {
    const double rate = run->load.rate.value_or(run->CallsPerSecond());
    chart.series[0].dots.push_back({rate, run->latency.Percentile(100)});
    chart.series[1].dots.push_back({rate, run->latency.Percentile(99)});
    chart.series[2].dots.push_back({rate, run->latency.Percentile(50)});
  }
  const Measurement* const best = report.Best();
  if (report.plan.sweep && best != nullptr) {
    const double rate = best->load.rate.value_or(0);
    chart.x_rules = {{rate, Number(rate) + " calls/s"}};
  }
  chart.caption =
      report.plan.sweep
          ? "A dot for each step. The curves turn up where a queue forms."
          : "This run had one load. --sweep draws the whole curve.";
  return chart;
}

// The position of a percentile is its number of nines.
Chart LatencyByPercentile(const Report& report) {
  const auto percent = [](double nines) {
    return 100 - std::pow(10, 2 - nines);
  };
  const auto label = [=](double nines) {
    return absl::StrFormat("p%.6g", percent(nines));
  };
  Chart chart =
      LatencyChart(report, "Latency by percentile",
                   {.title = "percentile", .label = label, .whole = true});
  const Measurement& run = report.Headline();
  Series& series = chart.series.emplace_back(Series{"latency", "p50"});
  const double last = std::min(6.0, std::log10(run.latency.count()));
  for (int i = 0; i <= 20 * last; ++i) {
    series.dots.push_back(
        {i / 20.0, run.latency.Percentile(percent(i / 20.0))});
  }
  chart.caption = StrCat(
      Number(run.latency.count()), " calls",
      report.plan.sweep
          ? StrCat(", at ", Number(run.load.rate.value_or(0)), " calls/s.")
          : ".");
  return chart;
}

// The runs follow one another, with a break in the line between them.
Series OverTime(
    const Report& report, const std::string& name,
    const std::function<double(const Measurement&, const Interval&)>& value) {
  Series series = {name, name};
  double start = 0;
  for (const Measurement& run : report.runs) {
    for (const Interval& interval : run.timeline) {
      series.dots.push_back({start + interval.start + interval.seconds / 2,
                             value(run, interval)});
    }
    start += run.seconds;
    series.dots.push_back({start, NAN});
  }
  return series;
}

Axis TimeAxis(const Report& report) {
  return {report.plan.sweep ? "time, step after step" : "time",
          [](double seconds) { return Number(seconds) + " s"; }};
}

Chart LatencyOverTime(const Report& report) {
  Chart chart = LatencyChart(report, "Latency over time", TimeAxis(report));
  chart.series = {OverTime(report, "max",
                           [](auto&, auto& interval) { return interval.max; }),
                  OverTime(report, "p99",
                           [](auto&, auto& interval) { return interval.p99; }),
                  OverTime(report, "p50",
                           [](auto&, auto& interval) { return interval.p50; })};
  chart.caption =
      report.Headline().load.rate
          ? "By when each call was due. A stall is a leap and then a slope "
            "down."
          : "By when each call was sent. A closed loop sends nothing in a "
            "stall, so its percentiles hide one.";
  return chart;
}

Chart ThroughputOverTime(const Report& report) {
  Chart chart = {.title = "Throughput over time",
                 .caption = "Calls a second, by when each call ended.",
                 .x = TimeAxis(report),
                 .y = {"calls a second", Number}};
  if (report.Headline().load.rate) {
    chart.series.push_back(
        OverTime(report, "offered", [](auto& run, auto& interval) {
          return interval.start < run.load.seconds ? run.load.rate.value_or(0)
                                                   : NAN;
        }));
  }
  chart.series.push_back(
      OverTime(report, "failed", [](auto& run, auto& interval) {
        return run.failed > 0 ? interval.failed / interval.seconds : NAN;
      }));
  chart.series.push_back(
      OverTime(report, "answered", [](auto&, auto& interval) {
        return interval.answered / interval.seconds;
      }));
  return chart;
}

// The pair that says most of such a run comes first.
std::string Charts(const Report& report) {
  const std::string by_load =
      Draw(LatencyAgainstLoad(report)) + Draw(LatencyByPercentile(report));
  const std::string by_time =
      Draw(LatencyOverTime(report)) + Draw(ThroughputOverTime(report));
  return StrCat("<div class=\"charts\">\n",
                report.plan.sweep ? by_load + by_time : by_time + by_load,
                "</div>\n");
}

std::string Notes(const Report& report) {
  std::string html;
  const auto note = [&](std::string_view style, std::string_view lead,
                        std::string_view text) {
    StrAppend(&html, "<p class=\"note ", style, "\"><b>", Escaped(lead),
              "</b> ", Escaped(text), "</p>\n");
  };
  const Verification& found = report.verification;
  if (found.wrong > 0) note("bad", "Wrong answers:", found.first_wrong + ".");
  if (!found.status.ok()) note("bad", "Not verified:", found.status.message());
  if (report.plan.p99) {
    note(report.Best() != nullptr ? "good" : "bad", report.Conclusion(), "");
  }
  for (const std::string& warning : report.Warnings()) {
    note("warning", "Warning:", warning + ".");
  }
  return html;
}

std::string Tiles(const Measurement& run) {
  std::string html;
  const auto tile = [&](std::string_view label, std::string_view value,
                        bool bad = false) {
    StrAppend(&html, bad ? "<div class=\"bad\">" : "<div>", "<small>", label,
              "</small><b>", value, "</b></div>\n");
  };
  tile("results a second", Number(run.ResultsPerSecond()));
  tile("median latency", Time(run.latency.Percentile(50)));
  tile("p99 latency", Time(run.latency.Percentile(99)));
  tile("failed calls", Number(run.failed), run.failed > 0);
  tile("cache hit rate", Percent(run.totals.CacheHitRate()));
  tile("bytes per result",
       Number(run.totals.PerResult(run.totals.response_bytes)));
  return StrCat("<div class=\"tiles\">\n", html, "</div>\n");
}

std::string Steps(const Report& report) {
  const Table table = report.Steps();
  const std::vector<const Measurement*> runs = report.RunsByRate();
  std::string html = "<section><h2>Steps</h2><table class=\"steps\">\n<tr>";
  for (const std::string& heading : table.front()) {
    StrAppend(&html, "<th>", heading);
  }
  for (size_t i = 1; i < table.size(); ++i) {
    StrAppend(&html, "\n<tr class=\"",
              table[i].back() == "met" ? "good" : "bad",
              runs[i - 1] == report.Best() ? " best" : "", "\">");
    for (const std::string& cell : table[i]) {
      StrAppend(&html, "<td>", Escaped(cell));
    }
  }
  return html + "\n</table></section>\n";
}

std::string Figures(const Report& report) {
  std::string html = "<section><h2>Details</h2><table>";
  for (const auto& row : report.Figures()) {
    StrAppend(&html, "\n<tr><th>", Escaped(row[0]), "<td>", Escaped(row[1]));
  }
  return html + "\n</table></section>\n";
}

}  // namespace

std::string AsHtml(const Report& report) {
  const std::string title = Escaped("Load test: " + report.Title());
  return StrCat(
      kHead, "<title>", title, "</title>\n<header><h1>", title,
      "</h1><p>pairingctl load, started ", report.started, ", against the ",
      Escaped(report.facts.kernel), " kernel</p></header>\n", Notes(report),
      Tiles(report.Headline()), Charts(report),
      report.plan.sweep ? Steps(report) : "", Figures(report), "</html>\n");
}

}  // namespace pairingd::load
