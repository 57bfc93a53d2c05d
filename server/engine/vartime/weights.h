// The random weights with which checks are verified together (Bellare, Garay
// and Rabin, "Fast batch verification for modular exponentiation and digital
// signatures", 1998).
//
// In a group of prime order, at most one weight of a false check makes the sum
// of the weighted checks zero. Weights are drawn evenly from 2^132 residues, so
// a false check may be in 16 such tests, and still passes any with probability
// at most 2^-128. If r is smaller, they are drawn from all residues.

#ifndef PAIRINGD_SERVER_ENGINE_VARTIME_WEIGHTS_H_
#define PAIRINGD_SERVER_ENGINE_VARTIME_WEIGHTS_H_

#include <cstddef>
#include <vector>

#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"

namespace pairingd::server {

class Weights {
 public:
  // `suite` must outlive this.
  explicit Weights(const core::Suite& suite);

  // In how many tests one check may use its weight.
  int max_tests() const { return max_tests_; }

  // Returns fresh weights from OpenSSL. Each is drawn as short parts along G1's
  // endomorphism, and so costs about half a scalar multiplication.
  std::vector<core::PublicScalar> Draw(size_t count) const;

 private:
  const core::Order& order_;
  int max_tests_;
  int part_bits_;
  // A weight is `offset_` plus each part times its unit. The offset centres the
  // parts on zero.
  std::vector<core::PublicScalar> units_;
  core::PublicScalar offset_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_VARTIME_WEIGHTS_H_
