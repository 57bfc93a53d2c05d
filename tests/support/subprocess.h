// A child process whose output is kept, and which never outlives its parent.

#ifndef PAIRINGD_TESTS_SUPPORT_SUBPROCESS_H_
#define PAIRINGD_TESTS_SUPPORT_SUBPROCESS_H_

#include <sys/types.h>

#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace pairingd::test {

class Subprocess {
 public:
  // Runs the program at the path `argv[0]`, with `input` on its standard input.
  // Returns NotFound or PermissionDenied if that is not an executable file.
  static absl::StatusOr<std::unique_ptr<Subprocess>> Start(
      std::vector<std::string> argv, std::string_view input = "");

  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;

  // Kills the child if it still runs.
  ~Subprocess();

  pid_t pid() const { return pid_; }

  // Does nothing once the child has ended.
  void Signal(int signal) const;

  // Sends SIGSTOP, and returns once the child has stopped. SIGCONT resumes it.
  void Pause() const;

  // The exit status as a shell gives it (128 + N after signal N), or nothing if
  // the child still runs after `timeout`.
  std::optional<int> Wait(absl::Duration timeout) const;

  // What the child has written so far.
  std::string Stdout() const;
  std::string Stderr() const;

 private:
  explicit Subprocess(std::string_view input);

  // Files in memory, so that the child never waits for a reader.
  const int stdin_;
  const int stdout_;
  const int stderr_;
  pid_t pid_ = -1;
  std::shared_future<int> exit_status_;
};

}  // namespace pairingd::test

#endif  // PAIRINGD_TESTS_SUPPORT_SUBPROCESS_H_
