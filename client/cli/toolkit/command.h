// What a package gives pairingctl to add a command. It is free of CLI11 and of
// protobuf, because each is slow to compile.
//
//   Command GreetCommand() {
//     const auto name = std::make_shared<std::string>("world");
//     return {.name = "greet",
//             .help = "Say hello",
//             .options = {{"--name", name.get(), "TEXT", "Whom to greet"}},
//             .run = [name](const GeneralOptions&) { ... return kSuccess; }};
//   }
//
// main.cc lists the commands.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_COMMAND_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_COMMAND_H_

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace pairingd::cli {

enum ExitCode {
  kSuccess = 0,
  // The answer is no: the sides of `check` differ, or the server is unhealthy.
  kFalse = 1,
  // The command line or an operand is wrong, so trying again will not help.
  kBadInput = 2,
  // The server gave no answer, or the answer could not be written.
  kNoAnswer = 3,
};

// The options of every command, as typed before or after its name.
struct GeneralOptions {
  bool uses_tls() const {
    return tls || tls_ca || tls_cert || tls_key || tls_server_name;
  }

  // Absent means the default; see ServerOf in connect.h.
  std::optional<std::string> server;
  std::string timeout = "30s";
  bool tls = false;
  std::optional<std::string> tls_ca;
  std::optional<std::string> tls_cert;
  std::optional<std::string> tls_key;
  std::optional<std::string> tls_server_name;
  bool allow_plaintext = false;

  // The server's name for it, however it was typed.
  std::string suite = "bls12-381";
  // Whether `suite` was typed, for a command that can also tell it from a file.
  bool suite_given = false;
  // Whether text is taken as typed, whatever it looks like; see text.h.
  bool literal = false;
  bool json = false;
};

struct Option {
  // "--name", or a bare "name" for a positional argument.
  std::string name;
  // Receives the value, and holds the default. A bool is a flag. A vector takes
  // one word each time the option is given, and a vector of vectors several.
  // A number is text too, since CLI11 would read 0100 as octal.
  std::variant<bool*, std::string*, std::optional<std::string>*,
               std::vector<std::string>*,
               std::vector<std::vector<std::string>>*>
      variable;
  // What the help calls the value, such as "FILE".
  std::string type;
  std::string help;
  bool required = false;
  // Otherwise "" is refused, since it may come from a variable that is not set.
  bool may_be_empty = false;
};

struct Command {
  std::string name;
  std::string help;
  // Ends the command's help. Empty means its parent's.
  std::string footer;
  // `run` owns their variables.
  std::vector<Option> options;
  // A command has either this or subcommands.
  std::function<ExitCode(const GeneralOptions&)> run;
  std::vector<Command> subcommands;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_COMMAND_H_
