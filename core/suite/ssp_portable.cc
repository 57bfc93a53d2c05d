#include <memory>

#include "core/family/tate/ssp.h"
#include "core/kernel/portable/prime_field.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/parameters/ssp_512.h"
#include "core/suite/ssp_factories.h"
#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableSsp512() {
  using Fp = PortablePrimeField<Ssp512Params::kPrime>;
  return std::make_unique<KernelSuite<Ssp<Ssp512Params, Fp>>>();
}

std::unique_ptr<Suite> CreatePortableSsp1536() {
  using Fp = PortablePrimeField<Ssp1536Params::kPrime>;
  return std::make_unique<KernelSuite<Ssp<Ssp1536Params, Fp>>>();
}

std::unique_ptr<Suite> CreatePortableSakke1024() {
  using Fp = PortablePrimeField<Sakke1024Params::kPrime>;
  return std::make_unique<KernelSuite<Ssp<Sakke1024Params, Fp>>>();
}

}  // namespace pairingd::core
