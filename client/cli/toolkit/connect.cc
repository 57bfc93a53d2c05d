#include "client/cli/toolkit/connect.h"

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "client/cli/toolkit/command.h"
#include "client/client.h"

namespace pairingd::cli {
namespace {

client::ClientOptions Secured(const GeneralOptions& general,
                              client::ClientOptions options) {
  if (general.uses_tls()) {
    options.tls = {.ca_file = general.tls_ca.value_or(""),
                   .cert_file = general.tls_cert.value_or(""),
                   .key_file = general.tls_key.value_or(""),
                   .server_name = general.tls_server_name.value_or("")};
  }
  options.allow_plaintext |= general.allow_plaintext;
  return options;
}

}  // namespace

absl::StatusOr<client::Client> Connect(const GeneralOptions& general,
                                       client::ClientOptions options) {
  if (!absl::ParseDuration(general.timeout, &options.timeout) ||
      options.timeout <= absl::ZeroDuration()) {
    return absl::InvalidArgumentError(
        "--timeout: give a positive duration, such as 500ms or 10s");
  }
  options = Secured(general, std::move(options));
  auto client = general.server
                    ? client::Client::Create(*general.server, options)
                    : client::Client::Create(options);
  if (client.ok()) return client;
  return absl::InvalidArgumentError(
      absl::StrReplaceAll(client.status().message(),
                          {{"address: ", "--server: "},
                           {"options.tls", "--tls"},
                           {"options.allow_plaintext", "--allow_plaintext"},
                           {"tls.ca_file", "--tls_ca"},
                           {"tls.cert_file", "--tls_cert"},
                           {"tls.key_file", "--tls_key"}}));
}

std::string ServerOf(const GeneralOptions& general) {
  if (general.server) return *general.server;
  return client::DefaultAddress(Secured(general, {.allow_plaintext = true}))
      .value_or("the default socket");
}

}  // namespace pairingd::cli
