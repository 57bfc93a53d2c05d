// Operands that `ibe`, `timelock` and `batch` share. Errors are as input.h
// says.

#ifndef PAIRINGD_CLIENT_CLI_PROTOCOLS_IBE_OPERANDS_H_
#define PAIRINGD_CLIENT_CLI_PROTOCOLS_IBE_OPERANDS_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "client/protocols/timelock_chain.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli::schemes {

// `word` is FILE, @FILE or "-".
absl::StatusOr<protocols::DrandChain> ReadChain(std::string_view word);
absl::StatusOr<protocols::DrandBeacon> ReadBeacon(std::string_view word);

absl::StatusOr<uint64_t> ReadRound(std::string_view name,
                                   std::string_view text);

absl::StatusOr<v1::CachePolicy> ReadCachePolicy(std::string_view name,
                                                std::string_view text);

}  // namespace pairingd::cli::schemes

#endif  // PAIRINGD_CLIENT_CLI_PROTOCOLS_IBE_OPERANDS_H_
