#include "core/suite/registry.h"

#include <memory>
#include <string_view>

#include "core/kernel/kernel.h"
#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> SuiteInfo::Create(Kernel kernel) const {
  if (!HasOwnCode(kernel)) kernel = Kernel::kPortable;
  const SuiteFactory own = factories[static_cast<int>(kernel)];
  if (with_library != nullptr) {
    if (std::unique_ptr<Suite> suite = with_library(kernel, own)) return suite;
  }
  const bool joins = kernel == Kernel::kAvx2 && with_portable != nullptr;
  return joins ? with_portable(own()) : own();
}

const SuiteInfo* FindSuite(std::string_view name) {
  for (const SuiteInfo& suite : AllSuites()) {
    if (suite.name == name) return &suite;
  }
  return nullptr;
}

}  // namespace pairingd::core
