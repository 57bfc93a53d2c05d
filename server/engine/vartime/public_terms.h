// A plan whose operands are public, once they have been decoded or hashed.

#ifndef PAIRINGD_SERVER_ENGINE_VARTIME_PUBLIC_TERMS_H_
#define PAIRINGD_SERVER_ENGINE_VARTIME_PUBLIC_TERMS_H_

#include <optional>
#include <span>
#include <vector>

#include "core/group/public_scalar.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/evaluator.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

// `scalar` times e(first, second), or times `first` if there is no second.
// Every element is known to be in its group of prime order.
struct PublicTerm {
  ElementRef first;
  ElementRef second;
  core::PublicScalar scalar;
};

class PublicTerms {
 public:
  // Loads the evaluator's plan, or sets `error` to what the constant-time
  // evaluation would report. Dies unless the plan has public operands.
  Task Load(const Evaluator& evaluator, std::optional<Error>& error);

  // Their sum is the plan's.
  std::span<const PublicTerm> terms() const { return terms_; }

 private:
  // These own the terms' elements.
  std::vector<Value> values_;
  std::vector<PublicTerm> terms_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_VARTIME_PUBLIC_TERMS_H_
