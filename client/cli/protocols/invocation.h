// What the protocols' commands share: reading operands, settling on one suite,
// and reporting in terms of the options. Errors are InvalidArgument, start with
// the option's name, and quote no operand.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_INVOCATION_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_INVOCATION_H_

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/toolkit/command.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/remote_suite.h"

namespace pairingd::cli::schemes {

class Invocation;

// The text of an operand: a record (client/protocols/local/record.h), PEM, or
// else what the parsers in toolkit/ read.
class Operand {
 public:
  // Whether a file may be binary DER too.
  enum Form { kText, kTextOrDer };

  // `word` is FILE, @FILE or "-".
  static absl::StatusOr<Operand> FromFile(std::string_view option,
                                          std::string_view word,
                                          Form form = kText);
  // `word` may also be the text itself.
  static absl::StatusOr<Operand> FromFileOrText(std::string_view option,
                                                std::string_view word,
                                                Form form = kText);

  bool is_record() const;
  // Whether it is a list, as of a point's coordinates.
  bool is_list() const;
  // The bytes of its hex, or of its base64.
  absl::StatusOr<protocols::Secret> Hex() const;
  // A bare secret key of the invocation's suite, as ParseSecretKey reads it.
  absl::StatusOr<protocols::Secret> SecretKey(Invocation& invocation) const;
  // PEM or DER as it is, and otherwise Hex().
  absl::StatusOr<protocols::Secret> PemOrDer() const;

  // What `parse` makes of the text.
  template <typename Parser>
  auto Parse(Parser parse) const {
    auto result = parse(text_.view());
    return result.ok() ? result : Refusal(result.status().message());
  }

  absl::Status Refusal(std::string_view cause) const;

 private:
  Operand(std::string_view option, protocols::Secret text)
      : option_(option), text_(std::move(text)) {}

  static absl::StatusOr<Operand> FromBytes(std::string_view option,
                                           std::string bytes);

  std::string option_;
  protocols::Secret text_;
};

// --message, --message_hex and --message_file.
class MessageOptions {
 public:
  // They write to this object.
  std::array<Option, 3> Options();

  absl::StatusOr<std::vector<std::string>> Read(
      const Invocation& invocation) const;
  absl::StatusOr<std::string> ReadOne(std::string_view command,
                                      const Invocation& invocation) const;

 private:
  std::vector<std::string> texts_;
  std::vector<std::string> hex_;
  std::vector<std::string> files_;
};

// Reads --identity or --identity_hex, of which exactly one was given.
absl::StatusOr<std::string> ReadIdentity(const std::optional<std::string>& text,
                                         const std::optional<std::string>& hex,
                                         Invocation& invocation);

// One run of a command.
class Invocation {
 public:
  // Runs `body`, and reports its error.
  static ExitCode Run(const GeneralOptions& general,
                      const std::function<absl::Status(Invocation&)>& body);

  // Notes that the operand of `option` is for `suite`. Refuses it if --suite or
  // an earlier operand says otherwise.
  absl::Status UseSuite(std::string_view option, std::string_view suite);
  const std::string& suite() const { return suite_; }

  // Connects only the first time, unless the suite has changed since.
  absl::StatusOr<protocols::RemoteSuite> OpenSuite();

  // Whether --literal was given.
  bool literal() const { return general_.literal; }

  // Makes an error of the library about `operand` name `option`. By default it
  // names the option --`operand`.
  void Blame(std::string operand, std::string option) {
    options_[std::move(operand)] = std::move(option);
  }

  // Prints `text`, in which only line breaks need escapes. `key` is its name in
  // JSON.
  absl::Status Print(std::string_view key, std::string_view text);

  // Prints `lines` as they are, which the caller writes in JSON if json().
  absl::Status Print(std::string_view lines);
  bool json() const { return general_.json; }

  // Prints true for OK, and false if `status` says only that an equation fails.
  // Returns any other error.
  absl::Status PrintVerdict(const absl::Status& status);

  // Writes the error to standard error, and returns its exit status.
  ExitCode Report(const absl::Status& status) const;

 private:
  explicit Invocation(const GeneralOptions& general);

  const GeneralOptions& general_;
  std::string suite_;
  // The option that set `suite_`, unless it is the default.
  std::optional<std::string> suite_option_;
  std::optional<protocols::RemoteSuite> opened_;
  std::map<std::string, std::string> options_;
  ExitCode code_ = kSuccess;
};

// A Command::run that owns `arguments`.
template <typename Arguments>
auto Runner(std::shared_ptr<Arguments> arguments,
            absl::Status (*body)(const Arguments&, Invocation&)) {
  return
      [arguments = std::move(arguments), body](const GeneralOptions& general) {
        return Invocation::Run(general, [&](Invocation& invocation) {
          return body(*arguments, invocation);
        });
      };
}

}  // namespace pairingd::cli::schemes

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_INVOCATION_H_
