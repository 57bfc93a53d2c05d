#include "core/kernel/avx2/target.h"
#include "core/suite/parameters/bls12_377.h"
#include "core/suite/parameters/bls12_381.h"
#include "core/suite/parameters/bn254.h"

PAIRINGD_BEGIN_AVX2
#include "core/kernel/avx2/prime_field.h"
#include "core/kernel/tests/prime_field_probe.h"

namespace pairingd::core {
namespace {

// Seven limbs, with no bit to spare.
constexpr BigUint kPrime333 = (BigUint(1) << 333) - 741;

template <const BigUint& kPrime>
using Tracked = Avx2PrimeField<kPrime, /*kTracked=*/true>;

void Avx2Commit(Avx2Fault fault) {
  using F = Tracked<kPrime333>;
  const Avx2FloatState state;
  // Its residue is at least p / 5 in size.
  const F a = FromInteger<F>(5).Inverse();
  const F::Wide square = F::SquareWide(a);
  switch (fault) {
    case Avx2Fault::kNone:
      F::Reduce(Times<8>(F::MulWide(Carry(Times<2>(a)), a + a)));
      break;
    case Avx2Fault::kMissingCarry:
      F::MulWide(Times<3>(a), a + a);
      break;
    case Avx2Fault::kCarryForTighten:
      F::SquareWide(Carry(Times<40>(a)));
      break;
    case Avx2Fault::kLongSum:
      Carry(Times<64>(a));
      break;
    case Avx2Fault::kLongLazySum:
      F::Reduce(Times<60>(square));
      break;
    case Avx2Fault::kFalseCancellation:
      F::Reduce(CrossTerms(square + square, -square, -square));
      break;
    case Avx2Fault::kDenormal: {
      volatile double tiny = 0x1p-1022;
      tiny = tiny / 3;
      F::SquareWide(a);
    }
  }
}

}  // namespace
}  // namespace pairingd::core
PAIRINGD_END_AVX2

namespace pairingd::core {
namespace {

constexpr PrimeFieldProbe kProbes[] = {
    ProbeOf<Tracked<kPrime159>>("avx2"),
    ProbeOf<Avx2PrimeField<Bn254Params::kPrime>>("avx2"),
    ProbeOf<Tracked<kPrime256>>("avx2"),
    ProbeOf<Tracked<kPrime333>>("avx2"),
    ProbeOf<Tracked<Bls12377Params::kPrime>>("avx2"),
    ProbeOf<Avx2PrimeField<Bls12381Params::kPrime>>("avx2"),
};

}  // namespace

constinit const std::span<const PrimeFieldProbe> kAvx2PrimeFieldProbes =
    kProbes;
constinit void (*const kCommitAvx2Fault)(Avx2Fault) = Avx2Commit;

}  // namespace pairingd::core
