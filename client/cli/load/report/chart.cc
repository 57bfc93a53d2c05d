#include "client/cli/load/report/chart.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"

namespace pairingd::load {
namespace {

using ::absl::StrAppendFormat;

constexpr int kWidth = 560;
constexpr int kHeight = 310;
// The edges of the plot.
constexpr int kLeft = 64;
constexpr int kRight = kWidth - 24;
constexpr int kTop = 18;
constexpr int kBottom = kHeight - 44;

// Ticks at 1, 2 and 5 times the powers of ten, or at the powers alone if the
// range is wide.
std::vector<double> LogarithmicTicks(double least, double most) {
  const std::vector<double> multiples =
      most > 300 * least ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0};
  std::vector<double> ticks;
  for (int power = std::floor(std::log10(least)) - 1;; ++power) {
    for (const double multiple : multiples) {
      const double tick = multiple * std::pow(10, power);
      if (tick < least) ticks.clear();
      ticks.push_back(tick);
      if (tick > most) return ticks;
    }
  }
}

std::vector<double> LinearTicks(double most, bool whole) {
  double step = std::pow(10, std::floor(std::log10(most / 6)));
  for (const double factor : {2.0, 2.5, 2.0}) {
    if (most > 6.1 * step) step *= factor;
  }
  if (whole) step = std::ceil(step);
  std::vector<double> ticks = {0};
  while (ticks.back() < most - step / 20) ticks.push_back(ticks.size() * step);
  return ticks;
}

// From values to pixels along one axis.
class Scale {
 public:
  Scale(const Axis& axis, std::vector<double> values, double from, double to)
      : logarithmic_(axis.logarithmic), from_(from), to_(to) {
    std::erase_if(values, [](double v) { return !std::isfinite(v) || v <= 0; });
    if (values.empty()) values = {1};
    const auto [least, most] = std::ranges::minmax(values);
    ticks_ = logarithmic_ ? LogarithmicTicks(least, most)
                          : LinearTicks(most, axis.whole);
    low_ = Warp(ticks_.front());
    high_ = Warp(std::max(most, ticks_.back()));
  }

  const std::vector<double>& ticks() const { return ticks_; }

  double operator()(double value) const {
    return from_ + (to_ - from_) * (Warp(value) - low_) / (high_ - low_);
  }

 private:
  double Warp(double value) const {
    return logarithmic_ ? std::log(value) : value;
  }

  bool logarithmic_;
  double from_;
  double to_;
  std::vector<double> ticks_;
  double low_;
  double high_;
};

std::vector<double> Values(const Chart& chart, double Dot::* coordinate,
                           const std::vector<Rule>& rules) {
  std::vector<double> values;
  values.reserve(rules.size());
  for (const Rule& rule : rules) values.push_back(rule.at);
  for (const Series& series : chart.series) {
    for (const Dot& dot : series.dots) values.push_back(dot.*coordinate);
  }
  return values;
}

class Canvas {
 public:
  explicit Canvas(const Chart& chart)
      : chart_(chart),
        x_(chart.x, Values(chart, &Dot::x, chart.x_rules), kLeft, kRight),
        y_(chart.y, Values(chart, &Dot::y, chart.y_rules), kBottom, kTop) {
    DrawAxes();
    for (const Series& series : chart.series) DrawSeries(series);
    DrawRules();
  }

  const std::string& svg() const { return svg_; }

 private:
  void Line(const char* style, double x1, double y1, double x2, double y2) {
    StrAppendFormat(&svg_, R"(<path class="%s" d="M%.1f %.1fL%.1f %.1f"/>)",
                    style, x1, y1, x2, y2);
  }

  void Text(const char* anchor, double x, double y, const std::string& text) {
    StrAppendFormat(&svg_,
                    R"(<text text-anchor="%s" x="%.1f" y="%.1f">%s</text>)",
                    anchor, x, y, text);
  }

  void DrawAxes() {
    for (const double tick : x_.ticks()) {
      Line("grid", x_(tick), kTop, x_(tick), kBottom);
      Text("middle", x_(tick), kBottom + 18, chart_.x.label(tick));
    }
    for (const double tick : y_.ticks()) {
      Line("grid", kLeft, y_(tick), kRight, y_(tick));
      Text("end", kLeft - 8, y_(tick) + 4, chart_.y.label(tick));
    }
    Text("middle", (kLeft + kRight) / 2.0, kHeight - 6, chart_.x.title);
  }

  void DrawRules() {
    for (const auto& [at, label] : chart_.x_rules) {
      Line("rule", x_(at), kTop, x_(at), kBottom);
      Text(x_(at) > kRight - 60 ? "end" : "middle", x_(at), kTop - 6, label);
    }
    for (const auto& [at, label] : chart_.y_rules) {
      Line("rule", kLeft, y_(at), kRight, y_(at));
      Text("start", kLeft + 6, y_(at) - 6, label);
    }
  }

  void DrawSeries(const Series& series) {
    const std::vector<Dot>& dots = series.dots;
    const auto exists = [&](size_t i) {
      return i < dots.size() && std::isfinite(dots[i].y);
    };
    std::string path;
    std::string circles;
    for (size_t i = 0; i < dots.size(); ++i) {
      if (!exists(i)) continue;
      const auto [x, y] = dots[i];
      const bool joined = i > 0 && exists(i - 1);
      const bool shown = chart_.show_dots || !(joined || exists(i + 1));
      StrAppendFormat(&path, "%c%.1f %.1f", joined ? 'L' : 'M', x_(x), y_(y));
      StrAppendFormat(
          &circles,
          R"(<circle%s cx="%.1f" cy="%.1f" r="3.5"><title>%s: %s at %s</title></circle>)",
          shown ? R"( class="shown")" : "", x_(x), y_(y), series.name,
          chart_.y.label(y), chart_.x.label(x));
    }
    StrAppendFormat(&svg_, "\n<g class=\"%s\"><path d=\"%s\"/>%s</g>",
                    series.style, path, circles);
  }

  const Chart& chart_;
  const Scale x_;
  const Scale y_;
  std::string svg_;
};

}  // namespace

std::string Draw(const Chart& chart) {
  std::string legend;
  for (const Series& series : chart.series) {
    StrAppendFormat(&legend, R"(<span class="%s">%s</span>)", series.style,
                    series.name);
  }
  return absl::StrFormat(
      R"(<figure><h2>%s</h2><div class="legend">%s</div>
<svg viewBox="0 0 %d %d" role="img" aria-label="%s: %s by %s">%s</svg>
<figcaption>%s</figcaption></figure>
)",
      chart.title, legend, kWidth, kHeight, chart.title, chart.y.title,
      chart.x.title, Canvas(chart).svg(), chart.caption);
}

}  // namespace pairingd::load
