// The lengths of encoded points, as a server gives them, so that pairingctl
// needs no table of suites.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_POINT_SIZES_H_
#define PAIRINGD_CLIENT_CLI_CALLS_POINT_SIZES_H_

#include <cstddef>
#include <map>
#include <string>
#include <tuple>

#include "absl/status/statusor.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

class PointSizes {
 public:
  explicit PointSizes(const client::Client& client) : client_(client) {}

  // Asks the server, the first time, to write the generator.
  absl::StatusOr<size_t> Get(const std::string& suite, v1::Group group,
                             v1::PointEncoding encoding) {
    const std::tuple key(suite, group, encoding);
    if (const auto known = sizes_.find(key); known != sizes_.end()) {
      return known->second;
    }
    v1::MultiplyRequest request = client::MakeMultiplyRequest(
        suite, group, {client::MakeTerm(client::Generator())});
    request.set_encoding(encoding);
    const auto response = client_.Multiply(request);
    if (!response.ok()) return response.status();
    return sizes_[key] = response->point().size();
  }

 private:
  const client::Client& client_;
  std::map<std::tuple<std::string, v1::Group, v1::PointEncoding>, size_t>
      sizes_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_POINT_SIZES_H_
