#include "tests/constant_time/blst_workload.h"

#include <memory>
#include <string>
#include <vector>

#include "core/kernel/blst/bls12_381.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "tests/constant_time/secrets.h"

namespace pairingd::test {

void RunBlstWorkload() {
  // Valgrind cannot run a vector kernel's lanes, so plain C++ stands in for
  // them.
  const std::unique_ptr<core::Suite> suite = core::WithBlst(
      core::Kernel::kAvx512, core::FindSuite("bls12-381")->factories.front());
  for (const core::PointGroup* group : {&suite->g1(), &suite->g2()}) {
    for (const core::EncodingSize& form : group->encodings()) {
      const std::string bytes = Secret(
          core::EncodeAll(*group, {group->generator()}, form.encoding)[0]);
      RequireSecret("a lone point",
                    core::DecodeAll(*group, {bytes}, form.encoding)[0]);
    }
    const std::string message = RandomSecret(32);
    RequireSecret("a lone hash",
                  core::Results(*group, &core::PointGroup::Hash,
                                std::vector{core::HashJob{message, "T"}})[0]);
  }
}

}  // namespace pairingd::test
