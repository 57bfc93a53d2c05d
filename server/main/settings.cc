#include "server/main/settings.h"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace pairingd::server {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

constexpr std::string_view kPrefix = "PAIRINGD_";

bool IsNoSetting(const std::string& variable, std::string_view value) {
  constexpr const char* kPatterns[] = {
      // The clients', the build's and the tests'.
      "PAIRINGD_SERVER", "PAIRINGD_CACHE", "PAIRINGD_TOOLCHAIN",
      "PAIRINGD_FUZZ_SUITES", "PAIRINGD_PUBLIC_VECTORS",
      // For a Service named pairingd, or pairingd-something.
      "*_SERVICE_HOST", "*_SERVICE_PORT_*", "*_SERVICE_PORT",
      "*_PORT_[1-9]*_*P_PORT", "*_PORT_[1-9]*_*P", "*_PORT_[1-9]*_*P_ADDR",
      "*_PORT_[1-9]*_*P_PROTO"};
  // Kubernetes gives this one as a URL, and a person as a number.
  if (variable.ends_with("_PORT") && absl::StrContains(value, "://"))
    return true;
  return std::ranges::any_of(kPatterns, [&](const char* pattern) {
    return fnmatch(pattern, variable.c_str(), 0) == 0;
  });
}

// Removes the first `size` characters of `text`, or all, and the blanks after.
std::string_view Take(std::string_view& text, size_t size) {
  const std::string_view taken = text.substr(0, size);
  text = absl::StripLeadingAsciiWhitespace(text.substr(taken.size()));
  return taken;
}

bool IsOver(std::string_view rest) { return rest.empty() || rest[0] == '#'; }

// Returns false unless `line` is one flag.
bool ParseLine(std::string_view line, Setting& setting) {
  absl::ConsumePrefix(&line, "--");
  setting.name = Take(line, line.find_first_of("= \t"));
  const auto in_name = [](char c) {
    return absl::ascii_islower(c) || c == '_' || c == '-';
  };
  if (setting.name.empty() || !std::ranges::all_of(setting.name, in_name)) {
    return false;
  }
  if (IsOver(line)) return true;
  if (line.starts_with('=')) Take(line, 1);

  if (line.starts_with('"') || line.starts_with('\'')) {
    const size_t close = line.find(line[0], 1);
    if (close == line.npos) return false;
    setting.value = Take(line, close + 1).substr(1, close - 1);
  } else {
    setting.value = IsOver(line) ? "" : Take(line, line.find_first_of(" \t"));
  }
  return IsOver(line);
}

}  // namespace

absl::StatusOr<std::vector<Setting>> ParseFlagFile(std::string_view path,
                                                   std::string_view text) {
  if (text.find('\0') != text.npos) {
    return absl::InvalidArgumentError(absl::StrCat(path, ": not UTF-8 text"));
  }
  absl::ConsumePrefix(&text, kByteOrderMark);
  const std::string lines =
      absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}});
  std::vector<Setting> settings;
  int number = 0;
  for (std::string_view line : absl::StrSplit(lines, '\n')) {
    Setting setting = {.origin = absl::StrCat(path, ":", ++number)};
    line = absl::StripAsciiWhitespace(line);
    if (IsOver(line)) continue;
    if (!ParseLine(line, setting)) {
      return absl::InvalidArgumentError(
          absl::StrCat(setting.origin,
                       ": expected one --name=value, with quotes around a "
                       "value that has spaces"));
    }
    settings.push_back(std::move(setting));
  }
  return settings;
}

std::vector<Setting> EnvironmentSettings() {
  std::vector<Setting> settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto [variable, value] = std::pair<std::string, std::string>(
        absl::StrSplit(*entry, absl::MaxSplits('=', 1)));
    if (!variable.starts_with(kPrefix) || IsNoSetting(variable, value))
      continue;
    const std::string printable = absl::CHexEscape(variable);
    settings.push_back({printable,
                        absl::AsciiStrToLower(printable.substr(kPrefix.size())),
                        value});
  }
  return settings;
}

}  // namespace pairingd::server
