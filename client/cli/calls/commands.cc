#include "client/cli/calls/commands.h"

#include <memory>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_join.h"
#include "client/cli/calls/operands.h"
#include "client/cli/calls/operations.h"
#include "client/cli/calls/output.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/report.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

using ::pairingd::client::Client;

ExitCode Print(const Output& output, const GeneralOptions& general) {
  return cli::Print(
      general.json ? output.json.dump() : absl::StrJoin(output.lines, "\n"),
      output.code);
}

ExitCode ListSuites(const GeneralOptions& general) {
  const absl::StatusOr<Client> client = Connect(general);
  const auto response = client.ok() ? client->ListSuites() : client.status();
  return response.ok() ? Print(OutputOf(*response), general)
                       : Fail(response.status(), general);
}

// Docker knows only the statuses 0 and 1, and does its own retrying. The
// check carries no secret.
ExitCode CheckHealth(const GeneralOptions& general) {
  const absl::StatusOr<Client> client =
      Connect(general, {.retry = {.max_attempts = 1}, .allow_plaintext = true});
  if (!client.ok()) return Fail(client.status(), general);
  const absl::StatusOr<bool> serving = client->IsServing();
  if (!serving.ok()) {
    Fail(serving.status(), general);
    return kFalse;
  }
  const char* const word = *serving ? "SERVING" : "NOT_SERVING";
  return Print({{word}, {{"status", word}}, *serving ? kSuccess : kFalse},
               general);
}

ExitCode Run(const OperationKind& kind, Arguments& arguments,
             const GeneralOptions& general) {
  const absl::StatusOr<Client> client = Connect(general);
  if (!client.ok()) return Fail(client.status(), general);
  arguments.suite = general.suite;
  arguments.literal = general.literal;
  v1::ListSuitesResponse served;
  OperandReader reader(*client, served, arguments, Files::kAllowed);
  absl::StatusOr<v1::Operation> operation = kind.Build(arguments, reader);
  if (!operation.ok()) return Fail(operation.status(), general);
  const absl::StatusOr<v1::Result> result =
      StartOperation(*client, *std::move(operation)).get();
  if (!result.ok()) {
    return Fail(reader.names().Reworded(result.status()), general);
  }
  return Print(OutputOf(*result), general);
}

}  // namespace

std::vector<Command> CallCommands() {
  std::vector<Command> commands = {{.name = "suites",
                                    .help = "List the server's suites",
                                    .run = ListSuites}};
  const auto arguments = std::make_shared<Arguments>();
  for (const OperationKind& kind : OperationKinds(*arguments)) {
    commands.push_back(
        {.name = kind.name,
         .help = kind.help,
         .options = kind.options,
         .run = [kind, arguments](const GeneralOptions& general) {
           return Run(kind, *arguments, general);
         }});
  }
  commands.push_back(
      {.name = "health",
       .help =
           "Ask whether the server, or its --health_listen port, is serving",
       .footer = "Exit status:\n  0 serving, 1 not serving or no answer, 2 bad "
                 "options",
       .run = CheckHealth});
  return commands;
}

}  // namespace pairingd::cli
