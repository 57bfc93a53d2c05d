// The --in and --out of a command. "-" is standard input or output.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_FILES_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_FILES_H_

#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/protocols/spool.h"
#include "client/protocols/payload.h"

namespace pairingd::cli::schemes {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Returns the next `size` bytes of a file, or fewer only at its end.
using Input = std::function<absl::StatusOr<std::string>(size_t size)>;

// Every error, of this function and of its result, is InvalidArgument.
absl::StatusOr<Input> OpenInput(const std::string& path);

// Refuses to send a ciphertext to a terminal, unless --out asks for that.
absl::Status CheckCiphertextOut(const std::optional<std::string>& out);

// A new file, which appears whole at Commit or not at all. It never replaces
// another.
class Output {
 public:
  enum Secrecy {
    // Standard output gets it at once.
    kPublic,
    // A file has the mode 0600, and standard output gets nothing before Commit.
    // A terminal gets escapes in place of control characters.
    kSecret,
  };

  // Returns InvalidArgument if the file exists or cannot be made.
  static absl::StatusOr<Output> Create(const std::string& path,
                                       Secrecy secrecy);

  // These return DataLoss if the bytes cannot be written.
  absl::Status Write(std::string_view bytes);
  absl::Status Commit();

  // Writes `text` and a line break, and commits.
  absl::Status CommitLine(std::string_view text);

 private:
  Output() = default;

  bool IsTerminal() const;
  absl::Status Failure() const;
  absl::Status Hold(std::string_view bytes);
  absl::Status Flush();

  std::string path_;
  Secrecy secrecy_ = kSecret;
  // Standard output or a file without a name. While there is none, the bytes
  // wait in `held_`, and beyond a mebibyte in `spool_`.
  File file_ = {nullptr, std::fclose};
  std::string held_;
  std::unique_ptr<Spool> spool_;
};

// Runs `run` from the file `in` to the file `out`, or to standard output, and
// commits if it succeeds.
absl::Status Transfer(
    const std::string& in, const std::optional<std::string>& out,
    Output::Secrecy secrecy,
    absl::FunctionRef<absl::Status(protocols::Source, protocols::Sink)> run);

}  // namespace pairingd::cli::schemes

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_FILES_H_
