// The runs that a plan asks for: a warm-up, and then one run or a sweep.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_EXPERIMENT_H_
#define PAIRINGD_CLIENT_CLI_LOAD_EXPERIMENT_H_

#include "absl/status/statusor.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/report/report.h"
#include "client/cli/load/service.h"
#include "client/cli/toolkit/command.h"

namespace pairingd::load {

// Shows its progress on a terminal. Ctrl-C, or a sample that fails its
// verification, ends it early with what it has. Returns InvalidArgument if the
// server refuses such calls.
absl::StatusOr<Report> Experiment(const cli::GeneralOptions& general,
                                  const Plan& plan, Service& service);

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_EXPERIMENT_H_
