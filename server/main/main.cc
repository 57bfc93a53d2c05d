#include <pthread.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/base/log_severity.h"
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/suite/registry.h"
#include "server/main/flags.h"
#include "server/main/server.h"

namespace pairingd::server {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

template <typename... Parts>
void Log(const Parts&... parts) {
  std::fputs(absl::StrCat("pairingd: ", parts..., "\n").c_str(), stderr);
}

// gRPC and protobuf log what callers get wrong, so a caller could flood the
// log. They are heard only when gRPC's own variable asks for it.
void QuietenLibraries() {
  absl::InitializeLog();
  absl::SetStderrThreshold(std::getenv("GRPC_VERBOSITY") == nullptr
                               ? absl::LogSeverityAtLeast::kFatal
                               : absl::LogSeverityAtLeast::kInfo);
}

int Serve(const Flags& flags) {
  // Blocked before any thread starts, so that only sigwait receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  // A Unix socket is private to its owner.
  umask(S_IRWXG | S_IRWXO);
  QuietenLibraries();

  Server server(flags);
  if (const absl::Status status = server.Listen(); !status.ok()) {
    Log(status.message());
    return kExitFailure;
  }
  Log("version ", kVersion, ", kernel ", core::KernelName(flags.kernel),
      ", workers ", flags.workers);
  if (const auto& address = server.metrics_address()) {
    Log("metrics on ", address->ToString());
  }
  Log("listening on ", server.address().ToString());

  int signal = 0;
  sigwait(&stop_signals, &signal);
  Log("stopping on ", signal == SIGINT ? "SIGINT" : "SIGTERM");
  return EXIT_SUCCESS;
}

int Main(int argc, const char* const* argv) {
  const absl::StatusOr<Flags> flags = ParseFlags(argc, argv);
  if (!flags.ok()) {
    Log(flags.status().message(), " (see --help)");
    return kExitUsage;
  }
  if (flags->print_and_exit.empty()) return Serve(*flags);
  std::fputs(flags->print_and_exit.c_str(), stdout);
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace pairingd::server

int main(int argc, char** argv) { return pairingd::server::Main(argc, argv); }
