// Text from a user or a server, in a form that cannot command a terminal.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_PRINTABLE_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_PRINTABLE_H_

#include <string>
#include <string_view>

namespace pairingd::cli {

// `text`, with an escape such as \u001b for each control character that is not
// in `kept`: C0, DEL, and C1 in UTF-8 or as a lone byte. Inside a JSON string
// the escape means the character that it replaced.
std::string Printable(std::string_view text, std::string_view kept = "");

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_PRINTABLE_H_
