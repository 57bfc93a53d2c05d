#include "core/suite/registry.h"

#include <memory>
#include <string_view>

#include "core/kernel/kernel.h"
#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> SuiteInfo::Create(Kernel kernel) const {
  if (!HasOwnCode(kernel)) kernel = Kernel::kPortable;
  const SuiteFactory own = factories[static_cast<int>(kernel)];
  return with_library == nullptr ? own() : with_library(kernel, own);
}

const SuiteInfo* FindSuite(std::string_view name) {
  for (const SuiteInfo& suite : AllSuites()) {
    if (suite.name == name) return &suite;
  }
  return nullptr;
}

}  // namespace pairingd::core
