#include "client/cli/load/command.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/load/experiment.h"
#include "client/cli/load/measure/interrupt.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/verifier.h"
#include "client/cli/load/report/report.h"
#include "client/cli/load/service.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/report.h"
#include "client/status_macros.h"

namespace pairingd::load {
namespace {

using ::pairingd::cli::ExitCode;
using ::pairingd::cli::Fail;

constexpr char kFooter[] = R"(Examples:
  pairingctl load --workload blind --rate 5000 --duration 30s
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
  // Before the run, not after it. An older page stays until there is a new one.
  if (plan.html) RETURN_IF_ERROR(WritePage(*plan.html, "", std::ios::app));
  CatchInterrupts();
  return Experiment(general, plan, *service);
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
