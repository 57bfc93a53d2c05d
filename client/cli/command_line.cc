#include "client/cli/command_line.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/report.h"
#include "net/version.h"

namespace pairingd::cli {
namespace {

std::vector<Option> OptionsOf(GeneralOptions& general) {
  return {
      {"--server", &general.server, "ADDRESS",
       "HOST:PORT or unix:PATH; for replicas, several with commas between. "
       "By default $PAIRINGD_SERVER, or else your private socket, or with TLS "
       "127.0.0.1:50051"},
      {"--timeout", &general.timeout, "DURATION",
       "How long to wait for an answer"},
      {"--tls", &general.tls, "", "Use TLS; the four options below imply it"},
      {"--tls_ca", &general.tls_ca, "FILE",
       "The authorities to trust, in place of the system's"},
      {"--tls_cert", &general.tls_cert, "FILE",
       "The client's certificate, for mutual TLS"},
      {"--tls_key", &general.tls_key, "FILE", "That certificate's key"},
      {"--tls_server_name", &general.tls_server_name, "NAME",
       "The name in the server's certificate, if it is not the address's"},
      {"--allow_plaintext", &general.allow_plaintext, "",
       "Send operands beyond loopback without TLS"},
      {"--suite", &general.suite, "NAME", "One of `pairingctl suites`"},
      {"--literal", &general.literal, "",
       "Take text as it is typed, even if it looks like hex or a file"},
      {"--json", &general.json, "", "Print the result as JSON"},
  };
}

using Words = std::vector<std::string>;

// Each Store takes the words that were given to one option.
void Store(const Words& words, std::string& to) { to = words.back(); }
void Store(const Words& words, std::optional<std::string>& to) {
  to = words.back();
}
void Store(const Words& words, Words& to) { to = words; }
void Store(const Words& words, std::vector<Words>& to) { to.push_back(words); }

CLI::Option* Declare(const Option& option, bool& flag, CLI::App& app) {
  return app.add_flag(option.name, flag, option.help);
}

template <typename T>
CLI::Option* Declare(const Option& option, T& variable, CLI::App& app) {
  // It stores the words themselves, since CLI11's conversions would take "{}"
  // for an empty list, and "" and "%%" for separators.
  const CLI::callback_t store = [option, &variable, &app](const Words&) {
    const Words& words = app.get_option(option.name)->results();
    if (!option.may_be_empty && std::ranges::count(words, "") > 0) {
      throw CLI::ValidationError(option.name, "is empty");
    }
    Store(words, variable);
    return true;
  };
  CLI::Option* const declared =
      app.add_option(option.name, store, option.help)->type_name(option.type);
  if constexpr (std::is_same_v<T, std::string>) {
    declared->default_str(variable);
  } else if constexpr (std::is_same_v<T, Words>) {
    declared->take_all()->type_name(option.type + " ...");
  } else if constexpr (std::is_same_v<T, std::vector<Words>>) {
    declared->take_all()->allow_extra_args()->trigger_on_parse()->type_name(
        option.type + " ...");
  }
  return declared->required(option.required);
}

// Adds to `with_values` the name of each option that takes a value.
void Declare(const Command& command, GeneralOptions& general, CLI::App& app,
             std::set<std::string>& with_values) {
  const auto declare = [&](const Option& option) {
    if (!std::holds_alternative<bool*>(option.variable)) {
      with_values.insert(option.name);
    }
    return std::visit(
        [&](auto* variable) { return Declare(option, *variable, app); },
        option.variable);
  };
  if (!command.footer.empty()) app.footer(command.footer);
  app.require_subcommand(0, 1);
  for (const Option& option : command.options) declare(option);
  for (const Option& option : OptionsOf(general)) {
    declare(option)->group("General options");
  }
  for (const Command& subcommand : command.subcommands) {
    Declare(subcommand, general,
            *app.add_subcommand(subcommand.name, subcommand.help), with_values);
  }
}

// CLI11 reads a value in brackets as a list, but a message must arrive byte for
// byte. Its escape for such a value is to write every character twice.
std::string Escaped(std::string_view value) {
  if (!value.starts_with('[') || !value.ends_with(']')) {
    return std::string(value);
  }
  std::string escaped;
  for (const char c : value) escaped.append(2, c);
  return escaped;
}

// The arguments with their values escaped, last first as CLI11 takes them.
Words ForCli11(std::span<char*> arguments,
               const std::set<std::string>& with_values) {
  Words words;
  bool is_value = false;
  for (const std::string word : arguments) {
    const size_t equals =
        !is_value && word.starts_with("--") ? word.find('=') : word.npos;
    const size_t start = equals == word.npos ? 0 : equals + 1;
    // CLI11 would take the next word for the value of "--option=".
    if (start > 0 && start == word.size()) {
      throw CLI::ValidationError(word + " has no value");
    }
    words.push_back(word.substr(0, start) + Escaped(word.substr(start)));
    is_value =
        !is_value && word.starts_with("--") && with_values.contains(word);
  }
  std::ranges::reverse(words);
  return words;
}

ExitCode Run(const Command& command, GeneralOptions& general, CLI::App& app) {
  general.suite_given |= app.count("--suite") > 0;
  if (command.run) return command.run(general);
  for (const Command& subcommand : command.subcommands) {
    CLI::App& parsed = *app.get_subcommand(subcommand.name);
    if (parsed.parsed()) return Run(subcommand, general, parsed);
  }
  return Fail(kBadInput,
              absl::StrCat("name a command; see ", command.name, " --help"));
}

// An unknown option comes first, since it may be why a required one is missing.
// Any other stray word may be part of a secret, so it is not named.
std::string Describe(const CLI::ParseError& error, const CLI::App& app) {
  for (const std::string& word : app.remaining(/*recurse=*/true)) {
    if (word.starts_with("--")) {
      return "unknown option " + word.substr(0, word.find('='));
    }
  }
  return dynamic_cast<const CLI::ExtrasError*>(&error) == nullptr
             ? error.what()
             : "a word is neither a command nor the value of an option";
}

}  // namespace

int RunCommandLine(const Command& program, int argc, char** argv) {
  CLI::App app(program.help, program.name);
  app.get_formatter()->enable_footer_formatting(false);
  app.set_version_flag("--version",
                       absl::StrCat(program.name, " ", net::kVersion));
  GeneralOptions general;
  std::set<std::string> with_values;
  Declare(program, general, app, with_values);
  try {
    app.parse(ForCli11({argv + std::min(argc, 1), argv + argc}, with_values));
  } catch (const CLI::Success& request_for_help) {
    std::ostringstream help;
    app.exit(request_for_help, help);
    return Print(absl::StripSuffix(help.view(), "\n"));
  } catch (const CLI::ParseError& error) {
    return Fail(kBadInput, Describe(error, app) + "; see --help");
  }
  general.suite = SuiteName(general.suite);
  return Run(program, general, app);
}

}  // namespace pairingd::cli
