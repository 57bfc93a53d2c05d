// The server under load: builds calls, sends them and inspects their answers.
// This header is free of protobuf, which is slow to compile.

#ifndef PAIRINGD_CLIENT_CLI_LOAD_SERVICE_H_
#define PAIRINGD_CLIENT_CLI_LOAD_SERVICE_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/cli/load/measure/plan.h"
#include "client/cli/load/measure/run.h"
#include "client/cli/load/measure/verifier.h"
#include "client/cli/toolkit/command.h"

namespace pairingd::load {

class Service {
 public:
  // Connects, and has the server make the operands. Returns InvalidArgument,
  // naming the option, if the plan asks for what the server lacks.
  static absl::StatusOr<std::unique_ptr<Service>> Connect(
      const cli::GeneralOptions& general, const Plan& plan);

  virtual ~Service() = default;

  virtual const SuiteFacts& facts() const = 0;

  // The same number always gives the same request.
  virtual Call Prepare(uint64_t number) = 0;

  // Checks a sample of the values that have come since it was last called.
  virtual Verification Verify() = 0;
};

}  // namespace pairingd::load

#endif  // PAIRINGD_CLIENT_CLI_LOAD_SERVICE_H_
