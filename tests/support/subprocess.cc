#include "tests/support/subprocess.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/memory/memory.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/time/time.h"

namespace pairingd::test {
namespace {

int MemoryFile(std::string_view contents = "") {
  const int file = memfd_create("subprocess", MFD_CLOEXEC);
  ABSL_PCHECK(file >= 0);
  ABSL_PCHECK(pwrite(file, contents.data(), contents.size(), 0) ==
              contents.size());
  // Threads of the child may write at once.
  ABSL_PCHECK(fcntl(file, F_SETFL, O_APPEND) == 0);
  return file;
}

std::string Contents(int file) {
  std::string contents;
  std::array<char, 4096> block;
  while (true) {
    const ssize_t size =
        pread(file, block.data(), block.size(), contents.size());
    ABSL_PCHECK(size >= 0);
    if (size == 0) return contents;
    contents.append(block.data(), size);
  }
}

// The kernel kills the child when the calling thread ends.
pid_t Spawn(std::vector<std::string>& argv, const std::array<int, 3>& streams) {
  std::vector<char*> pointers;
  pointers.reserve(argv.size() + 1);
  for (std::string& argument : argv) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  const pid_t parent = getpid();
  const pid_t child = fork();
  ABSL_PCHECK(child >= 0);
  if (child != 0) return child;

  // Only async-signal-safe calls from here on.
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent) {
    for (int i = 0; i < streams.size(); ++i) dup2(streams[i], i);
    execv(pointers[0], pointers.data());
  }
  _exit(127);
}

// Leaves the child unreaped, so that no other process can take its id.
int Await(pid_t child, int events) {
  siginfo_t info{};
  while (waitid(P_PID, child, &info, events | WNOWAIT) != 0) {
    ABSL_PCHECK(errno == EINTR);
  }
  return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Subprocess>> Subprocess::Start(
    std::vector<std::string> argv, std::string_view input) {
  ABSL_CHECK(!argv.empty());
  if (access(argv[0].c_str(), X_OK) != 0) {
    const int error = errno;
    return absl::ErrnoToStatus(error, absl::StrCat("cannot run ", argv[0]));
  }
  auto process = absl::WrapUnique(new Subprocess(input));
  const std::array streams = {process->stdin_, process->stdout_,
                              process->stderr_};
  std::promise<pid_t> started;
  std::future<pid_t> pid = started.get_future();
  // A thread of its own ties the child to this process, not to the caller's
  // thread.
  process->exit_status_ =
      std::async(std::launch::async, [argv = std::move(argv), streams,
                                      started = std::move(started)]() mutable {
        const pid_t child = Spawn(argv, streams);
        started.set_value(child);
        return Await(child, WEXITED);
      });
  process->pid_ = pid.get();
  return process;
}

Subprocess::Subprocess(std::string_view input)
    : stdin_(MemoryFile(input)), stdout_(MemoryFile()), stderr_(MemoryFile()) {}

Subprocess::~Subprocess() {
  if (pid_ > 0) {
    Signal(SIGKILL);
    exit_status_.wait();
    waitpid(pid_, nullptr, 0);
  }
  for (const int file : {stdin_, stdout_, stderr_}) close(file);
}

void Subprocess::Signal(int signal) const { kill(pid_, signal); }

void Subprocess::Pause() const {
  Signal(SIGSTOP);
  Await(pid_, WSTOPPED | WEXITED);
}

std::optional<int> Subprocess::Wait(absl::Duration timeout) const {
  if (timeout != absl::InfiniteDuration() &&
      exit_status_.wait_for(absl::ToChronoNanoseconds(timeout)) !=
          std::future_status::ready) {
    return std::nullopt;
  }
  return exit_status_.get();
}

std::string Subprocess::Stdout() const { return Contents(stdout_); }

std::string Subprocess::Stderr() const { return Contents(stderr_); }

}  // namespace pairingd::test
