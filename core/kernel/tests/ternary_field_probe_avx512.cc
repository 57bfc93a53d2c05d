#include "core/kernel/avx512/target.h"
#include "core/kernel/tests/ternary_field_probe.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/ternary_field.h"
#include "core/kernel/tests/ternary_field_probes.h"
PAIRINGD_END_AVX512

namespace pairingd::core {

std::vector<TernaryProbe> Avx512TernaryProbes() {
  return TernaryProbes<Avx512TernaryField>();
}

}  // namespace pairingd::core
