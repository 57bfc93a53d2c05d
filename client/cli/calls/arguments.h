// The operands and options of one call, as typed.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_ARGUMENTS_H_
#define PAIRINGD_CLIENT_CLI_CALLS_ARGUMENTS_H_

#include <optional>
#include <string>
#include <vector>

namespace pairingd::cli {

// One member for each option, of the same name.
struct Arguments {
  std::string suite;

  std::vector<std::string> g1;
  std::vector<std::string> g2;
  std::optional<std::string> value;
  std::vector<std::string> exponent;
  std::vector<std::string> scalar;
  // Each factor is a value or two points.
  std::vector<std::vector<std::string>> left;
  std::vector<std::vector<std::string>> right;

  std::string dst = "PAIRINGCTL-V01-DEFAULT";
  std::optional<std::string> encoding;
  std::optional<std::string> value_encoding;
  std::optional<std::string> cache;
  bool allow_identity = false;
  bool allow_unreduced_scalars = false;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_ARGUMENTS_H_
