#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "server/base/process.h"
#include "server/main/flags.h"
#include "server/main/log.h"
#include "server/main/server.h"

namespace pairingd::server {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;
constexpr absl::Duration kUpkeepInterval = absl::Seconds(1);

// Returns the signal that stops the server, or 0 at the deadline. With TLS,
// SIGHUP only hastens a reload.
int ServeUntil(absl::Time deadline, const Flags& flags, const Signals& signals,
               Server& server) {
  for (absl::Time now = absl::Now(); now < deadline; now = absl::Now()) {
    const int signal = signals.Wait(std::min(kUpkeepInterval, deadline - now));
    if (signal != 0 && (signal != SIGHUP || flags.tls.cert.empty())) {
      return signal;
    }
    server.ReloadTls();
    server.TendMemory();
  }
  return 0;
}

const char* NameOf(int signal) {
  if (signal == SIGHUP) return "SIGHUP";
  return signal == SIGINT ? "SIGINT" : "SIGTERM";
}

absl::Status Serve(const Flags& flags) {
  if (!flags.allow_core_dumps) {
    if (absl::Status status = ForbidCoreDumps(); !status.ok()) return status;
  }
  RaiseOpenFileLimit();
  TuneHeap();
  std::signal(SIGPIPE, SIG_IGN);
  // Under nohup, a hang-up must not stop the server.
  const bool nohup = std::signal(SIGHUP, SIG_IGN) == SIG_IGN;
  const Signals signals = nohup && flags.tls.cert.empty()
                              ? Signals({SIGINT, SIGTERM})
                              : Signals({SIGINT, SIGTERM, SIGHUP});

  Server server(flags);
  if (absl::Status status = server.Start(); !status.ok()) return status;
  const int signal = ServeUntil(absl::InfiniteFuture(), flags, signals, server);
  server.ReportNotServing();
  LogInfo("stopping on ", NameOf(signal));
  ServeUntil(absl::Now() + flags.shutdown_delay, flags, signals, server);
  return absl::OkStatus();
}

int Main(int argc, const char* const* argv) {
  const absl::StatusOr<Flags> flags = ParseFlags(argc, argv);
  if (!flags.ok()) {
    LogError(flags.status().message(), " (see --help)");
    return kExitUsage;
  }
  if (!flags->print_and_exit.empty()) {
    std::fputs(flags->print_and_exit.c_str(), stdout);
    return EXIT_SUCCESS;
  }
  StartLog(flags->log_format);
  const absl::Status status = Serve(*flags);
  if (status.ok()) return EXIT_SUCCESS;
  LogError(status.message());
  return kExitFailure;
}

}  // namespace
}  // namespace pairingd::server

int main(int argc, char** argv) { return pairingd::server::Main(argc, argv); }
