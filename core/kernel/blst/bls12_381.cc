// blst does all that it has a routine for. The quotient group and the tables
// are ours, over its field.

#include "core/kernel/blst/bls12_381.h"

#include <blst.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/base/words.h"
#include "core/curve/format/point_format.h"
#include "core/curve/hash/hash_input.h"
#include "core/curve/weierstrass.h"
#include "core/family/sextic/bls12.h"
#include "core/group/scalar.h"
#include "core/kernel/blst/field.h"
#include "core/kernel/kernel.h"
#include "core/suite/job_order.h"
#include "core/suite/kernel_suite.h"
#include "core/suite/parameters/bls12_381.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/two_fields.h"

namespace pairingd::core {

namespace {

using Generic = Bls12<Bls12381Params, BlstField>;
using Fp12 = Generic::Fp12;

static_assert(HasComplexProduct<BlstField>);
static_assert(std::endian::native == std::endian::little,
              "blst reads a Scalar's words as little-endian bytes");

// blst's routines for one group of points.
struct BlstG1 {
  using Group = Generic::G1;
  using Affine = blst_p1_affine;
  using Jacobian = blst_p1;
  static constexpr auto kContains = blst_p1_affine_in_g1;
  static constexpr auto kFromAffine = blst_p1_from_affine;
  static constexpr auto kHash = blst_hash_to_g1;
  static constexpr auto kMultiply = blst_p1_mult;
  static constexpr auto kSquareRoot = blst_fp_sqrt;
};

struct BlstG2 {
  using Group = Generic::G2;
  using Affine = blst_p2_affine;
  using Jacobian = blst_p2;
  static constexpr auto kContains = blst_p2_affine_in_g2;
  static constexpr auto kFromAffine = blst_p2_from_affine;
  static constexpr auto kHash = blst_hash_to_g2;
  static constexpr auto kMultiply = blst_p2_mult;
  static constexpr auto kSquareRoot = blst_fp2_sqrt;
};

template <typename Blst>
struct BlstGroup : Blst::Group {
  using F = typename Blst::Group::Coordinate;
  using BlstCoordinate = decltype(Blst::Affine::x);

  // blst's identity is (0, 0).
  static typename Blst::Affine ToBlst(const AffinePoint<F>& p) {
    return {
        std::bit_cast<BlstCoordinate>(F::Select(p.identity, F::Zero(), p.x)),
        std::bit_cast<BlstCoordinate>(F::Select(p.identity, F::Zero(), p.y))};
  }

  static AffinePoint<F> Lift(const F& x) {
    const auto square = std::bit_cast<BlstCoordinate>(BlstGroup::RightSide(x));
    BlstCoordinate y;
    Blst::kSquareRoot(&y, &square);
    return {x, std::bit_cast<F>(y), Mask::None()};
  }

  static Mask Contains(const AffinePoint<F>& p) {
    const typename Blst::Affine point = ToBlst(p);
    return Mask(Blst::kContains(&point));
  }

  static AffinePoint<F> Hash(const PointFormat& /*format*/,
                             std::span<const HashInput> inputs) {
    // This suite hashes with SHA-256 alone.
    const auto [message, dst, function] = inputs.front();
    typename Blst::Jacobian point;
    Blst::kHash(&point, reinterpret_cast<const uint8_t*>(message.data()),
                message.size(), reinterpret_cast<const uint8_t*>(dst.data()),
                dst.size(), nullptr, 0);
    return FromBlst(point);
  }

  static constexpr bool kHasLibraryMultiply = true;
  static AffinePoint<F> Multiply(const AffinePoint<F>& p, const Scalar& k) {
    const typename Blst::Affine point = ToBlst(p);
    typename Blst::Jacobian multiple;
    Blst::kFromAffine(&multiple, &point);
    Blst::kMultiply(&multiple, &multiple,
                    reinterpret_cast<const uint8_t*>(k.words.data()),
                    Generic::kOrder.BitLength());
    return FromBlst(multiple);
  }

  // blst's own conversion skips the inversion if z is 1, which a secret
  // decides. Wipes `p`.
  static AffinePoint<F> FromBlst(typename Blst::Jacobian& p) {
    const F z = std::bit_cast<F>(p.z);
    const F inverse = z.Inverse();
    const F square = inverse.Square();
    const AffinePoint<F> affine = {std::bit_cast<F>(p.x) * square,
                                   std::bit_cast<F>(p.y) * square * inverse,
                                   z.IsZero()};
    Wipe(&p, sizeof(p));
    return affine;
  }
};

struct BlstPairing : Generic {
  using G1 = BlstGroup<BlstG1>;
  using G2 = BlstGroup<BlstG2>;
  using LinesGroup = G2;
  struct Gt : Generic::Gt {
    // Without lanes, a product costs enough to repay scanning longer rows.
    static constexpr int kTableBase = 64;

