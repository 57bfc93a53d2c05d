// The one form that every operation takes: a sum of terms in one group, where a
// term is an operand times a scalar.
//
// The target group is written additively here, so a product of powers is such a
// sum too. Pair has one term. Check moves its right side to the left and tests
// for the identity. Blind multiplies its one term by each of many scalars.
//
// Operands form a small tree: a pairing has two points as its children, and a
// sum has a list of points. Each node knows its path in the request, its
// cache key, its cost, and how to compute it. A new kind of operand is one
// subclass of Operand, and its case in validate.cc.

#ifndef PAIRINGD_SERVER_ENGINE_PLAN_H_
#define PAIRINGD_SERVER_ENGINE_PLAN_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/encoding.h"
#include "core/base/hash_function.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/base/clock.h"
#include "server/engine/cache/key.h"
#include "server/engine/catalog.h"
#include "server/engine/context.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

class Evaluator;
class PairingOperand;
class SumOperand;

// The way to a field of a request, such as left[1].base.pairing.g2. It is spelt
// out only if there is an error. The default is the request itself.
struct Path {
  Path Child(std::string_view child, int child_index = -1) const {
    return {this, child, child_index};
  }
  std::string ToString() const;

  const Path* parent = nullptr;
  std::string_view name;
  int index = -1;
};

// Where an operand's element is looked up, and kept once it is computed.
enum class Kept { kNowhere, kInRequest, kInCache };

// Operands borrow the request's bytes, and live in an arena that does not run
// their destructors.
class Operand {
 public:
  struct Properties {
    const GroupSteps& steps;
    const Path& path;
    Kept kept;
  };

  const GroupSteps& steps() const { return properties_.steps; }
  Kept kept() const { return properties_.kept; }
  bool cached() const { return kept() == Kept::kInCache; }

  // Operands have equal keys only if they stand for the same element, and have
  // the same caller.
  CacheKey Key(std::string_view caller) const;
  // Adds the operand's kind, and every field on which its element depends.
  virtual void AddToKey(KeyBuilder& key) const = 0;

  // The estimated time of Compute, if nothing below this node is in the cache.
  virtual Duration Cost() const = 0;

  // Computes the element, or the reason why the operand is invalid.
  virtual Task Compute(const Evaluator& evaluator, Value& out) const = 0;

  virtual const PairingOperand* AsPairing() const { return nullptr; }
  virtual const SumOperand* AsSum() const { return nullptr; }

  // Returns an error that names this operand's field.
  Error Refusal(Reason reason, std::string_view detail) const;

 protected:
  explicit Operand(const Properties& properties) : properties_(properties) {}
  ~Operand() = default;

  const Properties& properties() const { return properties_; }

 private:
  const Properties properties_;
};

// A point or a target-group element, given as untrusted bytes.
class EncodedOperand final : public Operand {
 public:
  EncodedOperand(const Properties& properties, std::string_view bytes,
                 core::EncodingSize form)
      : Operand(properties), bytes_(bytes), form_(form) {}

  void AddToKey(KeyBuilder& key) const override;
  Duration Cost() const override { return steps().decode.cost(); }
  Task Compute(const Evaluator& evaluator, Value& out) const override;

 private:
  Error Explain(core::Verdict verdict) const;

  const std::string_view bytes_;
  const core::EncodingSize form_;
};

// A message, hashed to a point.
class HashOperand final : public Operand {
 public:
  HashOperand(const Properties& properties, std::string_view message,
              std::string_view dst, core::HashFunction function)
      : Operand(properties),
        message_(message),
        dst_(dst),
        function_(function) {}

  void AddToKey(KeyBuilder& key) const override;
  Duration Cost() const override { return steps().hash.cost(); }
  Task Compute(const Evaluator& evaluator, Value& out) const override;

 private:
  const std::string_view message_;
  const std::string_view dst_;
  const core::HashFunction function_;
};

class GeneratorOperand final : public Operand {
 public:
  explicit GeneratorOperand(const Properties& properties)
      : Operand(properties) {}

  void AddToKey(KeyBuilder& key) const override { key.Add("generator"); }
  Duration Cost() const override { return {}; }
  Task Compute(const Evaluator& evaluator, Value& out) const override;
};

// e(g1, g2).
class PairingOperand final : public Operand {
 public:
  PairingOperand(const Properties& properties, const ServedSuite& suite,
                 const Operand& g1, const Operand& g2)
      : Operand(properties), suite_(suite), g1_(g1), g2_(g2) {}

  const Operand& g1() const { return g1_; }
  const Operand& g2() const { return g2_; }

  void AddToKey(KeyBuilder& key) const override;
  Duration Cost() const override;
  // The cost without the final exponentiation.
  Duration MillerLoopCost() const;
  Task Compute(const Evaluator& evaluator, Value& out) const override;
  const PairingOperand* AsPairing() const override { return this; }

 private:
  const ServedSuite& suite_;
  const Operand& g1_;
  const Operand& g2_;
};

struct Term {
  // Returns the operand if it is a pairing that is not cached, and otherwise
  // null. Such terms need no values of their own, so they share one
  // multi-Miller loop and one final exponentiation.
  const PairingOperand* UncachedPairing() const {
    return operand->cached() ? nullptr : operand->AsPairing();
  }

  const Operand* operand = nullptr;
  // Absent means 1.
  std::optional<core::Scalar> scalar;
  bool negate = false;
};

struct Plan {
  // About how long a valid plan takes one worker, from what its steps have
  // taken lately. It assumes that lanes are full, that every look-up misses,
  // and that no pairs merge.
  Duration Cost() const;

  v1::Operation::RequestCase call = v1::Operation::REQUEST_NOT_SET;
  const ServedSuite* suite = nullptr;
  // The group of the terms and of the result.
  const GroupSteps* steps = nullptr;
  std::vector<Term> terms;
  // Only Blind has these.
  std::vector<core::Scalar> exponents;
  // How many members its lists may be loading at once.
  size_t open_members = 0;
  core::EncodingSize output = {};
  bool allow_identity = false;
  // Whether the time taken may depend on the operands.
  bool public_operands = false;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_PLAN_H_
