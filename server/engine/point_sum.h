// The operands that stand for a PointSum of the API.

#ifndef PAIRINGD_SERVER_ENGINE_POINT_SUM_H_
#define PAIRINGD_SERVER_ENGINE_POINT_SUM_H_

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include "core/base/encoding.h"
#include "core/group/scalar.h"
#include "core/suite/suite.h"
#include "server/base/clock.h"
#include "server/engine/cache/key.h"
#include "server/engine/context.h"
#include "server/engine/plan.h"
#include "server/engine/scheduler/task.h"

namespace pairingd::server {

// Encoded points, end to end. Its content has `members` and no element. Each
// member is an operand of its own too, and is kept wherever the list is.
class ListOperand final : public Operand {
 public:
  ListOperand(const Properties& properties, std::string_view bytes,
              core::EncodingSize form)
      : Operand(properties), bytes_(bytes), key_field_(bytes), form_(form) {}

  size_t size() const { return bytes_.size() / form_.bytes; }
  // The most members that are loaded at once. Many lists may be open together,
  // so it is only a share of them.
  size_t open_members() const { return std::min(size(), 16 + size() / 8); }

  void AddToKey(KeyBuilder& key) const override;
  Duration Cost() const override;
  Task Compute(const Evaluator& evaluator, Value& out) const override;

 private:
  Task LoadMember(const Evaluator& evaluator, size_t index, Value& out) const;

  const std::string_view bytes_;
  // Made with the plan, since a worker would take too long over it.
  const KeyField key_field_;
  const core::EncodingSize form_;
};

// The sum of a list's included members, each times its scalar.
class SumOperand final : public Operand {
 public:
  // Validated fields of the request. Empty means absent.
  struct Coefficients {
    std::string_view scalars;
    std::string_view include;
    bool are_public;
    bool may_be_unreduced;
  };

  SumOperand(const Properties& properties, const core::Order& order,
             const ListOperand& list, const Coefficients& coefficients)
      : Operand(properties),
        order_(order),
        list_(list),
        coefficients_(coefficients) {}

  const ListOperand& list() const { return list_; }
  bool has_scalars() const { return !coefficients_.scalars.empty(); }
  bool Includes(size_t index) const;
  // Only if it has scalars.
  core::Scalar ScalarAt(size_t index) const;

  void AddToKey(KeyBuilder& key) const override;
  Duration Cost() const override;
  Task Compute(const Evaluator& evaluator, Value& out) const override;
  const SumOperand* AsSum() const override { return this; }

 private:
  using Members = std::span<const core::Element>;
  using Indices = std::span<const size_t>;

  // These add up the multiples of the members at `indices`.
  Task SumSecret(const Evaluator& evaluator, Members members, Indices indices,
                 core::Element& out) const;
  Task SumPublic(const Evaluator& evaluator, Members members, Indices indices,
                 core::Element& out) const;

  const core::Order& order_;
  const ListOperand& list_;
  const Coefficients coefficients_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_POINT_SUM_H_
