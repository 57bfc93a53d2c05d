// The Pairings interface over one kernel.

#ifndef PAIRINGD_CORE_PAPERS_CESENA_KERNEL_PAIRINGS_H_
#define PAIRINGD_CORE_PAPERS_CESENA_KERNEL_PAIRINGS_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/log/absl_check.h"
#include "core/algebra/field.h"
#include "core/base/encoding.h"
#include "core/curve/format/trace_zero_format.h"
#include "core/curve/point_codec.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/tz2.h"
#include "core/group/group_law.h"
#include "core/papers/cesena/binary_variety.h"
#include "core/papers/cesena/pairings.h"
#include "core/papers/cesena/survey.h"
#include "core/papers/cesena/tzv.h"
#include "core/suite/parameters/tz2_103.h"

namespace pairingd::core::cesena {

template <typename Limbs>
class KernelPairings final : public Pairings {
  using Tz = Tz2<Tz2103Params, Limbs>;
  using Point = typename Tz::Point;
  using Value = typename Tz::EtaT::Value;
  using Gt = typename Tz::Gt;
  using BinaryTzv = Tzv<BinaryVariety<Tz>>;

 public:
  int lanes() const override { return Limbs::kLanes; }

  void SetOperands(std::span<const std::string> p,
                   std::span<const std::string> q) override {
    p_ = Decode(p);
    r_ = Rotate(Decode(q));
    multiples_ = BinaryTzv::StoreMultiples(p_);
  }

  void Compute(Method method) override {
    using S = Survey<Tz>;
    switch (method) {
      case Method::kTateOnL:
        return Run<typename S::TateOnL>();
      case Method::kTateOnN:
        return Run<typename S::TateOnN>();
      case Method::kEta:
        return Run<typename S::Eta>();
      case Method::kEtaByHalving:
        return Run<typename S::EtaByHalving>();
      case Method::kEtaT:
        return Run<typename S::TruncatedEta>();
      case Method::kEtaTByHalving:
        return Run<typename S::TruncatedEtaByHalving>();
      case Method::kOptimalAte:
        return Run<typename S::OptimalAte>();
      case Method::kTateBySigma:
        return Run<typename S::TateBySigma>();
      case Method::kTzv:
        return Run<BinaryTzv>();
      case Method::kTzvInThreeLoops:
        for (int i = 0; i < 2; ++i) factors_[i] = BinaryTzv::Factor(p_, r_, i);
        return RepeatLastTzvLoop();
      case Method::kTzvWithStoredMultiples:
        return Finish(BinaryTzv::Pair(multiples_, r_));
    }
  }

  void RepeatLastTzvLoop() override {
    factors_[2] = BinaryTzv::Factor(p_, r_, 2);
    Finish(BinaryTzv::Combine(factors_));
  }

  std::vector<std::string> TateValues() const override {
    Value h = Gt::ToQuartic(Gt::ToProjective(result_));
    if (to_tate_ != nullptr) h = to_tate_(h);
    std::vector<std::string> values(lanes(), std::string(Value::kBytes, 0));
    BytesOut<Value> out;
    for (int lane = 0; lane < lanes(); ++lane) {
      out.lane[lane] = reinterpret_cast<uint8_t*>(values[lane].data());
    }
    Gt::FullToBytes(Gt::ToValue(Gt::FromQuartic(h)), out);
    return values;
  }

 private:
  static Point Decode(std::span<const std::string> strings) {
    ABSL_CHECK_EQ(strings.size(), Limbs::kLanes);
    const TraceZeroFormat format(Tz::kM);
    typename PointCodec<typename Tz::G1>::Points points;
    for (int lane = 0; lane < Limbs::kLanes; ++lane) {
      ABSL_CHECK(format.Unpack(Encoding::kCompressed, strings[lane],
                               &points[lane]) == Verdict::kOk);
    }
    const auto decoded = PointCodec<typename Tz::G1>::Decode(format, points);
    for (int lane = 0; lane < Limbs::kLanes; ++lane) {
      ABSL_CHECK(decoded.VerdictOf(lane) == Verdict::kOk &&
                 !points[lane].identity);
    }
    return decoded.point;
  }

  template <typename Algorithm>
  void Run() {
    Finish(Algorithm::Pair(p_, r_));
    if constexpr (requires { Algorithm::ToTate; }) to_tate_ = Algorithm::ToTate;
  }

  void Finish(const Value& h) {
    result_ = Normalize<Gt>(Gt::FromQuartic(h));
    to_tate_ = nullptr;
  }

  Point p_, r_;
  typename BinaryTzv::Multiples multiples_;
  std::array<Value, 3> factors_;
  typename Gt::Affine result_;
  // Null if the result is the Tate pairing already.
  Value (*to_tate_)(const Value&) = nullptr;
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_KERNEL_PAIRINGS_H_
