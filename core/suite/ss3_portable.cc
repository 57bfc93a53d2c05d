#include <memory>

#include "core/family/ternary/ss3.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/parameters/ss3.h"
#include "core/suite/ss3_factories.h"
#include "core/suite/suite.h"

namespace pairingd::core {

template <int kM>
std::unique_ptr<Suite> CreatePortableSs3() {
  return std::make_unique<
      KernelSuite<Ss3<Ss3Params<kM>, PortableTernaryField>>>();
}

template std::unique_ptr<Suite> CreatePortableSs3<79>();
template std::unique_ptr<Suite> CreatePortableSs3<97>();
template std::unique_ptr<Suite> CreatePortableSs3<163>();
template std::unique_ptr<Suite> CreatePortableSs3<167>();
template std::unique_ptr<Suite> CreatePortableSs3<193>();
template std::unique_ptr<Suite> CreatePortableSs3<239>();
template std::unique_ptr<Suite> CreatePortableSs3<313>();
template std::unique_ptr<Suite> CreatePortableSs3<353>();
template std::unique_ptr<Suite> CreatePortableSs3<509>();

}  // namespace pairingd::core
