#include "client/cli/load/measure/sweep.h"

#include <algorithm>
#include <optional>

#include "client/cli/load/measure/plan.h"

namespace pairingd::load {

std::optional<double> Sweep::Next() const {
  if (met_ && missed_) {
    if (*missed_ <= 1.05 * *met_) return std::nullopt;
    return (*met_ + *missed_) / 2;
  }
  if (met_) {
    if (*met_ >= kMaxRate) return std::nullopt;
    return std::min(2 * *met_, kMaxRate);
  }
  if (missed_) {
    if (*missed_ <= first_rate_ / 16) return std::nullopt;
    return *missed_ / 2;
  }
  return first_rate_;
}

}  // namespace pairingd::load
