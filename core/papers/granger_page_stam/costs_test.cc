// The operation counts that Granger, Page and Stam state, and Table 2's
// results.

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "core/algebra/ternary_modulus.h"
#include "core/base/mask.h"
#include "core/family/ternary/torus.h"
#include "core/family/ternary/tower.h"
#include "core/kernel/portable/ternary_field.h"
#include "core/papers/counting_field.h"
#include "core/papers/granger_page_stam/duursma_lee.h"
#include "core/papers/granger_page_stam/expansion.h"
#include "core/papers/granger_page_stam/exponentiation.h"
#include "core/papers/granger_page_stam/extension_group.h"
#include "core/papers/granger_page_stam/kernel_probes.h"
#include "core/papers/granger_page_stam/line.h"
#include "core/papers/granger_page_stam/quotient_products.h"
#include "tests/support/vectors.h"

namespace pairingd::core::gps {
namespace {

constexpr int kM = 97;
using Fq = CountingField<PortableTernaryField<TernaryTrinomial<kM, 12>>>;
using Tower = TernaryTower<Fq, 1>;
using Fq6 = Tower::Fq6;

// The paper makes no difference between products and squarings.
template <typename Work>
int64_t Products(Work work) {
  const OperationCounts counts = Fq::Count(work);
  return counts.products + counts.squarings;
}

TEST(CostTest, ProductsOfLines) {
  const Line<Tower> g(Fq::One(), Fq::One());
  EXPECT_EQ(Products([&] { return g * Fq6::One(); }), 13);
  EXPECT_EQ(Products([&] { return g * g; }), 6);
}

// The loops take the same steps on any operands.
TEST(CostTest, DuursmaLee) {
  const AffinePoint<Fq> p = {Fq::Zero(), Fq::One(), Mask::None()};
  EXPECT_EQ(Products([&] { DuursmaLee<Tower>::Plain(p, p); }), 15 * kM);
  // The printed 14 m - 19 forgets the two products that make the last line.
  EXPECT_EQ(Products([&] { DuursmaLee<Tower>::Unrolled(p, p); }), 14 * kM - 17);
  // 2 m for p, and 2 (m - 1) for the table of cube roots.
  EXPECT_EQ(Fq::Count([&] { DuursmaLee<Tower>::Unrolled(p, p); }).cubings,
            4 * kM - 2);
}

// Section 4.2: 12 M for a digit in the quotient group, and 18 M outside it.
TEST(CostTest, AQuotientPowerSavesAThirdOfTheProducts) {
  const Digits digits = {1, 0, -2, 2, 0, 0, 1};
  PowerTable<TernaryTorus<Tower>> quotient;
  quotient.Precompute(Method::kSignedTernary,
                      {Tower::Fq3::One(), Mask::None()});
  PowerTable<ExtensionGroup<Tower>> extension;
  extension.Precompute(Method::kSignedTernary, Fq6::One());
  EXPECT_EQ(Products([&] { quotient.PowerVartime(digits); }), 3 * 12);
  EXPECT_EQ(Products([&] { extension.PowerVartime(digits); }), 3 * 18);
}

// Table 2 counts in Fq3.
using K = CountingField<Tower::Fq3>;
using Table2 = QuotientProducts<K>;

// One of the vectors' pairing values, in each form.
struct Value {
  explicit Value(const test::ValueVector& bytes) {
    Read(bytes.full, &full);
    Read(bytes.t2, &affine);
    // Any factor in Fq3 will do.
    projective = Table2::Group::ToProjective(affine).Scale(K(full[0]));
  }

  Fq6 full;
  Table2::Affine affine;
  Table2::Projective projective;
};

// The (x - y sigma) / (x + y sigma) that (x, y) stands for.
Fq6 ValueOf(const Table2::Projective& h) {
  const Fq6 denominator = {h[0].value(), h[1].value()};
  return denominator.Conjugate() * denominator.Inverse();
}
Fq6 ValueOf(const Table2::Affine& g) {
  return ValueOf(Table2::Group::ToProjective(g));
}

// Checks `row` against the product in Fq6, on every two of the vectors' values.
// Those include the identity, and a value with its inverse.
template <typename Row>
void ExpectRow(Row row, const OperationCounts& cost) {
  const test::SuiteVectors vectors = test::LoadVectors("ss3-97");
  std::vector<Value> values;
  values.reserve(vectors.pair.size() + vectors.blind.size());
  for (const auto& v : vectors.pair) values.emplace_back(v.value);
  for (const auto& v : vectors.blind) values.emplace_back(v.value);
  int inverses = 0;
  for (const Value& g : values) {
    for (const Value& h : values) {
      const Fq6 expected = g.full * h.full;
      decltype(row(g, h)) product;
      ASSERT_EQ(K::Count([&] { product = row(g, h); }), cost);
      ASSERT_EQ(Write(ValueOf(product)), Write(expected));
      inverses +=
          (Equal(expected, Fq6::One()) & ~g.affine.identity).Declassify();
    }
  }
  EXPECT_GT(inverses, 0);
}

TEST(Table2Test, AffineByAffine) {
  ExpectRow(
      [](const Value& g, const Value& h) {
        return Table2::AffineProduct(g.affine, h.affine);
      },
      {.products = 2, .inversions = 1});
  ExpectRow([](const Value& g,
               const Value& h) { return Table2::Product(g.affine, h.affine); },
            {.products = 1});
}

TEST(Table2Test, ProjectiveByProjective) {
  ExpectRow(
      [](const Value& g, const Value& h) {
        return Table2::AffineProduct(g.projective, h.projective);
      },
      {.products = 4, .inversions = 1});
  ExpectRow(
      [](const Value& g, const Value& h) {
        return Table2::Product(g.projective, h.projective);
      },
      {.products = 3});
}

TEST(Table2Test, AffineByProjective) {
  ExpectRow(
      [](const Value& g, const Value& h) {
        return Table2::AffineProduct(g.affine, h.projective);
      },
      {.products = 3, .inversions = 1});
  ExpectRow(
      [](const Value& g, const Value& h) {
        return Table2::Product(g.affine, h.projective);
      },
      {.products = 2});
}

}  // namespace
}  // namespace pairingd::core::gps
