#include "client/cli/protocols/invocation.h"

#include <unistd.h>

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/cli/toolkit/coordinates.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/number.h"
#include "client/cli/toolkit/report.h"
#include "client/cli/toolkit/text.h"
#include "client/client.h"
#include "client/protocols/local/der.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::Secret;

// A message is held in memory. BLS sends it to the server, which has a limit of
// its own.
constexpr size_t kMaxMessageMebibytes = 256;

bool HoldsPem(std::string_view text) {
  return absl::StrContains(text, protocols::kPemBegin);
}

// Whether `word` is a stored key itself, and not a file's name such as
// pairingd.key.
bool HoldsKey(std::string_view word) {
  return HoldsPem(word) || absl::StrContainsIgnoreCase(
                               word, absl::StrCat(protocols::kFormatName, ":"));
}

}  // namespace

absl::StatusOr<Operand> Operand::FromFile(std::string_view option,
                                          std::string_view word, Form form) {
  if (HoldsKey(word)) {
    return BadOperand(option,
                      "takes a file or -, since others can see a command line");
  }
  ASSIGN_OR_RETURN(std::string bytes,
                   ReadFile(option, absl::StripPrefix(word, "@")));
  if (form == kTextOrDer && protocols::LooksLikeDer(bytes)) {
    return Operand(option, Secret::Take(bytes));
  }
  return FromBytes(option, std::move(bytes));
}

absl::StatusOr<Operand> Operand::FromBytes(std::string_view option,
                                           std::string bytes) {
  absl::StatusOr<std::string> text = PlainText(std::move(bytes));
  if (!text.ok()) return BadOperand(option, text.status().message());
  return Operand(option, Secret::Take(*text));
}

absl::StatusOr<Operand> Operand::FromFileOrText(std::string_view option,
                                                std::string_view word,
                                                Form form) {
  if (word == "-" || word.starts_with('@')) return FromFile(option, word, form);
  if (HoldsKey(word)) return FromBytes(option, std::string(word));
  const absl::Status hex = ParseBytes(word).status();
  if (access(std::string(word).c_str(), F_OK) == 0) {
    if (!hex.ok()) return FromFile(option, word, form);
    return BadOperand(option, "is both hex and a file; write @FILE or 0xHEX");
  }
  if (hex.ok() || IsList(word) || !RefuseJson(word).ok()) {
    return FromBytes(option, std::string(word));
  }
  return BadOperand(option, absl::StrCat("there is no such file, and as hex: ",
                                         hex.message()));
}

bool Operand::is_record() const { return protocols::IsRecord(text_.view()); }

bool Operand::is_list() const { return IsList(text_.view()); }

absl::StatusOr<Secret> Operand::Hex() const {
  if (is_record()) return Refusal("takes bare hex, not a stored key");
  absl::StatusOr<std::string> bytes = ParseBytes(text_.view());
  if (!bytes.ok()) return Refusal(bytes.status().message());
  return Secret::Take(*bytes);
}

absl::StatusOr<Secret> Operand::SecretKey(Invocation& invocation) const {
  if (is_record()) return Refusal("takes a bare number, not a stored key");
  ASSIGN_OR_RETURN(const protocols::RemoteSuite suite, invocation.OpenSuite());
  return Parse([&](std::string_view text) {
    return ParseSecretKey(text, suite.scalars().bytes());
  });
}

absl::StatusOr<Secret> Operand::PemOrDer() const {
  if (text_.size() == 0) return Refusal("is empty");
  if (protocols::LooksLikeDer(text_.view()) || HoldsPem(text_.view())) {
    return text_;
  }
  if (is_record()) {
    return Refusal("takes PEM, DER or hex, not a key of ibe or bls");
  }
  return Hex();
}

absl::Status Operand::Refusal(std::string_view cause) const {
  return BadOperand(option_, cause);
}

std::array<Option, 3> MessageOptions::Options() {
  return {{{.name = "--message",
            .variable = &texts_,
            .type = "TEXT",
            .help = "The message, byte for byte",
            .may_be_empty = true},
           {.name = "--message_hex",
            .variable = &hex_,
            .type = "HEX",
            .help = "In place of --message",
            .may_be_empty = true},
           {"--message_file", &files_, "FILE", "In place of --message"}}};
}

