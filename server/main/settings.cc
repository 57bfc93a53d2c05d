#include "server/main/settings.h"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "absl/strings/strip.h"
#include "net/read_file.h"

namespace pairingd::server {
namespace {

constexpr std::string_view kPrefix = "PAIRINGD_";

// Whether a variable with the prefix is meant for another program.
bool IsForeign(const std::string& variable, std::string_view value) {
  constexpr const char* kPatterns[] = {
      // The clients', the build's and the tests'.
      "PAIRINGD_SERVER", "PAIRINGD_CACHE", "PAIRINGD_TOOLCHAIN",
      "PAIRINGD_FUZZ_SUITES", "PAIRINGD_PUBLIC_VECTORS",
      // For a Service named pairingd, or pairingd-something.
      "*_SERVICE_HOST", "*_SERVICE_PORT_*", "*_SERVICE_PORT",
      "*_PORT_[1-9]*_*P_PORT", "*_PORT_[1-9]*_*P", "*_PORT_[1-9]*_*P_ADDR",
      "*_PORT_[1-9]*_*P_PROTO"};
  // Kubernetes gives this one as a URL, and a person as a number.
  if (variable.ends_with("_PORT") && absl::StrContains(value, "://")) {
    return true;
  }
  return std::ranges::any_of(kPatterns, [&](const char* pattern) {
    return fnmatch(pattern, variable.c_str(), 0) == 0;
  });
}

// Gives the flag `name` a value, which replaces any but the command line's.
// Only a switch may come without one.
absl::Status Set(CLI::App& app, std::string_view origin,
                 const std::string& name, std::optional<std::string> value) {
  const auto refusal = [&](const auto&... parts) {
    return absl::InvalidArgumentError(absl::StrCat(origin, ": ", parts...));
  };
  CLI::Option* const option = app.get_option_no_throw("--" + name);
  if (option == nullptr) return refusal("--", name, ": no such flag");
  if (!option->get_configurable()) {
    return refusal("--", name, ": allowed only on the command line");
  }
  if (std::ranges::count(app.parse_order(), option) > 0) {
    return absl::OkStatus();
  }
  if (option->get_expected() == 0) {
    // A switch is on only if its value says so plainly.
    bool on = !value.has_value();
    if (value.has_value() && !value->empty() &&
        !absl::SimpleAtob(*value, &on)) {
      return refusal("--", name, ": expected true or false");
    }
    value = on ? "true" : "false";
  }
  if (!value.has_value()) return refusal("--", name, ": expected a value");
  try {
    option->clear();
    option->add_result(*value)->run_callback();
  } catch (const CLI::ParseError& error) {
    return refusal(error.what());
  }
  return absl::OkStatus();
}

// Whether the library would take `raw`, what follows a line's "=", for what was
// meant. Outside quotes, it keeps a second flag and drops all after a "#".
bool IsUnambiguous(std::string_view raw) {
  raw = absl::StripLeadingAsciiWhitespace(raw);
  if (raw.find_first_of("\"'#") == 0) return true;
  const size_t end = std::min(raw.find_first_of(" \t#"), raw.size());
  const std::string_view rest =
      absl::StripLeadingAsciiWhitespace(raw.substr(end));
  return rest.empty() || (rest.starts_with('#') && raw[end] != '#');
}

absl::Status ApplyLine(CLI::App& app, std::string_view origin,
                       std::string_view line) {
  // No line holds a line feed, so this turns off arrays, whose brackets would
  // swallow an IPv6 address.
  CLI::ConfigBase format;
  format.arrayBounds('\n', '\n');
  std::istringstream input{std::string(absl::StripPrefix(line, "--"))};
  std::vector<CLI::ConfigItem> items;
  try {
    items = format.from_config(input);
  } catch (const CLI::ParseError&) {
    items.clear();  // The library's message would quote the line.
  }
  const size_t equals = line.find_first_of("=#");
  const bool has_value = equals != line.npos && line[equals] == '=';
  const auto in_name = [](char c) {
    return absl::ascii_islower(c) || c == '_' || c == '-';
  };
  if (items.size() != 1 || items[0].inputs.size() != 1 ||
      !std::ranges::all_of(items[0].fullname(), in_name) ||
      // The library leaves a quote that is not closed in the value.
      items[0].inputs[0].find_first_of("\"'") == 0 ||
      (has_value && !IsUnambiguous(line.substr(equals + 1)))) {
    return absl::InvalidArgumentError(absl::StrCat(
        origin,
        ": expected one --name=value, in quotes if it has a space or a #"));
  }
  return Set(app, origin, items[0].name,
             has_value ? std::optional(items[0].inputs[0]) : std::nullopt);
}

absl::Status ApplyFile(CLI::App& app, const std::string& path) {
  const absl::StatusOr<std::string> text = net::ReadTextFile(path);
  if (!text.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--flagfile: ", text.status().message()));
  }
  absl::Status status;
  int number = 0;
  for (std::string_view line :
       absl::StrSplit(absl::StrReplaceAll(*text, {{"\r\n", "\n"}}),
                      absl::ByAnyChar("\r\n"))) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty() || line.starts_with('#')) continue;
    status.Update(ApplyLine(app, absl::StrCat(path, ":", number), line));
  }
  return status;
}

}  // namespace

absl::Status ApplySettings(CLI::App& app) {
  const CLI::Option& flagfile = *app.get_option("--flagfile");
  const std::string path(
      flagfile.empty()
          ? absl::NullSafeStringView(std::getenv("PAIRINGD_FLAGFILE"))
          : flagfile.results().back());
  absl::Status status = path.empty() ? absl::OkStatus() : ApplyFile(app, path);
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto [variable, value] = std::pair<std::string, std::string>(
        absl::StrSplit(*entry, absl::MaxSplits('=', 1)));
    if (!variable.starts_with(kPrefix) || variable == "PAIRINGD_FLAGFILE" ||
        IsForeign(variable, value)) {
      continue;
    }
    const std::string printable = absl::CHexEscape(variable);
    status.Update(Set(app, printable,
                      absl::AsciiStrToLower(printable.substr(kPrefix.size())),
                      value));
  }
  return status;
}

}  // namespace pairingd::server