    // blst's product reduces only its twelve results.
    using Generic::Gt::Add;
    static Fp12 Add(const Fp12& g, const Fp12& h) {
      Fp12 product;
      blst_fp12_mul(reinterpret_cast<blst_fp12*>(&product),
                    reinterpret_cast<const blst_fp12*>(&g),
                    reinterpret_cast<const blst_fp12*>(&h));
      return product;
    }
  };

  static constexpr int kLineCount = 68;
  static_assert(kLinesWords * sizeof(uint64_t) ==
                kLineCount * sizeof(blst_fp6));

  static Fp12 MillerLoop(std::span<const G1::Affine> p,
                         std::span<const G2::Affine> q) {
    struct {
      blst_p1_affine p[MillerChunk::kMaxDepth];
      blst_p2_affine q[MillerChunk::kMaxDepth];
    } points;
    for (size_t i = 0; i < p.size(); ++i) {
      points.p[i] = G1::ToBlst(p[i]);
      points.q[i] = G2::ToBlst(q[i]);
    }
    // A null after the first pointer tells blst that the points are adjacent.
    const blst_p1_affine* const ps[] = {points.p, nullptr};
    const blst_p2_affine* const qs[] = {points.q, nullptr};
    blst_fp12 f;
    blst_miller_loop_n(&f, qs, ps, p.size());
    Wipe(&points, sizeof(points));
    return std::bit_cast<Fp12>(f);
  }

  // blst's lines are ours, step for step, except that it evaluates them at
  // (-2 x, 2 y). They are stored as ours, so that the lanes can read them too.
  static void PrepareLines(const G2::Affine& q,
                           const WordsOut<BlstField>& lines) {
    const blst_p2_affine point = G2::ToBlst(q);
    blst_precompute_lines(reinterpret_cast<blst_fp6*>(lines[0]), &point);
    for (int i = 0; i < kLineCount; ++i) {
      uint64_t* const x = lines[0] + (3 * i + 1) * Fp2::kWords;
      uint64_t* const y = x + Fp2::kWords;
      Times<-2>(Fp2::Load({x})).Store({x});
      Times<2>(Fp2::Load({y})).Store({y});
    }
  }

  static Fp12 MillerLoop(std::span<const G1::Affine> p,
                         std::span<const WordsIn<BlstField>> lines) {
    static const auto kHalf = Times<2>(BlstField::One()).Inverse();
    blst_fp12 product = *blst_fp12_one();
    for (size_t i = 0; i < p.size(); ++i) {
      const blst_p1_affine point =
          G1::ToBlst({-p[i].x * kHalf, p[i].y * kHalf, p[i].identity});
      blst_fp12 f;
      blst_miller_loop_lines(&f, reinterpret_cast<const blst_fp6*>(lines[i][0]),
                             &point);
      blst_fp12_mul(&product, &product, &f);
    }
    return std::bit_cast<Fp12>(product);
  }

  static Fp12 FinalExponentiation(const Fp12& f) {
    auto value = std::bit_cast<blst_fp12>(f);
    blst_final_exp(&value, &value);
    return Gt::FromValue(std::bit_cast<Fp12>(value));
  }
};

// A square root or a chain of doublings cannot fill lanes, so for one point
// alone blst is nearly twice as fast.
constexpr Crossovers kBlstBesideAvx512 = {.g1 = {.decode = 1, .hash = 1},
                                          .g2 = {.decode = 1, .hash = 1}};

// Measured on Zen 3 by //tests/bench:crossovers.
constexpr Crossovers kBlstBesideAvx2 = {
    .g1 = {.decode = 1,
           .encode = 1,
           .hash = 1,
           .multiply = 1,
           .interleave = 1,
           .sum_terms = 6},
    .g2 = {.decode = 1,
           .encode = 1,
           .hash = 1,
           .multiply = 1,
           .interleave = 1,
           .sum_terms = 6},
    .gt = {.decode = 1, .encode = 1, .interleave = 1, .sum_terms = 6},
    .lines = 1,
    .miller_pairs = 1,
    .final_exponentiation = 1};

}  // namespace

std::unique_ptr<Suite> WithBlst(Kernel kernel, SuiteFactory own) {
  if (!CpuRunsBlst()) return nullptr;
  auto blst = std::make_unique<KernelSuite<BlstPairing>>();
  if (kernel == Kernel::kPortable) return blst;
  return WithScalarField<BlstField>(
      own(), std::move(blst),
      kernel == Kernel::kAvx2 ? kBlstBesideAvx2 : kBlstBesideAvx512);
}

}  // namespace pairingd::core
