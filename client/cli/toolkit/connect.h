// From the general options to a client. Each error is InvalidArgument, and
// names the option at fault.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_CONNECT_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_CONNECT_H_

#include <string>

#include "absl/status/statusor.h"
#include "client/cli/toolkit/command.h"
#include "client/client.h"

namespace pairingd::cli {

// The command line sets the timeout and TLS, and `options` the rest. Either may
// allow plaintext.
absl::StatusOr<client::Client> Connect(const GeneralOptions& general,
                                       client::ClientOptions options = {});

// The address that Connect uses, for messages and reports.
std::string ServerOf(const GeneralOptions& general);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_CONNECT_H_
