// The suites by name.

#ifndef PAIRINGD_CORE_SUITE_REGISTRY_H_
#define PAIRINGD_CORE_SUITE_REGISTRY_H_

#include <array>
#include <iterator>
#include <memory>
#include <span>
#include <string_view>

#include "core/kernel/kernel.h"
#include "core/suite/description.h"
#include "core/suite/suite.h"

namespace pairingd::core {

using SuiteFactory = std::unique_ptr<Suite> (*)();
// One for each Kernel, or null.
using SuiteFactories = std::array<SuiteFactory, std::size(kAllKernels)>;

struct SuiteInfo : SuiteDescription {
  // `kernel` is one of SupportedKernels().
  std::unique_ptr<Suite> Create(Kernel kernel) const;

  // False where `kernel` would only run the portable code, as avx2 does on
  // the ssp and mnt6 families.
  bool HasOwnCode(Kernel kernel) const {
    return factories[static_cast<int>(kernel)] != nullptr;
  }

  // The rest is as suites.bzl fills it in.
  std::string_view family;
  SuiteFactories factories;
  // Gives another library the steps that it does better than `own`. Returns
  // null on a processor that cannot run the library.
  std::unique_ptr<Suite> (*with_library)(Kernel kernel,
                                         SuiteFactory own) = nullptr;
  // Failing that, gives the portable kernel the steps that it does better than
  // the avx2 kernel's `lanes`.
  std::unique_ptr<Suite> (*with_portable)(std::unique_ptr<Suite> lanes) =
      nullptr;
  // Only in a suite's own test: the kernels with the overflow proof.
  SuiteFactories tracked = {};
};

// The program's suites, strongest first. A program chooses them by linking one
// target of the macro `suite_list`, usually //core/suite/parameters:suites.
std::span<const SuiteInfo> AllSuites();

// Null if there is none of that name.
const SuiteInfo* FindSuite(std::string_view name);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_REGISTRY_H_
