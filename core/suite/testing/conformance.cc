#include "core/suite/testing/conformance.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/fast_path.h"
#include "core/base/hash_function.h"
#include "core/group/scalar.h"
#include "core/kernel/avx2/float_state.h"
#include "core/kernel/kernel.h"
#include "core/suite/job_order.h"
#include "core/suite/multi_scalar.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "core/torus/foreign_forms.h"
#include "gtest/gtest.h"
#include "tests/support/vectors.h"

namespace pairingd::core {

namespace {

using Elements = std::vector<Element>;
using Strings = std::vector<std::string>;

template <typename Case>
Strings Column(const std::vector<Case>& cases, std::string Case::* member) {
  Strings column;
  for (const Case& c : cases) column.push_back(c.*member);
  return column;
}

// Checks `values` against the cases' strings, and those strings' decoding.
template <typename Case>
void ExpectValues(const Group& gt, const Elements& values,
                  const std::vector<Case>& cases) {
  for (const auto& [encoding, member] :
       {std::pair(Encoding::kFull, &test::ValueVector::full),
        std::pair(Encoding::kT2, &test::ValueVector::t2),
        std::pair(Encoding::kT6, &test::ValueVector::t6)}) {
    Strings expected;
    for (const Case& c : cases) expected.push_back(c.value.*member);
    if (expected.front().empty()) continue;
    ASSERT_TRUE(EncodeAll(gt, values, encoding) == expected)
        << "encoding " << static_cast<int>(encoding);
    EXPECT_EQ(EncodeAll(gt, DecodeAll(gt, expected, encoding)),
              EncodeAll(gt, values));
  }
}

// The lines of each pair (p[i], q[i]), or none on a suite without them.
std::vector<Lines> LinesOf(const Suite& suite, const Elements& p,
                           const Elements& q) {
  if (suite.lines_group() == nullptr) return {};
  const Elements& points = suite.lines_group() == &suite.g2() ? q : p;
  std::vector<LinesJob> jobs(points.size());
  for (size_t i = 0; i < jobs.size(); ++i) jobs[i].point = &points[i];
  return Results(suite, &Suite::PrepareLines, jobs);
}

Element Sum(const Group& group, std::vector<SumJob::Term> terms) {
  return Results(group, &Group::Sum, {SumJob{std::move(terms)}}).front();
}

std::set<FastPath>& NotedFastPaths() {
  static auto* const noted = new std::set<FastPath>;
  return *noted;
}

}  // namespace

// Takes the place of the server's, which does nothing.
void NoteFastPath(FastPath path) { NotedFastPaths().insert(path); }

std::string SubjectName(const testing::TestParamInfo<Subject>& info) {
  return absl::StrReplaceAll(
      absl::StrCat(info.param.suite, "_", KernelName(info.param.kernel),
                   info.param.variant),
      {{"-", "_"}});
}

void ConformanceTest::SetUp() {
  if (!CpuRuns(GetParam().kernel)) {
    GTEST_SKIP() << "this processor cannot run the "
                 << KernelName(GetParam().kernel) << " kernel";
  }
  vectors_ = test::LoadVectors(GetParam().suite);
  if (const auto state = GetParam().float_state) float_state_.emplace(*state);
  suite_ = GetParam().create();
}

void ConformanceTest::TearDown() {
  if (!float_state_) return;
  const uint32_t left = Avx2FloatState::Current();
  float_state_.reset();
  EXPECT_EQ(left, GetParam().float_state);
}

std::vector<Scalar> ConformanceTest::RandomScalars(int count) {
  std::vector<Scalar> scalars(count);
  for (Scalar& scalar : scalars) {
    std::string bytes(2 * suite_->order().bytes(), 0);
    for (char& byte : bytes) byte = static_cast<char>(random_());
    scalar = ScalarOf(*suite_, bytes);
  }
  return scalars;
}

Elements ConformanceTest::RandomPoints(const PointGroup& group, int count) {
  return MultiplyAll(group, Elements(count, group.generator()),
                     RandomScalars(count));
}

std::vector<std::pair<const Group*, Elements>> ConformanceTest::Samples() {
  Elements p = RandomPoints(suite_->g1(), Several());
  Elements q = RandomPoints(suite_->g2(), Several());
  p[1] = Sum(suite_->g1(), {});
  q[1] = Sum(suite_->g2(), {});
  std::vector<std::pair<const Group*, Elements>> samples = {
      {&suite_->gt(), PairAll(*suite_, p, q)}, {&suite_->g1(), p}};
  if (!suite_->symmetric()) samples.emplace_back(&suite_->g2(), q);
  return samples;
}

TEST_P(ConformanceTest, HasTheKnownOrderAndGenerators) {
  const Order& order = suite_->order();
  EXPECT_EQ(order.value().ToBytes(order.bytes()), vectors_.order);
  EXPECT_EQ(EncodeAll(suite_->g1(), {suite_->g1().generator()})[0],
            vectors_.g1);
  EXPECT_EQ(EncodeAll(suite_->g2(), {suite_->g2().generator()})[0],
            vectors_.g2);
}

TEST_P(ConformanceTest, GivesTheKnownPairings) {
  const auto& cases = vectors_.pair;
  ExpectValues(
      suite_->gt(),
      PairAll(*suite_,
              DecodeAll(suite_->g1(), Column(cases, &test::PairVector::g1)),
              DecodeAll(suite_->g2(), Column(cases, &test::PairVector::g2))),
      cases);
}

// A request that runs alone may be spread over the lanes.
TEST_P(ConformanceTest, GivesTheKnownPairingsAlone) {
  for (const test::PairVector& c : vectors_.pair) {
    const Element p = DecodeAll(suite_->g1(), {c.g1})[0];
    const Element q = DecodeAll(suite_->g2(), {c.g2})[0];
    const std::vector<Lines> lines = LinesOf(*suite_, {p}, {q});
    for (size_t prepared = 0; prepared <= lines.size(); ++prepared) {
      const MillerJob job = {{{&p, &q, prepared ? lines.data() : nullptr}}};
      EXPECT_EQ(
          EncodeAll(suite_->gt(), PairAll(*suite_, {job}), Encoding::kT2)[0],
          c.value.t2);
    }
  }
}

TEST_P(ConformanceTest, GivesTheKnownBlindings) {
  const auto& cases = vectors_.blind;
  const Group& gt = suite_->gt();
  const Elements bases = PairAll(
      *suite_, DecodeAll(suite_->g1(), Column(cases, &test::BlindVector::g1)),
      DecodeAll(suite_->g2(), Column(cases, &test::BlindVector::g2)));
  std::vector<Scalar> exponents;
  exponents.reserve(cases.size());
  for (const auto& c : cases) {
    exponents.push_back(ScalarOf(*suite_, c.exponent));
  }
  ExpectValues(gt, MultiplyAll(gt, bases, exponents), cases);
  const std::vector<Table> tables = TabulateAll(gt, bases);
  ExpectValues(gt, MultiplyAll(gt, bases, exponents, tables), cases);
  Elements alone, alone_by_table;
  for (size_t i = 0; i < cases.size(); ++i) {
    alone.push_back(MultiplyAll(gt, {bases[i]}, {exponents[i]})[0]);
    alone_by_table.push_back(
        MultiplyAll(gt, {bases[i]}, {exponents[i]}, {tables[i]})[0]);
  }
  ExpectValues(gt, alone, cases);
  ExpectValues(gt, alone_by_table, cases);
}

TEST_P(ConformanceTest, GivesTheKnownMultiples) {
  for (const test::MultiplyVector& c : vectors_.multiply) {
    const Group& group = c.group == "g1" ? suite_->g1() : suite_->g2();
    const Elements multiple = MultiplyAll(group, DecodeAll(group, {c.point}),
                                          {ScalarOf(*suite_, c.scalar)});
    EXPECT_EQ(EncodeAll(group, multiple)[0], c.result);
    if (c.result_uncompressed.empty()) continue;
    EXPECT_EQ(EncodeAll(group, multiple, Encoding::kUncompressed)[0],
              c.result_uncompressed);
  }
}

TEST_P(ConformanceTest, GivesTheKnownHashes) {
  for (const auto& [name, group] :
       {std::pair("g1", &suite_->g1()), std::pair("g2", &suite_->g2())}) {
    std::vector<HashJob> jobs;
    Strings expected;
    for (const test::HashVector& c : vectors_.hash) {
      if (c.group != name) continue;
      jobs.push_back(
          {c.message, c.dst,
           c.keccak ? HashFunction::kKeccak256 : HashFunction::kSha256});
      expected.push_back(c.result);
    }
    ASSERT_FALSE(jobs.empty());
    EXPECT_EQ(EncodeAll(*group, Results(*group, &PointGroup::Hash, jobs),
                        Encoding::kUncompressed),
              expected);
  }
}

TEST_P(ConformanceTest, RefusesInvalidStringsWithoutHarmToTheirNeighbours) {
  const Elements value =
      PairAll(*suite_, {suite_->g1().generator()}, {suite_->g2().generator()});
  const std::tuple<std::string, const Group*, Element> kinds[] = {
      {"g1", &suite_->g1(), suite_->g1().generator()},
      {"g2", &suite_->g2(), suite_->g2().generator()},
      {"value", &suite_->gt(), value[0]}};
  for (const auto& [kind, group, good] : kinds) {
    for (const auto [encoding, size] : group->encodings()) {
      // A string that is invalid as FULL or T2 may be valid rearranged.
      if (UnderlyingForm(encoding) != encoding ||
          encoding == Encoding::kRfc6508) {
        continue;
      }
      const std::string bytes = EncodeAll(*group, {good}, encoding)[0];
      std::vector<DecodeJob> jobs = {{bytes, encoding}};
      Strings reasons = {""};
      for (const test::InvalidVector& c : vectors_.invalid) {
        if (c.kind != kind || (encoding == Encoding::kArkworksCompressed &&
                               c.MayBeArkworksCompressed())) {
          continue;
        }
        jobs.push_back({c.bytes, encoding});
        reasons.push_back(c.why);
        if (jobs.size() % 7 != 0) continue;
        jobs.push_back({bytes, encoding});
        reasons.emplace_back();
      }
      RunStep(*group, &Group::Decode, jobs);
      for (size_t i = 0; i < jobs.size(); ++i) {
        ASSERT_EQ(jobs[i].verdict == Verdict::kOk, reasons[i].empty())
            << kind << ": " << reasons[i];
        std::vector<DecodeJob> alone = {{jobs[i].bytes, encoding}};
        RunStep(*group, &Group::Decode, alone);
        EXPECT_EQ(alone[0].verdict, jobs[i].verdict) << reasons[i];
        if (!reasons[i].empty()) continue;
        EXPECT_EQ(EncodeAll(*group, {jobs[i].out}, encoding)[0], bytes);
      }
    }
  }
}

TEST_P(ConformanceTest, EveryEncodingRoundTrips) {
  for (const auto& [group, elements] : Samples()) {
    for (const auto [encoding, size] : group->encodings()) {
      const Strings strings = EncodeAll(*group, elements, encoding);
      EXPECT_EQ(strings[0].size(), size);
      const Elements decoded = DecodeAll(*group, strings, encoding);
      EXPECT_EQ(EncodeAll(*group, decoded), EncodeAll(*group, elements));
      for (size_t i = 0; i < decoded.size(); ++i) {
        EXPECT_EQ(decoded[i].is_identity, i == 1);
      }
    }
  }
}

TEST_P(ConformanceTest, SumsHaveNoSpecialCases) {
  for (const auto& [group, e] : Samples()) {
    const SumJob::Term a = {&e[0]}, zero = {&e[1]}, b = {&e[2]};
    const SumJob::Term minus_a = {&e[0], true};
    const Elements sums = Results(*group, &Group::Sum,
                                  std::vector<SumJob>{{{a, minus_a}},
                                                      {{a, a, a}},
                                                      {{zero, a, zero}},
                                                      {{a, minus_a, b}},
                                                      {{a, b, minus_a}},
                                                      {{zero, zero}},
                                                      {}});
    const Element triple =
        MultiplyAll(*group, {e[0]}, {ScalarOf(*suite_, "\3")})[0];
    EXPECT_EQ(EncodeAll(*group, sums),
              EncodeAll(*group, {e[1], triple, e[0], e[2], e[2], e[1], e[1]}));
    EXPECT_TRUE(sums[0].is_identity);
    EXPECT_FALSE(sums[1].is_identity);

    // A sum that runs alone may be spread over the lanes.
    std::vector<SumJob::Term> mixed(8, minus_a);
    mixed.insert(mixed.begin() + 3, {b, zero});
    mixed.insert(mixed.end(), 8, a);
    EXPECT_EQ(EncodeAll(*group, {Sum(*group, mixed)}),
              EncodeAll(*group, {e[2]}));

    // Long enough to overflow any sum that is left unreduced.
    const Element many = Sum(*group, std::vector(1024, a));
    EXPECT_EQ(EncodeAll(*group, {many}),
              EncodeAll(*group, MultiplyAll(*group, {e[0]},
                                            {ScalarOf(*suite_, {"\4\0", 2})})));
  }
}

TEST_P(ConformanceTest, PublicSumsEqualThePlainReference) {
  using enum MultiScalarVartime::Method;
  const BigUint& r = suite_->order().value();
  const auto scalar = [&](const BigUint& k) {
    return ScalarOf(*suite_, k.ToBytes(r.ByteLength()));
  };
  for (const auto& [group, e] : Samples()) {
    const Element minus = Sum(*group, {{&e[0], true}});
    const std::vector<Scalar> k = RandomScalars(3);
    // Equal and opposite elements with one scalar meet in every bucket. e[1] is
    // the identity.
    const Elements bases = {e[0], minus, e[2], e[2], e[1], e[0],
                            e[0], e[2],  e[0], e[2], e[2]};
    const std::vector<Scalar> scalars = {k[0],
                                         k[0],
                                         k[1],
                                         k[1],
                                         k[2],
                                         k[2],
                                         scalar(0),
                                         scalar(r - 1),
                                         scalar(r >> 1),
                                         scalar(1),
                                         scalar(~uint64_t{0})};
    const Strings expected =
        EncodeAll(*group, {MultiplyAndSum(*group, bases, scalars)});
    for (const auto method : {kBuckets, kInterleaving}) {
      const MultiScalarVartime::Options options = {
          .spread = 3, .max_additions = 12, .method = method};
      EXPECT_EQ(EncodeAll(*group, {SumVartime(*suite_, *group, bases, scalars,
                                              options)}),
                expected);
      EXPECT_TRUE(SumVartime(*suite_, *group, {e[0], minus},
                             {scalar(1000), scalar(1000)}, options)
                      .is_identity);
    }
  }
}

TEST_P(ConformanceTest, TablesChangeNoMultiple) {
  const BigUint& r = suite_->order().value();
  for (const auto& [group, bases] : Samples()) {
    const std::vector<Table> tables = TabulateAll(*group, bases);
    EXPECT_EQ(tables[0].bytes(), group->table_bytes());
    std::vector<Scalar> scalars = RandomScalars(bases.size());
    scalars[2] = ScalarOf(*suite_, (r - 1).ToBytes(r.ByteLength()));
    const Elements multiples = MultiplyAll(*group, bases, scalars, tables);
    EXPECT_EQ(EncodeAll(*group, multiples),
              EncodeAll(*group, MultiplyAll(*group, bases, scalars)));
    EXPECT_EQ(EncodeAll(*group, MultiplyAll(*group, {bases[0]}, {scalars[0]},
                                            {tables[0]})),
              EncodeAll(*group, {multiples[0]}));
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(
          EncodeAll(*group, MultiplyAll(*group, {bases[i]}, {scalars[i]})),
          EncodeAll(*group, {multiples[i]}));
    }
    EXPECT_TRUE(multiples[1].is_identity);
    EXPECT_TRUE(Sum(*group, {{&multiples[2]}, {&bases[2]}}).is_identity);
  }
}

