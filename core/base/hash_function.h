// The functions with which a message can be hashed to a point.

#ifndef PAIRINGD_CORE_BASE_HASH_FUNCTION_H_
#define PAIRINGD_CORE_BASE_HASH_FUNCTION_H_

namespace pairingd::core {

// The H of RFC 9380's expand_message_xmd.
enum class HashFunction {
  kSha256,
  // Ethereum's, whose padding is not that of SHA3-256.
  kKeccak256,
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_HASH_FUNCTION_H_