absl::StatusOr<std::vector<std::string>> MessageOptions::Read(
    const Invocation& invocation) const {
  // Only one form is allowed, since the order of messages in different options
  // is not known.
  if (texts_.empty() + hex_.empty() + files_.empty() != 2) {
    return absl::InvalidArgumentError(
        "give one of --message, --message_hex and --message_file");
  }
  for (size_t i = 0; i < texts_.size(); ++i) {
    RETURN_IF_ERROR(CheckText(Nth("--message", i, texts_.size()), texts_[i],
                              {"--message_hex", "--message_file"},
                              invocation.literal()));
  }
  std::vector<std::string> messages = texts_;
  for (size_t i = 0; i < hex_.size(); ++i) {
    ASSIGN_OR_RETURN(messages.emplace_back(),
                     ReadBytes(Nth("--message_hex", i, hex_.size()), hex_[i],
                               HexKind::kMessage));
  }
  for (size_t i = 0; i < files_.size(); ++i) {
    ASSIGN_OR_RETURN(messages.emplace_back(),
                     ReadFile(Nth("--message_file", i, files_.size()),
                              files_[i], kMaxMessageMebibytes));
  }
  return messages;
}

absl::StatusOr<std::string> MessageOptions::ReadOne(
    std::string_view command, const Invocation& invocation) const {
  ASSIGN_OR_RETURN(std::vector<std::string> messages, Read(invocation));
  if (messages.size() == 1) return std::move(messages[0]);
  return absl::InvalidArgumentError(
      absl::StrCat(command, " takes one message"));
}

absl::StatusOr<std::string> ReadIdentity(const std::optional<std::string>& text,
                                         const std::optional<std::string>& hex,
                                         Invocation& invocation) {
  if (text.has_value()) {
    RETURN_IF_ERROR(CheckText("--identity", *text,
                              {"--identity_hex", "--identity_hex @FILE"},
                              invocation.literal()));
    return *text;
  }
  invocation.Blame("identity", "--identity_hex");
  return ReadBytes("--identity_hex", hex.value_or(""));
}

Invocation::Invocation(const GeneralOptions& general)
    : general_(general), suite_(general.suite) {
  if (general.suite_given) suite_option_ = "--suite";
}

ExitCode Invocation::Run(const GeneralOptions& general,
                         const std::function<absl::Status(Invocation&)>& body) {
  Invocation invocation(general);
  const absl::Status status = body(invocation);
  return status.ok() ? invocation.code_ : invocation.Report(status);
}

absl::Status Invocation::UseSuite(std::string_view option,
                                  std::string_view suite) {
  if (!suite_option_.has_value()) {
    suite_option_ = option;
    suite_ = suite;
  }
  if (suite == suite_) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      option, ": is for ", suite, ", but ", *suite_option_, " says ", suite_));
}

absl::StatusOr<protocols::RemoteSuite> Invocation::OpenSuite() {
  if (suite_option_.has_value()) Blame("suite", *suite_option_);
  if (opened_.has_value() && opened_->name() == suite_) return *opened_;
  ASSIGN_OR_RETURN(const client::Client client, Connect(general_));
  ASSIGN_OR_RETURN(const protocols::RemoteSuite suite,
                   protocols::RemoteSuite::Open(client, suite_));
  return opened_.emplace(suite);
}

absl::Status Invocation::Print(std::string_view key, std::string_view text) {
  return Print(general_.json
                   ? absl::StrCat("{\"", key, "\":\"",
                                  absl::StrReplaceAll(text, {{"\n", "\\n"}}),
                                  "\"}")
                   : std::string(text));
}

absl::Status Invocation::Print(std::string_view lines) {
  code_ = cli::Print(lines);
  return absl::OkStatus();
}

absl::Status Invocation::PrintVerdict(const absl::Status& status) {
  if (!status.ok() &&
      client::ErrorReason(status) != protocols::kDoesNotVerify) {
    return status;
  }
  const std::string word = status.ok() ? "true" : "false";
  code_ = cli::Print(general_.json ? "{\"valid\":" + word + "}" : word,
                     status.ok() ? kSuccess : kFalse);
  return absl::OkStatus();
}

ExitCode Invocation::Report(const absl::Status& status) const {
  if (absl::IsDataLoss(status)) return Fail(kNoAnswer, status.message());
  const std::string operand = client::ErrorField(status);
  if (operand.empty() || !absl::IsInvalidArgument(status)) {
    return Fail(status, general_);
  }
  const auto option = options_.find(operand);
  return Fail(
      protocols::Renamed(
          status, option == options_.end() ? "--" + operand : option->second),
      general_);
}

}  // namespace pairingd::cli::schemes
