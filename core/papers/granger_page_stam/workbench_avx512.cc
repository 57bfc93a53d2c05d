#include "core/algebra/ternary_codec.h"
#include "core/base/naf.h"
#include "core/kernel/avx512/target.h"
#include "core/papers/granger_page_stam/workbench.h"
#include "core/papers/ternary_parameters.h"

PAIRINGD_BEGIN_AVX512
#include "core/kernel/avx512/ternary_field.h"
#include "core/papers/granger_page_stam/kernel_workbench.h"
PAIRINGD_END_AVX512

namespace pairingd::core::gps {

std::vector<Workbench> Avx512Workbenches() {
  return MakeWorkbenches<Avx512TernaryField>();
}

}  // namespace pairingd::core::gps
