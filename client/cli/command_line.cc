#include "client/cli/command_line.h"

#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/report.h"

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
      {"--json", &general.json, "", "Print the result as JSON"},
  };
}

// CLI11 reads "[a,b]" as a list, "[[aa]]" as an escape, "{}" as an empty list,
// and "" and "%%" as separators, which would alter or drop a value. So until it
// has finished, such a word is followed by a byte that no command line can
// hold.
constexpr char kShield = '\0';

// Last word first, as CLI11 takes them.
std::vector<std::string> Shielded(int argc, char** argv) {
  std::vector<std::string> words;
  for (int i = argc - 1; i > 0; --i) {
    std::string& word = words.emplace_back(argv[i]);
    if (word.empty() || absl::StrContains("]}%", word.back())) {
      word.push_back(kShield);
    }
  }
  return words;
}

// Each Unshield returns false if a word is then empty.
bool Unshield(bool) { return true; }

bool Unshield(std::string& word) {
  if (!word.ends_with(kShield)) return true;
  word.pop_back();
  return !word.empty();
}

bool Unshield(std::optional<std::string>& word) {
  return !word.has_value() || Unshield(*word);
}

template <typename T>
bool Unshield(std::vector<T>& words) {
  bool filled = true;
  for (T& word : words) filled &= Unshield(word);
  return filled;
}

template <typename T>
CLI::Option* Declare(const Option& option, T& variable, CLI::App& app) {
  if constexpr (std::is_same_v<T, bool>) {
    return app.add_flag(option.name, variable, option.help);
  } else {
    CLI::Option* const declared =
        app.add_option(option.name, variable, option.help);
    if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      // So that unquoted hex with spaces is not several operands.
      declared->allow_extra_args(!option.name.starts_with('-'));
    } else if constexpr (std::is_same_v<T, std::string>) {
      if (!variable.empty()) declared->capture_default_str();
    }
    return declared->type_name(option.type)->required(option.required);
  }
}

CLI::Option* Declare(const Option& option, CLI::App& app) {
  return std::visit(
      [&](auto* variable) { return Declare(option, *variable, app); },
      option.variable);
}

void Declare(const Command& command, GeneralOptions& general, CLI::App& app) {
  if (!command.footer.empty()) app.footer(command.footer);
  app.require_subcommand(0, 1);
  for (const Option& option : command.options) Declare(option, app);
  for (const Option& option : OptionsOf(general)) {
    Declare(option, app)->group("General options");
  }
  for (const Command& subcommand : command.subcommands) {
    Declare(subcommand, general,
            *app.add_subcommand(subcommand.name, subcommand.help));
  }
}

// No point or number starts with a bracket, so among them "[a,b]" is a list.
// An empty list or item becomes an empty operand, which its reader refuses.
void OpenLists(const Option& option) {
  auto* const* words = std::get_if<std::vector<std::string>*>(&option.variable);
  if (words == nullptr) return;
  if (option.type != "POINT" && option.type != "NUMBER") return;
  std::vector<std::string> operands;
  for (const std::string& word : **words) {
    std::string_view list = word;
    if (absl::ConsumePrefix(&list, "[") && absl::ConsumeSuffix(&list, "]")) {
      for (const std::string_view item : absl::StrSplit(list, ',')) {
        operands.emplace_back(absl::StripAsciiWhitespace(item));
      }
    } else {
      operands.push_back(word);
    }
  }
  **words = std::move(operands);
}

ExitCode Run(const Command& command, GeneralOptions& general, CLI::App& app) {
  general.suite_given |= app.count("--suite") > 0;
  std::vector<Option> options = OptionsOf(general);
  options.insert(options.end(), command.options.begin(), command.options.end());
  for (const Option& option : options) {
    if (!std::visit([](auto* variable) { return Unshield(*variable); },
                    option.variable) &&
        !option.may_be_empty) {
      return Fail(kBadInput, option.name + ": is empty; see --help");
    }
    OpenLists(option);
  }
  if (command.run) return command.run(general);
  for (const Command& subcommand : command.subcommands) {
    CLI::App& parsed = *app.get_subcommand(subcommand.name);
    if (parsed.parsed()) return Run(subcommand, general, parsed);
  }
  return Fail(kBadInput,
              absl::StrCat("name a command; see ", command.name, " --help"));
}

// A stray word may be part of a secret, so only an option is named.
std::string DescribeExtras(const CLI::App& app) {
  for (std::string& word : app.remaining(/*recurse=*/true)) {
    Unshield(word);
    if (word.starts_with("--")) {
      return "unknown option " + word.substr(0, word.find('='));
    }
  }
  return "a word is neither a command nor the value of an option";
}

}  // namespace

int RunCommandLine(const Command& program, int argc, char** argv) {
  CLI::App app(program.help, program.name);
  app.get_formatter()->enable_footer_formatting(false);
  GeneralOptions general;
  Declare(program, general, app);

  // CLI11 would take the next word for the value of "--flag=".
  for (const std::string_view word : std::span(argv, argc)) {
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      return Fail(kBadInput, absl::StrCat(word, " has no value"));
    }
  }
  try {
    app.parse(Shielded(argc, argv));
  } catch (const CLI::Success& request_for_help) {
    std::ostringstream help;
    app.exit(request_for_help, help);
    return Print(absl::StripSuffix(help.view(), "\n"));
  } catch (const CLI::ExtrasError&) {
    return Fail(kBadInput, DescribeExtras(app) + "; see --help");
  } catch (const CLI::ParseError& error) {
    return Fail(kBadInput, absl::StrCat(error.what(), "; see --help"));
  }
  return Run(program, general, app);
}

}  // namespace pairingd::cli
