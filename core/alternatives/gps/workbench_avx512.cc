#include "core/alternatives/gps/workbench.h"
#include "core/common/avx512.h"
#include "core/common/naf.h"
#include "core/field/ternary_codec.h"
#include "core/suite/ss3_params.h"

PAIRINGD_BEGIN_AVX512
#include "core/alternatives/gps/kernel_workbench.h"
#include "core/field/avx512_ternary_field.h"
PAIRINGD_END_AVX512

namespace pairingd::core::gps {

std::vector<Workbench> Avx512Workbenches() {
  return MakeWorkbenches<Avx512TernaryField>();
}

}  // namespace pairingd::core::gps
