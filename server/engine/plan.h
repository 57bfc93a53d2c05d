// The one form that every operation takes: a sum of multiples in one group.
//
// The target group is written additively, as in the core. So Pair is a sum of
// one term; Check moves its right side to the left and tests for the identity;
// and Blind multiplies its one term by each of many scalars.

#ifndef PAIRINGD_SERVER_ENGINE_PLAN_H_
#define PAIRINGD_SERVER_ENGINE_PLAN_H_

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "core/common/encoding.h"
#include "core/group/scalar.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/catalog.h"

namespace pairingd::server {

// Where a group element comes from. The bytes belong to the request.
struct Source {
  enum class Kind { kEncoded, kHash, kGenerator, kPairing };

  Kind kind = Kind::kGenerator;
  const GroupSteps* steps = nullptr;
  bool cached = false;
  // Of kEncoded.
  core::EncodingSize form = {};
  // The encoded element, or the message to hash.
  std::string_view bytes;
  std::string_view dst;
};

struct Term {
  // Such a term needs no value of its own, so it can share a final power.
  bool JoinsMillerLoop() const {
    return base.kind == Source::Kind::kPairing && !base.cached;
  }

  Source base;
  // If the base is a pairing, its points.
  Source g1;
  Source g2;
  // Absent means 1.
  std::optional<core::Scalar> scalar;
  bool negate = false;
};

struct Plan {
  v1::Operation::RequestCase call = v1::Operation::REQUEST_NOT_SET;
  const ServedSuite* suite = nullptr;
  // The group of the terms and of the result.
  const GroupSteps* steps = nullptr;
  std::vector<Term> terms;
  // Of Check: how many of the terms are its left side.
  size_t left_terms = 0;
  // Of Blind.
  std::vector<core::Scalar> exponents;
  core::EncodingSize output = {};
  bool allow_identity = false;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_PLAN_H_
