#include "client/cli/load/command.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <deque>
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "client/cli/load/measure/measurement.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/run.h"
#include "client/cli/load/measure/verifier.h"
#include "client/cli/load/report/report.h"
#include "client/cli/load/service.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/cli/toolkit/report.h"
#include "client/cli/toolkit/terminal.h"
#include "client/status_macros.h"

namespace pairingd::load {
namespace {

using ::pairingd::cli::ExitCode;
using ::pairingd::cli::Fail;

// `recent` spans the last second. The percentile is of the whole run.
std::string Describe(const std::deque<Progress>& recent, double length) {
  const Progress& now = recent.back();
  const double rate = (now.results - recent.front().results) /
                      (now.seconds - recent.front().seconds);
  return absl::StrFormat(
      "%.1f/%s s  %s results/s  p99 %s  %s in flight  %s failed", now.seconds,
      Number(length), Number(rate), Time(now.p99), Number(now.in_flight),
      Number(now.failed));
}

// To one significant digit, so that a sweep's rates are easy to read.
double Rounded(double rate) {
  const double unit = std::pow(10, std::floor(std::log10(rate)));
  return std::round(rate / unit) * unit;
}

// Makes the runs that a plan asks for: a warm-up, and then one run or a sweep.
class Experiment {
 public:
  Experiment(const cli::GeneralOptions& general, const Plan& plan,
             Service& service)
      : plan_(plan),
        service_(service),
        report_{.server = cli::ServerOf(general),
                .suite = general.suite,
                .started = absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(),
                                            absl::UTCTimeZone()),
                .plan = plan,
                .facts = service.facts()} {
    // Connecting has checked it.
    absl::ParseDuration(general.timeout, &timeout_);
  }

  // Shows its progress on a terminal. Ctrl-C, or a sample that fails its
  // verification, ends it early with what it has. Returns InvalidArgument if
  // the server refuses such calls.
  absl::StatusOr<Report> Conduct() && {
    std::optional<double> rate = plan_.rate;
    // A sweep without a first rate takes it from a closed loop.
    const bool probe = plan_.sweep && !rate;
    if (const double seconds = std::max(plan_.warmup, probe ? 0.5 : 0);
        seconds > 0) {
      ASSIGN_OR_RETURN(Measurement warmup,
                       Measure("warm-up", 0, rate, seconds));
      if (probe) rate = Rounded(std::max(1.0, warmup.CallsPerSecond() / 8));
      if (Interrupted()) {
        // Rough figures are better than none.
        report_.plan.sweep = false;
        report_.plan.p99.reset();
        report_.warmup_only = true;
        Keep(std::move(warmup));
        return std::move(report_);
      }
    }
    if (plan_.sweep) {
      RETURN_IF_ERROR(Search(rate.value_or(1)));
    } else {
      ASSIGN_OR_RETURN(Measurement run,
                       Measure("running", 1, rate, plan_.duration));
      Keep(std::move(run));
    }
    return std::move(report_);
  }

 private:
  absl::Status Search(double first_rate) {
    Sweep sweep(first_rate);
    while (const std::optional<double> rate = sweep.Next()) {
      ASSIGN_OR_RETURN(Measurement run,
                       Measure(Number(*rate) + " calls/s",
                               report_.runs.size() + 1, rate, plan_.duration));
      sweep.Record(*rate, run.Shortfall(plan_.p99.value_or(0)).empty());
      if (!Keep(std::move(run))) break;
    }
    return absl::OkStatus();
  }

  // Makes one run. Calls are numbered within each `stage`, so a run's calls do
  // not depend on how many the earlier runs made.
  absl::StatusOr<Measurement> Measure(std::string_view label, uint64_t stage,
                                      std::optional<double> rate,
                                      double seconds) {
    std::deque<Progress> recent(1);
    Measurement run = Run(
        {rate, rate ? plan_.max_in_flight : plan_.concurrency, seconds,
         absl::ToDoubleSeconds(timeout_)},
        [&](uint64_t index) { return service_.Prepare((stage << 48) + index); },
        [&](const Progress& progress) {
          recent.push_back(progress);
          if (recent.size() > 11) recent.pop_front();
          line_.Show(absl::StrCat(label, "  ", Describe(recent, seconds)));
          return !Interrupted();
        });
    if (run.refusal) {
      return absl::InvalidArgumentError(
          "the server refuses these calls; see --batch, --exponents and "
          "--terms: " +
          *run.refusal);
    }
    return run;
  }

