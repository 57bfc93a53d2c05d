// All that `pairingctl load` found, and the words for it that its forms share.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_REPORT_REPORT_H_
#define PAIRINGD_CLIENT_CLI_LOAD_REPORT_REPORT_H_

#include <string>
#include <vector>

#include "client/cli/load/measure/measurement.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/verifier.h"

namespace pairingd::load {

// Rows of cells.
using Table = std::vector<std::vector<std::string>>;

struct Report {
  // Of the runs that count towards the objective: the fastest that met it, and
  // the slowest that missed it. Null if there is none.
  const Measurement* Best() const;
  const Measurement* Limit() const;
  // The run whose figures stand for the whole.
  const Measurement& Headline() const;

  // "met", "missed: " and the reason, or "interrupted". Needs an objective.
  std::string Verdict(const Measurement& run) const;

  // A line each: what was sent, and how it did against the objective, if any.
  std::string Title() const;
  std::string Conclusion() const;
  std::vector<std::string> Warnings() const;

  // Labels and their values, for the headline.
  Table Figures() const;
  // Headings, and then a row for each step of a sweep, by rate.
  Table Steps() const;
  std::vector<const Measurement*> RunsByRate() const;

  std::string server;
  std::string suite;
  // In UTC, as RFC 3339 has it.
  std::string started;
  Plan plan;
  SuiteFacts facts;
  // In the order of time, without the warm-up. At least one.
  std::vector<Measurement> runs;
  Verification verification;
  bool interrupted = false;
  // The one run is the warm-up, which was interrupted.
  bool warmup_only = false;
};

std::string AsText(const Report& report);
// One line.
std::string AsJson(const Report& report);
// A page that loads nothing else and runs no script.
std::string AsHtml(const Report& report);

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_REPORT_REPORT_H_
