// What prime fields in Montgomery's form share, whatever their limbs and lanes.
//
// Such a field `F` holds x as x R modulo p, where R = 2^F::kMontgomeryBits. Its
// Load and Store take the least such residue, in 64-bit words.

#ifndef PAIRINGD_CORE_ALGEBRA_MONTGOMERY_H_
#define PAIRINGD_CORE_ALGEBRA_MONTGOMERY_H_

#include <array>
#include <cstdint>

#include "core/algebra/field.h"
#include "core/algebra/modular_inverse.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"

namespace pairingd::core {

// Each function is the member of Field of the same name.
template <typename F>
class Montgomery {
 public:
  static Mask FromBytes(const BytesIn<F>& in, F* out) {
    uint64_t words[F::kLanes * F::kWords];
    uint64_t difference[F::kWords];
    Mask canonical;
    for (int lane = 0; lane < F::kLanes; ++lane) {
      uint64_t* own = words + lane * F::kWords;
      WordsFromBytes(in[lane], F::kBytes, F::kWords, own);
      canonical |= Mask::InLane(
          lane, SubtractWords(own, F::kModulus.data(), F::kWords, difference));
    }
    const F plain = F::Load(WordsIn<F>::Strided(words, F::kWords));
    *out = F::Select(canonical, plain, F::Zero()) * Residue(kRSquared);
    return canonical;
  }

  static void ToBytes(const F& a, const BytesOut<F>& out) {
    uint64_t words[F::kLanes * F::kWords];
    (a * Residue(kOne)).Store(WordsOut<F>::Strided(words, F::kWords));
    for (int lane = 0; lane < F::kLanes; ++lane) {
      WordsToBytes(words + lane * F::kWords, F::kBytes, out[lane]);
    }
  }

  // The lanes share one scalar inversion, that of their product.
  static F Inverse(const F& a) {
    if constexpr (F::kLanes == 1) {
      return InverseOfEqualLanes(a);
    } else {
      const Mask zero = a.IsZero();
      F product = F::Select(zero, F::One(), a);
      F others = F::One();
      for (int distance = 1; distance < F::kLanes; distance *= 2) {
        std::array<int, F::kLanes> partners;
        for (int i = 0; i < F::kLanes; ++i) partners[i] = i ^ distance;
        const F partner = product.Shuffle(partners);
        others = others * partner;
        product = product * partner;
      }
      return F::Select(zero, F::Zero(), InverseOfEqualLanes(product) * others);
    }
  }

 private:
  static constexpr BigUint kOne = 1;
  static constexpr BigUint kR = (kOne << F::kMontgomeryBits) % F::kModulus;
  static constexpr BigUint kRSquared = kR * kR % F::kModulus;
  static constexpr BigUint kRCubed = kRSquared * kR % F::kModulus;

  // The element that is held as `residue`, and so is residue / R.
  static F Residue(const BigUint& residue) {
    return F::Load(WordsIn<F>::Broadcast(residue.data()));
  }

  static F InverseOfEqualLanes(const F& a) {
    uint64_t words[F::kWords];
    a.Store(WordsOut<F>::Broadcast(words));
    InvertModulo(F::kModulus, words);
    const F inverse = F::Load(WordsIn<F>::Broadcast(words)) * Residue(kRCubed);
    Wipe(words, sizeof(words));
    return inverse;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_MONTGOMERY_H_