  // Verifies between runs, where that work cannot slow a measured call. Returns
  // whether to go on.
  bool Keep(Measurement run) {
    report_.runs.push_back(std::move(run));
    line_.Clear();
    line_.Show("verifying");
    const Verification& found = report_.verification = service_.Verify();
    report_.interrupted = Interrupted();
    return !report_.interrupted && found.wrong == 0 && found.status.ok();
  }

  const Plan& plan_;
  Service& service_;
  Report report_;
  absl::Duration timeout_;
  cli::ProgressLine line_;
};

constexpr char kFooter[] = R"(Examples:
  pairingctl load --workload blind --rate 5000 --duration 30s
  pairingctl load --workload signature --batch 128 --concurrency 4
  pairingctl load --workload check --batch 16 --sweep --p99 10ms --html load.html

Ctrl-C ends the run early, and still prints the report.

Exit status:
  0 done, even if some calls failed; 1 a wrong answer, or --p99 was missed;
  2 bad options; 3 no call was answered, or the sample could not be verified)";

absl::Status WritePage(const std::string& path, std::string_view text,
                       std::ios::openmode mode) {
  std::ofstream file(path, mode);
  if (file << text << std::flush) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("--html: cannot write ", path, ": ", std::strerror(errno)));
}

absl::StatusOr<Report> Measure(const Flags& flags,
                               const cli::GeneralOptions& general) {
  ASSIGN_OR_RETURN(const Plan plan, flags.Check());
  ASSIGN_OR_RETURN(const std::unique_ptr<Service> service,
                   Service::Connect(general, plan));
  // Find out before the run whether the page can be written. Appending nothing
  // keeps an older page until there is a new one.
  if (plan.html) RETURN_IF_ERROR(WritePage(*plan.html, "", std::ios::app));
  CatchInterrupts();
  return Experiment(general, plan, *service).Conduct();
}

ExitCode Judge(const Report& report) {
  const Verification& found = report.verification;
  if (found.wrong > 0) {
    return Fail(cli::kFalse, "wrong answer: " + found.first_wrong);
  }
  if (!found.status.ok()) {
    return Fail(cli::kNoAnswer, absl::StrCat("cannot verify the answers: ",
                                             found.status.message()));
  }
  if (report.Headline().answered == 0) {
    return Fail(cli::kNoAnswer, "no call was answered");
  }
  const bool missed = report.Best() == nullptr && report.Limit() != nullptr;
  return missed ? cli::kFalse : cli::kSuccess;
}

ExitCode RunCommand(const Flags& flags, const cli::GeneralOptions& general) {
  const absl::StatusOr<Report> report = Measure(flags, general);
  if (!report.ok()) return Fail(report.status(), general);

  // The page comes first, since a closed pipe ends the process.
  const std::optional<std::string>& page = report->plan.html;
  const absl::Status written =
      page ? WritePage(*page, AsHtml(*report), std::ios::trunc)
           : absl::OkStatus();
  ExitCode output =
      cli::Print(general.json ? AsJson(*report) : AsText(*report));
  if (!written.ok()) output = Fail(cli::kNoAnswer, written.message());
  for (const std::string& warning : report->Warnings()) {
    std::cerr << "pairingctl: warning: " << warning << '\n';
  }
  const ExitCode verdict = Judge(*report);
  return verdict != cli::kSuccess ? verdict : output;
}

}  // namespace

cli::Command LoadCommand() {
  const auto flags = std::make_shared<Flags>();
  return {.name = "load",
          .help = "Put a server under load, and report throughput and latency",
          .footer = kFooter,
          .options = flags->Options(),
          .run = [flags](const cli::GeneralOptions& general) {
            return RunCommand(*flags, general);
          }};
}

}  // namespace pairingd::load
