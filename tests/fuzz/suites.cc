#include "tests/fuzz/suites.h"

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/log/absl_check.h"
#include "absl/strings/str_split.h"
#include "core/suite/registry.h"
#include "tests/support/vectors.h"

namespace pairingd::fuzz {
namespace {

std::vector<FuzzedSuite> Load() {
  const char* const list = std::getenv("PAIRINGD_FUZZ_SUITES");
  std::vector<std::string> names;
  for (const core::SuiteInfo& info : core::AllSuites()) {
    names.emplace_back(info.name);
  }
  if (list != nullptr) names = absl::StrSplit(list, ' ');
  std::vector<FuzzedSuite> suites;
  for (const std::string& name : names) {
    const core::SuiteInfo* const info = core::FindSuite(name);
    ABSL_CHECK(info != nullptr) << "unknown suite " << name;
    suites.push_back(
        {.id = static_cast<uint8_t>(info - core::AllSuites().data()),
         .info = info,
         .vectors = test::LoadVectors(name)});
    for (const core::Kernel kernel : core::SupportedKernels()) {
      if (!info->HasOwnCode(kernel)) continue;
      suites.back().kernels.push_back(info->Create(kernel));
    }
  }
  return suites;
}

}  // namespace

const std::vector<FuzzedSuite>& FuzzedSuites() {
  static const absl::NoDestructor<std::vector<FuzzedSuite>> suites(Load());
  return *suites;
}

const FuzzedSuite* FindFuzzedSuite(uint8_t id) {
  for (const FuzzedSuite& suite : FuzzedSuites()) {
    if (suite.id == id) return &suite;
  }
  return nullptr;
}

}  // namespace pairingd::fuzz
