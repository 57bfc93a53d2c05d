#include "core/algebra/growth.h"
#include "core/algebra/modular_inverse.h"
#include "core/kernel/avx512/target.h"
#include "core/kernel/blst/field.h"
#include "core/suite/parameters/bls12_381.h"
#include "core/suite/parameters/bn254.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/prime_field.h"
#include "core/kernel/tests/prime_field_probe.h"
PAIRINGD_END_AVX512

namespace pairingd::core {
namespace {

constexpr PrimeFieldProbe kProbes[] = {
    ProbeOf<Avx512PrimeField<kPrime159>>("avx512"),
    ProbeOf<Avx512PrimeField<Bn254Params::kPrime>>("avx512"),
    ProbeOf<Avx512PrimeField<kPrime256>>("avx512"),
    ProbeOf<Avx512PrimeField<Bls12381Params::kPrime>>("avx512"),
    ProbeOf<Avx512PrimeField<kPrime512>>("avx512"),
    ProbeOf<Avx512PrimeField<kPrime1024>>("avx512"),
    ProbeOf<Avx512PrimeField<kPrime1536>>("avx512"),
};

}  // namespace

constinit const std::span<const PrimeFieldProbe> kAvx512PrimeFieldProbes =
    kProbes;

}  // namespace pairingd::core
