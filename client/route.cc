#include "client/route.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/escaping.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "openssl/sha.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {
namespace {

constexpr size_t kRouteBytes = 8;

// Of a sum, `fixed` declares only the list public.
bool IsPublic(const v1::Point& point) {
  return (point.fixed() && !point.has_sum()) || point.generator();
}

void AppendWithLength(std::string_view bytes, std::string& out) {
  for (const int shift : {24, 16, 8, 0}) {
    out.push_back(static_cast<char>(bytes.size() >> shift));
  }
  out.append(bytes);
}

std::string RouteOf(std::string_view suite, const v1::Point& g1,
                    const v1::Point& g2, v1::CachePolicy cache) {
  if (!IsPublic(g1) || !IsPublic(g2) || cache == v1::CACHE_POLICY_BYPASS) {
    return "";
  }
  std::string input;
  AppendWithLength(suite, input);
  for (const v1::Point* point : {&g1, &g2}) {
    AppendWithLength(point->encoded(), input);
    AppendWithLength(point->hash().message(), input);
    AppendWithLength(point->hash().dst(), input);
  }
  uint8_t digest[SHA256_DIGEST_LENGTH];
  SHA256(reinterpret_cast<const uint8_t*>(input.data()), input.size(), digest);
  return absl::BytesToHexString({reinterpret_cast<char*>(digest), kRouteBytes});
}

// A value has no points, and so is never public.
std::string RouteOf(std::string_view suite, const v1::Base& base) {
  return RouteOf(suite, base.pairing().g1(), base.pairing().g2(), base.cache());
}

std::string RouteOf(
    std::string_view suite,
    const google::protobuf::RepeatedPtrField<v1::Factor>& factors) {
  for (const v1::Factor& factor : factors) {
    std::string route = RouteOf(suite, factor.base());
    if (!route.empty()) return route;
  }
  return "";
}

}  // namespace

std::string RouteOf(const v1::PairRequest& request) {
  return RouteOf(request.suite(), request.g1(), request.g2(), request.cache());
}

std::string RouteOf(const v1::BlindRequest& request) {
  return RouteOf(request.suite(), request.base());
}

std::string RouteOf(const v1::ProductRequest& request) {
  return RouteOf(request.suite(), request.factors());
}

std::string RouteOf(const v1::CheckRequest& request) {
  std::string route = RouteOf(request.suite(), request.left());
  if (!route.empty()) return route;
  return RouteOf(request.suite(), request.right());
}

std::string RouteOf(const v1::Operation& operation) {
  if (operation.has_pair()) return RouteOf(operation.pair());
  if (operation.has_blind()) return RouteOf(operation.blind());
  if (operation.has_product()) return RouteOf(operation.product());
  if (operation.has_check()) return RouteOf(operation.check());
  return "";
}

std::string RouteOf(const v1::BatchRequest& request) {
  for (const v1::Operation& operation : request.operations()) {
    std::string route = RouteOf(operation);
    if (!route.empty()) return route;
  }
  return "";
}

}  // namespace pairingd::client
