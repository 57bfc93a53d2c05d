// pairingctl: pairingd from the command line.

#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "client/cli/arguments.h"
#include "client/cli/commands.h"

namespace pairingd::cli {
namespace {

constexpr char kFooter[] = R"(Operands:
  POINT    hex, generator, hash:TEXT or hash_hex:HEX; the length of the hex
           tells its encoding. Put fixed: before a public point that recurs.
  VALUE    hex
  NUMBER   hex, so 10 is sixteen
  For hex, @FILE reads a file and @- reads standard input: use them for secrets.

Example:
  pairingctl pair --g1 generator --g2 hash:hello

Exit status:
  0 success, 1 check is false, 2 bad input, 3 no answer from the server)";

constexpr char kValueEncodings[] =
    "t6 (the default, or t2 on a suite without it), t2, full, gnark, blst, "
    "arkworks or rfc6508";
constexpr char kPointEncodings[] =
    "compressed (the default, where the suite has it), uncompressed or eip2537";

// Declares the options of the program or of one command, in groups that several
// commands share.
class Options {
 public:
  Options(CLI::App* app, Arguments* arguments) : app_(app), to_(arguments) {}

  // Allowed before the command too.
  Options& General() {
    Add("--server", to_->server, "ADDRESS", "HOST:PORT or unix:PATH")
        ->capture_default_str();
    Add("--timeout", to_->timeout, "DURATION", "How long to wait for an answer")
        ->capture_default_str();
    app_->add_flag("--json", to_->json, "Print the result as JSON");
    return *this;
  }

  Options& Suite() {
    Add("--suite", to_->suite, "NAME", "One of `pairingctl suites`")
        ->capture_default_str();
    return *this;
  }

  // What every command with operands takes.
  Options& Operands() {
    Add("--dst", to_->dst, "TEXT", "Domain separation tag of hashed points")
        ->capture_default_str();
    app_->add_flag("--allow_identity", to_->allow_identity,
                   "Accept the identity as a point, a value or a sum");
    app_->add_flag("--allow_unreduced_scalars", to_->allow_unreduced_scalars,
                   "Accept numbers that are not below the group order");
    return Suite().General();
  }

  Options& Points() {
    AddRepeated("--g1", to_->g1, "POINT", "A point of G1");
    AddRepeated("--g2", to_->g2, "POINT", "A point of G2");
    return *this;
  }

  Options& Value() {
    Add("--value", to_->value, "VALUE", "A pairing value, in place of points");
    return ValueEncoding();
  }

  Options& Sides() {
    Add("--left", to_->left, "G1 G2 | VALUE",
        "A factor of the left side: two points, or a value. May be repeated");
    Add("--right", to_->right, "G1 G2 | VALUE",
        "A factor of the right side, which is 1 if there is none");
    return ValueEncoding();
  }

  Options& Exponents() {
    AddRepeated("--exponent", to_->exponent, "NUMBER",
                "May be repeated: each gives a line of output");
    return *this;
  }

  Options& Scalars() {
    AddRepeated("--scalar", to_->scalar, "NUMBER",
                "One for each point, in order; or none, to add the points");
    return *this;
  }

  Options& Encoding(const std::string& choices) {
    Add("--encoding", to_->encoding, "NAME", "Of the result: " + choices);
    return *this;
  }

  Options& Cache() {
    Add("--cache", to_->cache, "POLICY",
        "use, or bypass for a secret or one-off base. By default the server "
        "decides");
    return *this;
  }

 private:
  Options& ValueEncoding() {
    Add("--value_encoding", to_->value_encoding, "NAME",
        "Of a VALUE, unless it is full, t2 or t6, which its length tells");
    return *this;
  }

  template <typename T>
  CLI::Option* Add(const std::string& name, T& variable,
                   const std::string& type, const std::string& help) {
    return app_->add_option(name, variable, help)->type_name(type);
  }

  // One operand each time, so that unquoted hex with spaces is not several.
  void AddRepeated(const std::string& name, std::vector<std::string>& variable,
                   const std::string& type, const std::string& help) {
    Add(name, variable, type, help)->allow_extra_args(false);
  }

  CLI::App* app_;
  Arguments* to_;
};

int Main(int argc, char** argv) {
  CLI::App app("Calls a pairingd server.", "pairingctl");
  app.footer(kFooter);
  app.get_formatter()->enable_footer_formatting(false);
  app.require_subcommand(0, 1);

  Arguments arguments;
  std::optional<Command> chosen;
  const auto add = [&](Command command, const char* name, const char* help) {
    CLI::App* subcommand = app.add_subcommand(name, help);
    subcommand->callback([&chosen, command] { chosen = command; });
    return Options(subcommand, &arguments);
  };
  Options(&app, &arguments).Suite().General();
  add(Command::kSuites, "suites", "List the server's suites").General();
  add(Command::kPair, "pair", "Compute e(g1, g2)")
      .Points()
      .Encoding(kValueEncodings)
      .Cache()
      .Operands();
  add(Command::kBlind, "blind", "Raise e(g1, g2), or a value, to exponents")
      .Points()
      .Value()
      .Exponents()
      .Encoding(kValueEncodings)
      .Cache()
      .Operands();
  add(Command::kCheck, "check",
      "Say whether two products of pairings are equal")
      .Sides()
      .Cache()
      .Operands();
  add(Command::kMultiply, "multiply", "Add up multiples of points of one group")
      .Points()
      .Scalars()
      .Encoding(kPointEncodings)
      .Operands();
  add(Command::kConvert, "convert", "Validate and re-encode a point or a value")
      .Points()
      .Value()
      .Encoding(absl::StrCat("for a value ", kValueEncodings, "; for a point ",
                             kPointEncodings))
      .Operands();

  // CLI11 would take the next word for the value of "--flag=".
  for (const std::string_view word : std::span(argv, argc)) {
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      return Fail(kBadInput, absl::StrCat(word, " has no value"));
    }
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request_for_help) {
    return app.exit(request_for_help);
  } catch (const CLI::ExtrasError&) {
    // A stray word may be part of a secret, so only an option is named.
    for (const std::string& word : app.remaining(/*recurse=*/true)) {
      if (!word.starts_with("--")) continue;
      return Fail(kBadInput,
                  absl::StrCat("unknown option ",
                               word.substr(0, word.find('=')), "; see --help"));
    }
    return Fail(
        kBadInput,
        "a word is neither a command nor the value of an option; see --help");
  } catch (const CLI::ParseError& error) {
    return Fail(kBadInput, absl::StrCat(error.what(), "; see --help"));
  }
  if (!chosen.has_value()) return Fail(kBadInput, "name a command; see --help");
  return Run(*chosen, arguments);
}

}  // namespace
}  // namespace pairingd::cli

int main(int argc, char** argv) {
  try {
    return pairingd::cli::Main(argc, argv);
  } catch (const std::exception& error) {
    return pairingd::cli::Fail(pairingd::cli::kNoAnswer, error.what());
  }
}
