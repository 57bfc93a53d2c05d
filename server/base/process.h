// What the server asks of the operating system for the whole process.

#ifndef PAIRINGD_SERVER_BASE_PROCESS_H_
#define PAIRINGD_SERVER_BASE_PROCESS_H_

#include <csignal>
#include <cstddef>
#include <initializer_list>

#include "absl/status/status.h"
#include "absl/time/time.h"

namespace pairingd::server {

// Keeps this process's memory from core files, from crash handlers and from
// debuggers without privilege.
absl::Status ForbidCoreDumps();

// Each connection takes a file, and the usual soft limit is 1,024.
void RaiseOpenFileLimit();

// Has the allocator give large blocks straight back to the system. Call it
// before any thread starts.
void TuneHeap();

// Gives the heap's free pages back. The allocator itself returns only those at
// its end, and keeps one thread's from the others.
void TrimHeap();

// This process's resident memory, or the largest size if /proc does not say.
size_t ResidentBytes();

// Signals that are received by waiting for them. Create it before any thread
// starts, so that every thread blocks them.
class Signals {
 public:
  Signals(std::initializer_list<int> signals);

  // The next signal, or 0 if none comes in time.
  int Wait(absl::Duration timeout) const;

 private:
  sigset_t set_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_BASE_PROCESS_H_
