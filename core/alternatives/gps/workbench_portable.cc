#include <vector>

#include "core/alternatives/gps/kernel_workbench.h"
#include "core/alternatives/gps/workbench.h"
#include "core/field/portable_ternary_field.h"

namespace pairingd::core::gps {

std::vector<Workbench> PortableWorkbenches() {
  return MakeWorkbenches<PortableTernaryField>();
}

}  // namespace pairingd::core::gps
