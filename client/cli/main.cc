// pairingctl: pairingd from the command line.

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <exception>

#include "absl/base/log_severity.h"
#include "absl/log/globals.h"
#include "client/cli/batch/batch.h"
#include "client/cli/calls/commands.h"
#include "client/cli/command_line.h"
#include "client/cli/load/command.h"
#include "client/cli/protocols/commands.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/report.h"

namespace pairingd::cli {
namespace {

constexpr char kFooter[] = R"(Operands:
  POINT    hex, base64:DATA, a list such as [x,y,1], generator, hash:TEXT or
           hash_hex:HEX. Put fixed: before a public point that recurs.
           Or a sum: sum:POINT,POINT...[,scalars=NUMBER,NUMBER...][,include=HEX],
           where an @FILE holds one point or number on each line.
  VALUE    hex or base64:DATA
  NUMBER   0x5dc, dec:1500, or le:dc05 for little-endian bytes; - negates
  @FILE reads any of them from a file, and @- from standard input: use these
  for secrets.

Example:
  pairingctl pair --g1 generator --g2 hash:hello

Exit status:
  0 success, 1 check is false, 2 bad input, 3 no answer from the server)";

Command Program() {
  Command program = {.name = "pairingctl",
                     .help = "Calls a pairingd server.",
                     .footer = kFooter,
                     .subcommands = CallCommands()};
  program.subcommands.push_back(schemes::IbeCommand());
  program.subcommands.push_back(schemes::TimelockCommand());
  program.subcommands.push_back(schemes::BlsCommand());
  program.subcommands.push_back(schemes::Sm9Command());
  program.subcommands.push_back(BatchCommand());
  program.subcommands.push_back(load::LoadCommand());
  return program;
}

// If a standard descriptor is closed, the next file or socket to be opened
// would take its number, and be read or written in its place. So this fills the
// gap with an O_PATH descriptor of a folder, which fails every read and write,
// even if it is opened again as /dev/stdin.
bool HoldClosedDescriptors() {
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) {
    if (fcntl(descriptor, F_GETFD) < 0 && open("/", O_PATH) != descriptor) {
      return false;
    }
  }
  return true;
}

}  // namespace
}  // namespace pairingd::cli

int main(int argc, char** argv) {
  namespace cli = pairingd::cli;
  if (!cli::HoldClosedDescriptors()) {
    return cli::Fail(cli::kNoAnswer, "a standard descriptor is closed");
  }
  // gRPC logs each failed handshake, of which one line of ours says enough.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) {
    absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
  }
  try {
    return cli::RunCommandLine(cli::Program(), argc, argv);
  } catch (const std::exception& error) {
    return cli::Fail(cli::kNoAnswer, error.what());
  }
}