TEST_P(ConformanceTest, PairingIsBilinear) {
  const Group& gt = suite_->gt();
  const Elements p = RandomPoints(suite_->g1(), Several());
  const Elements q = RandomPoints(suite_->g2(), Several());
  const std::vector<Scalar> k = RandomScalars(Several());
  const Strings blinded =
      EncodeAll(gt, MultiplyAll(gt, PairAll(*suite_, p, q), k));
  EXPECT_EQ(EncodeAll(gt, PairAll(*suite_, MultiplyAll(suite_->g1(), p, k), q)),
            blinded);
  EXPECT_EQ(EncodeAll(gt, PairAll(*suite_, p, MultiplyAll(suite_->g2(), q, k))),
            blinded);
}

TEST_P(ConformanceTest, ProductsOfEveryShapeEqualTheirFactors) {
  constexpr int kPoints = 4;
  Elements p = RandomPoints(suite_->g1(), kPoints);
  Elements q = RandomPoints(suite_->g2(), kPoints);
  p[0] = Sum(suite_->g1(), {});
  const Elements values = PairAll(*suite_, p, q);
  const std::vector<Lines> lines = LinesOf(*suite_, p, q);
  EXPECT_EQ(lines.empty() ? 0 : lines[0].bytes(), suite_->lines_bytes());

  // The first products are short. The others fill the lanes with the deepest
  // chunks of each kind, and end with the identity.
  const int kinds = lines.empty() ? 1 : 2;
  const size_t longest = kinds * MillerChunk::kMaxDepth + 1;
  std::vector<MillerJob> products(suite_->lanes() + 4);
  std::vector<SumJob> factors(products.size());
  for (size_t i = 0; i < products.size(); ++i) {
    for (size_t j = 0; j < (i < 4 ? i : longest); ++j) {
      const int at = j + 1 == longest ? 0 : 1 + random_() % (kPoints - 1);
      const bool invert = random_() % 2 == 0;
      products[i].pairs.push_back(
          {&p[at], &q[at], j % kinds == 1 ? &lines[at] : nullptr, invert});
      factors[i].terms.push_back({&values[at], invert});
    }
  }
  EXPECT_EQ(
      EncodeAll(suite_->gt(), PairAll(*suite_, products)),
      EncodeAll(suite_->gt(), Results(suite_->gt(), &Group::Sum, factors)));
}

