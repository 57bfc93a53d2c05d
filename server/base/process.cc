#include "server/base/process.h"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"

namespace pairingd::server {

absl::Status ForbidCoreDumps() {
  // The limit alone would not stop a dump that is piped to a program.
  const rlimit none = {};
  if (setrlimit(RLIMIT_CORE, &none) != 0 || prctl(PR_SET_DUMPABLE, 0) != 0) {
    return absl::ErrnoToStatus(
        errno, "cannot turn core dumps off (see --allow_core_dumps)");
  }
  return absl::OkStatus();
}

void RaiseOpenFileLimit() {
  rlimit files = {};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void TuneHeap() {
  // By default both thresholds rise with the largest block that is freed, and
  // each thread's heap then keeps twice that free at its end, out of TrimHeap's
  // reach.
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 << 20);
}

void TrimHeap() { malloc_trim(0); }

size_t ResidentBytes() {
  // Opened once, since a flood of connections may leave no descriptor.
  static const int kStatm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  char text[128] = {};
  size_t pages = 0;
  if (pread(kStatm, text, sizeof(text) - 1, 0) <= 0) return SIZE_MAX;
  const std::pair<std::string_view, std::string_view> sizes =
      absl::StrSplit(text, ' ');
  return absl::SimpleAtoi(sizes.second, &pages) ? pages * sysconf(_SC_PAGESIZE)
                                                : SIZE_MAX;
}

Signals::Signals(std::initializer_list<int> signals) {
  sigemptyset(&set_);
  for (const int signal : signals) sigaddset(&set_, signal);
  pthread_sigmask(SIG_BLOCK, &set_, nullptr);
}

int Signals::Wait(absl::Duration timeout) const {
  const timespec limit = absl::ToTimespec(timeout);
  return std::max(0, sigtimedwait(&set_, nullptr, &limit));
}

}  // namespace pairingd::server
