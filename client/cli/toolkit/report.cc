#include "client/cli/toolkit/report.h"

#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/connect.h"
#include "client/cli/toolkit/terminal.h"

namespace pairingd::cli {
namespace {

// gRPC wraps "Connection refused" in several layers of its own words.
std::string_view Cause(const absl::Status& status) {
  const std::string_view message = status.message();
  if (!absl::StrContains(message, "last error: ")) return message;
  if (absl::StrContains(message, "certificate verify failed")) {
    return "its certificate has expired, or is not from an authority in "
           "--tls_ca";
  }
  if (absl::StrContainsIgnoreCase(message, "hostname verification")) {
    return "its certificate has another name; see --tls_server_name";
  }
  if (absl::StrContains(message, "wrong version number")) {
    return "it does not speak TLS";
  }
  return message.substr(message.rfind(": ") + 2);
}

// A server hangs up without a word on a client that lacks TLS or a certificate.
std::string_view Hint(const absl::Status& status,
                      const GeneralOptions& general) {
  const bool hung_up = std::ranges::any_of(
      std::array{"closed", "reset by peer", "Broken pipe", "End of TCP"},
      [&](const char* words) {
        return absl::StrContains(status.message(), words);
      });
  if (!hung_up || !absl::StrContains(status.message(), "last error: ")) {
    return "";
  }
  return general.uses_tls() ? "; it may want a --tls_cert that it trusts"
                            : "; it may want --tls";
}

}  // namespace

ExitCode Print(std::string_view text, ExitCode code) {
  std::cout << Printable(text, /*kept=*/"\n") << '\n';
  return std::cout.flush() ? code : Fail(kNoAnswer, "cannot write the result");
}

ExitCode Fail(ExitCode code, std::string_view message) {
  constexpr std::string_view kPrefix = "pairingctl: ";
  // Some of CLI11's messages have it already.
  absl::ConsumePrefix(&message, kPrefix);
  std::cerr << kPrefix << Printable(absl::StrReplaceAll(message, {{"\n", " "}}))
            << '\n';
  return code;
}

ExitCode Fail(const absl::Status& status, const GeneralOptions& general) {
  if (absl::IsInvalidArgument(status)) return Fail(kBadInput, status.message());
  return Fail(kNoAnswer, DescribeSilence(status, general));
}

std::string DescribeSilence(const absl::Status& status,
                            const GeneralOptions& general) {
  const std::string silence =
      "no answer from the server at " + ServerOf(general);
  if (absl::IsDeadlineExceeded(status)) {
    return absl::StrCat(silence, " within the --timeout of ", general.timeout);
  }
  return absl::StrCat(silence, " (--server): ", Cause(status),
                      Hint(status, general));
}

}  // namespace pairingd::cli
