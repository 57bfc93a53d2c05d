#include "client/cli/load/measure/interrupt.h"

#include <atomic>
#include <csignal>

namespace pairingd::load {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void CatchInterrupts() {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { interrupted = true; });
  }
}

bool Interrupted() { return interrupted; }

}  // namespace pairingd::load
