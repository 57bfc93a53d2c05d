// A point as a list of its coordinates, each in decimal or 0x, quoted or not:
//
//              G1          G2
//   snarkjs    [x, y, 1]   [[x0, x1], [y0, y1], [1, 0]]
//   Solidity   [x, y]      [[x1, x0], [y1, y0]]
//
// The identity is (0, 1, 0) for snarkjs, and (0, 0) for Solidity. A JSON
// library would refuse Solidity's bare 0x, and round a long bare number.

#ifndef PAIRINGD_CLIENT_CLI_TOOLKIT_COORDINATES_H_
#define PAIRINGD_CLIENT_CLI_TOOLKIT_COORDINATES_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/local/secret.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

// Whether `text` starts as a list does.
bool IsList(std::string_view text);

struct ListedPoint {
  // G2 if each coordinate is a pair, and otherwise G1.
  v1::Group group;
  protocols::Secret uncompressed;
};

// Leaves it to the server to check that the point is in its group. Each error
// is InvalidArgument, and none quotes the text.
absl::StatusOr<ListedPoint> ParseCoordinates(std::string_view text,
                                             const v1::Suite& suite);

// The same, for a point that must be of `group`.
absl::StatusOr<protocols::Secret> ParseCoordinates(std::string_view text,
                                                   const v1::Suite& suite,
                                                   v1::Group group);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_TOOLKIT_COORDINATES_H_
