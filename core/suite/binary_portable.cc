#include <memory>

#include "core/family/binary/ss2.h"
#include "core/family/binary/tz2.h"
#include "core/kernel/portable/binary_limbs.h"
#include "core/suite/binary_factories.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/suite.h"

namespace pairingd::core {

std::unique_ptr<Suite> CreatePortableSs2271() {
  return std::make_unique<
      KernelSuite<Ss2<PortableBinaryLimbs, Ss2271Params>>>();
}

std::unique_ptr<Suite> CreatePortableSs21223() {
  return std::make_unique<
      KernelSuite<Ss2<PortableBinaryLimbs, Ss21223Params>>>();
}

std::unique_ptr<Suite> CreatePortableTz2103() {
  return std::make_unique<
      KernelSuite<Tz2<PortableBinaryLimbs, Tz2103Params>>>();
}

}  // namespace pairingd::core
