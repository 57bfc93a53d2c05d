// Messages, identities and tags, which are taken byte for byte. Text that has
// the form of another operand is more often a mistake, and no later step could
// notice it.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_TEXT_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_TEXT_H_

#include <string_view>

#include "absl/status/status.h"
#include "client/cli/toolkit/input.h"

namespace pairingd::cli {

// What the user could type in place of some text, such as "--message_hex" and
// "--message_file".
struct OtherForms {
  std::string_view hex;
  std::string_view file;
};

// Unless `literal`, refuses 0x and hex digits, a typed \0, "-", "@-", and @
// before the name of a file that exists. Errors are as in input.h.
//
// Where files are refused, the text may be a stranger's, who must not learn
// what other folders hold. So any name with a slash counts as existing.
absl::Status CheckText(std::string_view name, std::string_view text,
                       const OtherForms& forms, bool literal,
                       Files files = Files::kAllowed);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_TEXT_H_
