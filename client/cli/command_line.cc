#include "client/cli/command_line.h"

#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/command.h"
#include "client/cli/report.h"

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

// CLI11 reads "[a,b]" as a list and "[[aa]]" as an escape, which would alter a
// message or an identity. So while it parses, a word that ends in a bracket is
// followed by a byte that no command line can hold.
constexpr char kShield = '\0';

// Last word first, as CLI11 takes them.
std::vector<std::string> Shielded(int argc, char** argv) {
  std::vector<std::string> words;
  for (int i = argc - 1; i > 0; --i) {
    std::string& word = words.emplace_back(argv[i]);
    if (word.ends_with(']')) word.push_back(kShield);
  }
  return words;
}

std::string Unshielded(std::string word) {
  if (word.ends_with(kShield)) word.pop_back();
  return word;
}

// CLI11 would take "" for no option at all, and so an unset shell variable
// would turn TLS off, or send a key to standard output or another server.
std::string RefuseEmpty(const std::string& path) {
  return path.empty() ? "is empty" : "";
}

template <typename T>
CLI::Option* Declare(const Option& option, T& variable, CLI::App& app) {
  if constexpr (std::is_same_v<T, bool>) {
    return app.add_flag(option.name, variable, option.help);
  } else {
    CLI::Option* const declared =
        app.add_option(option.name, variable, option.help);
    declared->transform(Unshielded);
    if (option.type == "FILE" || option.type == "ADDRESS") {
      declared->check(RefuseEmpty);
    }
    if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      // So that unquoted hex with spaces is not several operands.
      declared->allow_extra_args(!option.name.starts_with('-'));
    } else if constexpr (std::is_same_v<T, std::string> ||
                         std::is_arithmetic_v<T>) {
      if (variable != T()) declared->capture_default_str();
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
void OpenLists(const Option& option) {
  auto* const* words = std::get_if<std::vector<std::string>*>(&option.variable);
  if (words == nullptr) return;
  if (option.type != "POINT" && option.type != "NUMBER") return;
  std::vector<std::string> operands;
  for (const std::string& word : **words) {
    std::string_view list = word;
    if (absl::ConsumePrefix(&list, "[") && absl::ConsumeSuffix(&list, "]")) {
      for (const std::string_view item :
           absl::StrSplit(list, ',', absl::SkipEmpty())) {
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
  for (const Option& option : command.options) OpenLists(option);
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
  for (const std::string& word : app.remaining(/*recurse=*/true)) {
    if (word.starts_with("--")) {
      return "unknown option " + Unshielded(word.substr(0, word.find('=')));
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
    return app.exit(request_for_help);
  } catch (const CLI::ExtrasError&) {
    return Fail(kBadInput, DescribeExtras(app) + "; see --help");
  } catch (const CLI::ParseError& error) {
    return Fail(kBadInput, absl::StrCat(error.what(), "; see --help"));
  }
  return Run(program, general, app);
}

}  // namespace pairingd::cli
