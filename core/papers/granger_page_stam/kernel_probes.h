// The probes of probes.h, over any kernel of F_3^m.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_KERNEL_PROBES_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_KERNEL_PROBES_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/curve/weierstrass.h"
#include "core/papers/granger_page_stam/expansion.h"
#include "core/papers/granger_page_stam/exponentiation.h"
#include "core/papers/granger_page_stam/probes.h"

namespace pairingd::core::gps {

// Read and Write convert field elements, points and T2 values.

template <Field F>
void Read(std::string_view bytes, F* a) {
  ABSL_CHECK(bytes.size() == F::kBytes &&
             F::FromBytes({reinterpret_cast<const uint8_t*>(bytes.data())}, a)
                 .Declassify());
}
template <Field F>
std::string Write(const F& a) {
  std::string bytes(F::kBytes, 0);
  a.ToBytes({reinterpret_cast<uint8_t*>(bytes.data())});
  return bytes;
}

template <Field F>
void Read(std::string_view bytes, AffinePoint<F>* p) {
  *p = {F::Zero(), F::Zero(), Mask::InLane(0, bytes.size() == 1)};
  if (bytes.size() == 1) return;
  Read(bytes.substr(1, F::kBytes), &p->x);
  Read(bytes.substr(1 + F::kBytes), &p->y);
}
template <Field F>
std::string Write(const AffinePoint<F>& p) {
  if (p.identity.Declassify()) return std::string(1, 0);
  return "\x04" + Write(p.x) + Write(p.y);
}

template <typename Affine>
concept T2Value = requires(Affine g) { g.a; };

template <T2Value Affine>
void Read(std::string_view bytes, Affine* g) {
  Read(bytes, &g->a);
  g->identity = g->a.IsZero();
}
template <T2Value Affine>
std::string Write(const Affine& g) {
  return Write(g.a);
}

// `kPair` takes two points over `Fq`, and returns something that Write takes.
template <Field Fq, auto kPair>
class KernelPairingProbe final : public PairingProbe {
 public:
  void Load(std::string_view p, std::string_view q) override {
    Read(p, &p_);
    Read(q, &q_);
  }
  void Pair() override { value_ = kPair(p_, q_); }
  std::string Result() const override { return Write(value_); }

 private:
  AffinePoint<Fq> p_, q_;
  decltype(kPair(p_, q_)) value_;
};

template <typename G>
class KernelPowerProbe final : public PowerProbe {
 public:
  void Load(std::string_view base) override { Read(base, &base_); }
  void Precompute(Method method) override { table_.Precompute(method, base_); }
  void PowerVartime(const Digits& digits) override {
    power_ = table_.PowerVartime(digits);
  }
  void Normalize() override { G::NormalizeAll({&power_, 1}, {&result_, 1}); }
  std::string Result() const override { return Write(result_); }

 private:
  typename G::Affine base_, result_;
  PowerTable<G> table_;
  typename G::Projective power_;
};

// `F` is one of the three fields of `Tower`, a TernaryTower.
template <typename Tower, Field F>
class KernelFieldProbe final : public FieldProbe {
 public:
  KernelFieldProbe() {
    // Any byte below 3 is canonical anywhere.
    std::string bytes(F::kBytes, 0);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = 1 + i % 7 % 2;
    Read(bytes, &a_);
    b_ = a_.Square();
  }

  void Repeat(FieldOperation operation, int count) override {
    switch (operation) {
      case FieldOperation::kAdd:
        return Chain(count, [this](const F& a) { return a + b_; });
      case FieldOperation::kSubtract:
        return Chain(count, [this](const F& a) { return a - b_; });
      case FieldOperation::kMultiply:
        return Chain(count, [this](const F& a) { return a * b_; });
      case FieldOperation::kSquare:
        return Chain(count, [](const F& a) { return a.Square(); });
      case FieldOperation::kCube:
        return Chain(count, [](const F& a) { return Cube(a); });
      case FieldOperation::kInvert:
        return Chain(count, [](const F& a) { return a.Inverse(); });
      case FieldOperation::kFrobenius:
        if constexpr (!kIsFq) {
          Chain(count, [](const F& a) { return Tower::Frobenius(a); });
        }
    }
  }

 private:
  static constexpr bool kIsFq = std::is_same_v<F, typename Tower::Fq>;

  static F Cube(const F& a) {
    if constexpr (kIsFq) {
      return a.Cube();
    } else {
      return Tower::Cube(a);
    }
  }

  template <typename Step>
  void Chain(int count, Step step) {
#pragma clang loop unroll(disable)
    for (int i = 0; i < count; ++i) {
      a_ = step(a_);
      // Stops the compiler from merging steps.
      asm volatile("" : : "r"(this) : "memory");
    }
  }

  F a_, b_;
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_KERNEL_PROBES_H_
