// pair, blind, product, check, multiply and convert: the options of each, and
// the operation of the API that they make. Commands and lines of a batch share
// them.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_OPERATIONS_H_
#define PAIRINGD_CLIENT_CLI_CALLS_OPERATIONS_H_

#include <future>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/cli/calls/operands.h"
#include "client/cli/toolkit/command.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

struct OperationKind {
  // Builds the operation. An error in reading an operand takes precedence over
  // any other.
  absl::StatusOr<v1::Operation> Build(const Arguments& arguments,
                                      OperandReader& reader) const;

  std::string name;
  std::string help;
  std::vector<Option> options;
  absl::StatusOr<v1::Operation> (*build)(const Arguments&, OperandReader&);
};

// Describes the six commands, whose options store their values in `to`.
std::vector<OperationKind> OperationKinds(Arguments& to);

// --public, which product, check and multiply have.
Option PublicOption(Arguments& to);

// The options that every kind has.
std::vector<Option> CommonOptions(Arguments& to);

// Starts the unary call for `operation`. A refusal comes as the status, so a
// Result never holds an error.
std::future<absl::StatusOr<v1::Result>> StartOperation(
    const client::Client& client, v1::Operation operation,
    const client::CallOptions& options = {});

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_OPERATIONS_H_
