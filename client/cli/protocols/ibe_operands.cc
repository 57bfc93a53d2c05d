#include "client/cli/protocols/ibe_operands.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/input.h"
#include "client/protocols/refusal.h"
#include "client/protocols/timelock_chain.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli::schemes {
namespace {

template <typename T>
absl::StatusOr<T> ReadDocument(std::string_view option, std::string_view word,
                               absl::StatusOr<T> (*parse)(std::string_view)) {
  ASSIGN_OR_RETURN(
      const std::string json,
      ReadText(option, absl::StripPrefix(word, "@"), /*max_mebibytes=*/1));
  absl::StatusOr<T> document = parse(json);
  if (document.ok()) return document;
  return absl::InvalidArgumentError(
      protocols::Renamed(document.status(), option).message());
}

}  // namespace

absl::StatusOr<protocols::DrandChain> ReadChain(std::string_view word) {
  return ReadDocument("--chain", word, protocols::ParseDrandChain);
}

absl::StatusOr<protocols::DrandBeacon> ReadBeacon(std::string_view word) {
  return ReadDocument("--beacon", word, protocols::ParseDrandBeacon);
}

absl::StatusOr<uint64_t> ReadRound(std::string_view name,
                                   std::string_view text) {
  const std::optional<uint64_t> round = protocols::ParseRound(
      absl::StripPrefix(absl::StripAsciiWhitespace(text), "dec:"));
  if (round.has_value()) return *round;
  return BadOperand(name, "give a decimal number from 1");
}

absl::StatusOr<v1::CachePolicy> ReadCachePolicy(std::string_view name,
                                                std::string_view text) {
  constexpr v1::CachePolicy kPolicies[] = {v1::CACHE_POLICY_UNSPECIFIED,
                                           v1::CACHE_POLICY_USE,
                                           v1::CACHE_POLICY_BYPASS};
  ASSIGN_OR_RETURN(const int policy,
                   Choose(name, text, {"default", "use", "bypass"}));
  return kPolicies[policy];
}

}  // namespace pairingd::cli::schemes
