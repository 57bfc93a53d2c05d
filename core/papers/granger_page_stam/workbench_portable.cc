#include <vector>

#include "core/kernel/portable/ternary_field.h"
#include "core/papers/granger_page_stam/kernel_workbench.h"
#include "core/papers/granger_page_stam/workbench.h"

namespace pairingd::core::gps {

std::vector<Workbench> PortableWorkbenches() {
  return MakeWorkbenches<PortableTernaryField>();
}

}  // namespace pairingd::core::gps
