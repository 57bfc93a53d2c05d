// The header that lets a proxy send calls on one base to the replica that has
// it cached. docs/client.md defines its value, for other clients to match.

#ifndef PAIRINGD_CLIENT_ROUTE_H_
#define PAIRINGD_CLIENT_ROUTE_H_

#include <string>

#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {

inline constexpr char kRouteHeader[] = "pairingd-route";

// Sixteen hex digits of a hash of the request's first public base: a pairing,
// not marked BYPASS, whose points are each `fixed` or a generator, and not a
// sum. Empty if there is none. No other operand has any effect on it.
std::string RouteOf(const v1::PairRequest& request);
std::string RouteOf(const v1::BlindRequest& request);
std::string RouteOf(const v1::ProductRequest& request);
std::string RouteOf(const v1::CheckRequest& request);
std::string RouteOf(const v1::Operation& operation);
std::string RouteOf(const v1::BatchRequest& request);

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_ROUTE_H_
