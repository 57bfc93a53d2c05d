// A server's answers as pairingctl prints them.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_OUTPUT_H_
#define PAIRINGD_CLIENT_CLI_CALLS_OUTPUT_H_

#include <string>
#include <vector>

#include "client/cli/toolkit/command.h"
#include "nlohmann/json.hpp"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

using Json = ::nlohmann::ordered_json;

// An answer, in both forms.
struct Output {
  std::vector<std::string> lines;
  Json json;
  ExitCode code = kSuccess;
};

Output OutputOf(const v1::ListSuitesResponse& response);
// `result` is not an error.
Output OutputOf(const v1::Result& result);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_OUTPUT_H_
