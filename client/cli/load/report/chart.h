// Line charts as inline SVG, which the page's style sheet colours by class.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_REPORT_CHART_H_
#define PAIRINGD_CLIENT_CLI_LOAD_REPORT_CHART_H_

#include <functional>
#include <string>
#include <vector>

namespace pairingd::load {

struct Axis {
  std::string title;
  std::function<std::string(double)> label;
  // A linear axis starts at zero.
  bool logarithmic = false;
  // Whether ticks fall only on whole numbers.
  bool whole = false;
};

struct Dot {
  double x;
  // NaN breaks the line.
  double y;
};

struct Series {
  std::string name;
  // A CSS class.
  std::string style;
  std::vector<Dot> dots = {};
};

// A labelled line across the chart.
struct Rule {
  double at;
  std::string label;
};

// Its text is written as it is, so must be safe in HTML.
struct Chart {
  std::string title;
  std::string caption;
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<Rule> x_rules;
  std::vector<Rule> y_rules;
  // Otherwise a dot shows only under the pointer, or if it has no neighbour.
  bool show_dots = false;
};

// A <figure>, with a legend.
std::string Draw(const Chart& chart);

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_REPORT_CHART_H_
