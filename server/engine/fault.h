// What arithmetic can find wrong with an operand, and whom to blame.

#ifndef PAIRINGD_SERVER_ENGINE_FAULT_H_
#define PAIRINGD_SERVER_ENGINE_FAULT_H_

#include "core/common/encoding.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"

namespace pairingd::server {

struct Fault {
  enum class Kind {
    kNone,
    // The request was cancelled first. It is the default, so a task that
    // returns early need say nothing.
    kUnfinished,
    kInvalid,
    kIdentity,
  };

  static Fault None() { return {.kind = Kind::kNone}; }

  explicit operator bool() const { return kind != Kind::kNone; }

  Kind kind = Kind::kUnfinished;
  // Of kInvalid.
  core::Verdict verdict = core::Verdict::kOk;
  // The operand: a member of one of the plan's terms. Null for the result.
  const Term* term = nullptr;
  const Source* source = nullptr;
};

// `fault` is not kNone.
Error Explain(const Plan& plan, const Fault& fault);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_FAULT_H_
