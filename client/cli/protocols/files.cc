#include "client/cli/protocols/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "client/cli/protocols/spool.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/terminal.h"
#include "client/protocols/payload.h"
#include "client/status_macros.h"

namespace pairingd::cli::schemes {
namespace {

// A file that was opened with O_TMPFILE has no name. Linking from this folder
// gives it one.
constexpr char kDescriptors[] = "/proc/self/fd/";

constexpr size_t kMaxHeldBytes = 1 << 20;

File Borrowed(std::FILE* file) {
  return {file, [](std::FILE*) { return 0; }};
}

// Null on failure, with errno set.
File OpenForWriting(const std::string& path, int flags,
                    Output::Secrecy secrecy) {
  const int descriptor = open(path.c_str(), flags | O_WRONLY | O_CLOEXEC,
                              secrecy == Output::kSecret ? 0600 : 0666);
  return {descriptor < 0 ? nullptr : fdopen(descriptor, "wb"), std::fclose};
}

// Describes a failure whose cause is in errno.
std::string Cannot(std::string_view option, std::string_view verb,
                   std::string_view path) {
  return absl::StrCat(option, ": cannot ", verb, " \"", path,
                      "\": ", std::strerror(errno));
}

}  // namespace

absl::StatusOr<Input> OpenInput(const std::string& path) {
  if (path == "-" && !TakeStandardInput()) {
    return absl::InvalidArgumentError(
        "--in: another operand has read standard input, so name a file");
  }
  std::FILE* const opened =
      path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (opened == nullptr) {
    return absl::InvalidArgumentError(Cannot("--in", "read", path));
  }
  const std::shared_ptr<std::FILE> file =
      path == "-" ? Borrowed(opened) : File(opened, std::fclose);
  return [path, file](size_t size) -> absl::StatusOr<std::string> {
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
    if (std::ferror(file.get()) == 0) return bytes;
    return absl::InvalidArgumentError(Cannot("--in", "read", path));
  };
}

absl::Status CheckCiphertextOut(const std::optional<std::string>& out) {
  if (out.has_value() || isatty(STDOUT_FILENO) != 1) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "--out: name a file, since a ciphertext is not text");
}

absl::StatusOr<Output> Output::Create(const std::string& path,
                                      Secrecy secrecy) {
  Output output;
  output.path_ = path;
  output.secrecy_ = secrecy;
  if (path == "-") {
    if (secrecy == kPublic) output.file_ = Borrowed(stdout);
    return output;
  }
  if (path.empty()) return absl::InvalidArgumentError("--out: is empty");
  if (struct stat existing; lstat(path.c_str(), &existing) == 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        "--out: \"", path, "\" exists; remove it, or choose another name"));
  }
  const std::string folder = std::filesystem::path(path).parent_path() / ".";
  if (errno != ENOENT || access(folder.c_str(), W_OK) != 0) {
    return absl::InvalidArgumentError(Cannot("--out", "write", path));
  }
  // This fails on a file system without O_TMPFILE, and the bytes are then held
  // until Commit.
  if (access(kDescriptors, F_OK) == 0) {
    output.file_ = OpenForWriting(folder, O_TMPFILE, secrecy);
  }
  return output;
}

absl::Status Output::Write(std::string_view bytes) {
  if (file_ == nullptr) return Hold(bytes);
  return std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size()
             ? absl::OkStatus()
             : Failure();
}

absl::Status Output::Commit() {
  if (path_ == "-") {
    file_ = Borrowed(stdout);
    // A decrypted message is untrusted, so it must not send commands to the
    // terminal.
    if (IsTerminal()) {
      held_ = Printable(absl::StrReplaceAll(held_, {{"\r\n", "\n"}}),
                        /*kept=*/"\t\n");
    }
    return Flush();
  }
  if (file_ == nullptr) {
    file_ = OpenForWriting(path_, O_CREAT | O_EXCL, secrecy_);
    if (file_ == nullptr) return Failure();
    absl::Status status = Flush();
    if (!status.ok()) unlink(path_.c_str());
    return status;
  }
  RETURN_IF_ERROR(Flush());
  const std::string unnamed = absl::StrCat(kDescriptors, fileno(file_.get()));
  return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path_.c_str(),
                AT_SYMLINK_FOLLOW) == 0
             ? absl::OkStatus()
             : Failure();
}

absl::Status Output::CommitLine(std::string_view text) {
  RETURN_IF_ERROR(Write(text));
  RETURN_IF_ERROR(Write("\n"));
  return Commit();
}

bool Output::IsTerminal() const {
  return path_ == "-" && isatty(STDOUT_FILENO) == 1;
}

absl::Status Output::Failure() const {
  return absl::DataLossError(Cannot("--out", "write", path_));
}

// A terminal's text stays in memory, since Commit escapes it as a whole.
absl::Status Output::Hold(std::string_view bytes) {
  if (spool_ == nullptr && held_.size() >= kMaxHeldBytes && !IsTerminal()) {
    spool_ = Spool::Create();
  }
  if (spool_ != nullptr) return spool_->Append(bytes);
  held_.append(bytes);
  return absl::OkStatus();
}

absl::Status Output::Flush() {
  const auto write = [&](std::string_view bytes) { return Write(bytes); };
  RETURN_IF_ERROR(write(held_));
  if (spool_ != nullptr) RETURN_IF_ERROR(spool_->Release(write));
  const bool written = std::fflush(file_.get()) == 0 &&
                       (path_ == "-" || fsync(fileno(file_.get())) == 0);
  return written ? absl::OkStatus() : Failure();
}

absl::Status Transfer(
    const std::string& in, const std::optional<std::string>& out,
    Output::Secrecy secrecy,
    absl::FunctionRef<absl::Status(protocols::Source, protocols::Sink)> run) {
  ASSIGN_OR_RETURN(const Input input, OpenInput(in));
  ASSIGN_OR_RETURN(Output output, Output::Create(out.value_or("-"), secrecy));
  RETURN_IF_ERROR(
      run(input, [&](std::string_view bytes) { return output.Write(bytes); }));
  return output.Commit();
}

}  // namespace pairingd::cli::schemes
