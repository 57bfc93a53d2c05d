#include "core/kernel/avx2/target.h"
#include "core/kernel/tests/ternary_field_probe.h"

PAIRINGD_BEGIN_AVX2
#include "core/kernel/avx2/ternary_field.h"
#include "core/kernel/tests/ternary_field_probes.h"
PAIRINGD_END_AVX2

namespace pairingd::core {

std::vector<TernaryProbe> Avx2TernaryProbes() {
  return TernaryProbes<Avx2TernaryField>();
}

}  // namespace pairingd::core
