// The part of the overflow proof that no single run can give: that a group's
// operations take each other's results in any order, as they must where that
// order depends on public data. Only the tracked objects include this.

#ifndef PAIRINGD_CORE_SUITE_CLOSURE_PROOF_H_
#define PAIRINGD_CORE_SUITE_CLOSURE_PROOF_H_

#include <algorithm>
#include <cstdint>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// Whether two tracked field elements, points or values have the same bounds.
template <typename T>
bool HaveSameBounds(const T& a, const T& b) {
  if constexpr (requires { a.limbs; }) {
    return a.limbs.growth == b.limbs.growth;
  } else if constexpr (requires { a.c; }) {
    return std::ranges::equal(a.c, b.c, [](const auto& x, const auto& y) {
      return HaveSameBounds(x, y);
    });
  } else if constexpr (requires { a.a; }) {
    return HaveSameBounds(a.a, b.a);
  } else if constexpr (requires { a.z; }) {
    return HaveSameBounds(a.x, b.x) && HaveSameBounds(a.y, b.y) &&
           HaveSameBounds(a.z, b.z);
  } else {
    return HaveSameBounds(a.x, b.x) && HaveSameBounds(a.y, b.y);
  }
}

// Widens the bounds of an element in each form by those of every operation's
// result, until they stop growing. Greater bounds never pass a check that
// lesser ones fail, so those cover every order. Dies if there are none such.
template <GroupLaw G>
void ProveClosed() {
  constexpr int kMaxRounds = 16;
  const FieldScope<typename G::Coordinate> scope;
  uint64_t words[G::kWords] = {};
  auto a = G::Load(WordsIn<typename G::Coordinate>::Broadcast(words), {});
  auto p = G::Identity();
  // A selection has the bounds of both its operands.
  const auto widen = [](auto& bounds, const auto& result) {
    bounds = G::Select(Mask::All(), bounds, result);
  };
  for (int round = 0;; ++round) {
    ABSL_CHECK_LT(round, kMaxRounds) << "a group's bounds keep growing";
    const auto last_a = a;
    const auto last_p = p;
    widen(a, G::Negate(a, Mask::All()));
    widen(a, Normalize<G>(p));
    widen(p, G::ToProjective(a));
    widen(p, G::Negate(p));
    widen(p, G::Add(p, p));
    widen(p, G::Add(p, a));
    widen(p, G::Double(p));
    if constexpr (G::kHasAddFinite) widen(p, G::AddFinite(a, a));
    if constexpr (G::kParts > 1) {
      widen(a, G::Endomorphism(a));
      widen(p, G::Endomorphism(p));
    }
    if (HaveSameBounds(a, last_a) && HaveSameBounds(p, last_p)) break;
  }
  G::IsIdentity(p);
  G::Store(a, WordsOut<typename G::Coordinate>::Broadcast(words));
}

// `Pairing` is as KernelSuite takes it.
template <typename Pairing>
void ProveGroupsClosed() {
  ProveClosed<typename Pairing::G1>();
  ProveClosed<typename Pairing::G2>();
  ProveClosed<typename Pairing::Gt>();
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_CLOSURE_PROOF_H_