TEST_P(ConformanceTest, TakesItsFastPaths) {
  NotedFastPaths().clear();
  const Elements p = RandomPoints(suite_->g1(), 1);
  const Elements q = DecodeAll(suite_->g2(), {vectors_.g2});
  const std::vector<Lines> lines = LinesOf(*suite_, p, q);
  const MillerJob job = {{{&p[0], &q[0], lines.empty() ? nullptr : &lines[0]}}};
  const Elements value = PairAll(*suite_, {job});
  MultiplyAll(suite_->gt(), value, RandomScalars(1),
              TabulateAll(suite_->gt(), value));
  Sum(suite_->g1(), std::vector(16, SumJob::Term{&p[0]}));
  MultiplyAll(suite_->gt(), value, RandomScalars(1));
  EXPECT_EQ(NotedFastPaths(), GetParam().fast_paths);
}

TEST_P(ConformanceTest, HashesAreDistinctMembersInAnyBatch) {
  for (const PointGroup* group : {&suite_->g1(), &suite_->g2()}) {
    Strings messages(Several());
    std::vector<HashJob> jobs(Several(), {.dst = "tag"});
    for (int i = 0; i < Several(); ++i) {
      jobs[i].message = messages[i].append(i, 'm');
    }
    jobs.push_back({.message = "m", .dst = "another tag"});
    const Strings points =
        EncodeAll(*group, Results(*group, &PointGroup::Hash, jobs));
    EXPECT_EQ(std::set(points.begin(), points.end()).size(), points.size());
    EXPECT_EQ(EncodeAll(*group, DecodeAll(*group, points)), points);
    EXPECT_EQ(EncodeAll(*group, Results(*group, &PointGroup::Hash, {jobs[2]})),
              Strings{points[2]});
  }
}

}  // namespace pairingd::core
