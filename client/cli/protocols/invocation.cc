#include "client/cli/protocols/invocation.h"

#include <unistd.h>

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/report.h"
#include "client/client.h"
#include "client/protocols/local/record.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/status_macros.h"

namespace pairingd::cli::schemes {
namespace {

using protocols::Secret;

// Whether `word` is a record itself, and not a file's name such as
// pairingd.key.
bool HoldsRecord(std::string_view word) {
  return absl::StrContainsIgnoreCase(word,
                                     absl::StrCat(protocols::kFormatName, ":"));
}

}  // namespace

absl::StatusOr<Operand> Operand::FromFile(std::string_view option,
                                          std::string_view word) {
  if (HoldsRecord(word)) {
    return BadOperand(option,
                      "takes a file or -, since others can see a command line");
  }
  ASSIGN_OR_RETURN(std::string bytes,
                   ReadFile(option, absl::StripPrefix(word, "@")));
  return FromBytes(option, std::move(bytes));
}

absl::StatusOr<Operand> Operand::FromBytes(std::string_view option,
                                           std::string bytes) {
  absl::StatusOr<std::string> text = PlainText(std::move(bytes));
  if (!text.ok()) return BadOperand(option, text.status().message());
  return Operand(option, Secret::Take(*text));
}

absl::StatusOr<Operand> Operand::FromFileOrText(std::string_view option,
                                                std::string_view word) {
  if (word == "-" || word.starts_with('@')) return FromFile(option, word);
  if (HoldsRecord(word)) return FromBytes(option, std::string(word));
  const absl::Status hex = ParseHex(word, HexKind::kBytes).status();
  if (access(std::string(word).c_str(), F_OK) == 0) {
    if (!hex.ok()) return FromFile(option, word);
    return BadOperand(option, "is both hex and a file; write @FILE or 0xHEX");
  }
  if (hex.ok()) return FromBytes(option, std::string(word));
  return BadOperand(option, absl::StrCat("there is no such file, and as hex: ",
                                         hex.message()));
}

bool Operand::is_record() const { return protocols::IsRecord(text_.view()); }

absl::StatusOr<Secret> Operand::Hex() const {
  if (is_record()) return Refusal("takes bare hex, not a stored key");
  absl::StatusOr<std::string> bytes = ParseHex(text_.view(), HexKind::kBytes);
  if (!bytes.ok()) return Refusal(bytes.status().message());
  return Secret::Take(*bytes);
}

absl::Status Operand::Refusal(std::string_view cause) const {
  return BadOperand(option_, cause);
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
  ASSIGN_OR_RETURN(const client::Client client, Connect(general_));
  return protocols::RemoteSuite::Open(client, suite_);
}

absl::Status Invocation::Print(std::string_view key, std::string_view text) {
  code_ =
      cli::Print(general_.json ? absl::StrCat("{\"", key, "\":\"", text, "\"}")
                               : std::string(text));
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
