// Each BLS12-381 kernel against blst, on seeded random operands and on edge
// cases. Pass --test_arg=--gtest_random_seed=N for other operands.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "client/requests.h"
#include "core/base/encoding.h"
#include "core/group/scalar.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/local_engine.h"
#include "tests/e2e/modulus.h"
#include "tests/e2e/operands.h"
#include "tests/faults/base_field.h"
#include "tests/fuzz/blst_reference.h"
#include "tests/support/vectors.h"

namespace pairingd::core {
namespace {

namespace blst = blst_reference;
using Elements = std::vector<Element>;
using Strings = std::vector<std::string>;

// Lone jobs take paths of their own, and the last batch is never full.
constexpr size_t kBatchSizes[] = {1, 1, 2, 3, 4, 5, 7, 8, 9, 17};

// A group, and how blst writes its elements.
struct Side {
  Elements Read(const Strings& strings) const {
    return DecodeAll(*group, strings, encoding);
  }
  Strings Write(const Elements& elements) const {
    return EncodeAll(*group, elements, encoding);
  }

  const Group* group;
  Encoding encoding;
  std::string generator;
};

struct Subject {
  std::string name;
  Kernel kernel;
  bool uses_blst;
};

class BlstTest : public testing::TestWithParam<Subject> {
 protected:
  void SetUp() override {
    if (!CpuRunsBlst()) GTEST_SKIP() << "this processor has no ADX for blst";
    if (!CpuRuns(GetParam().kernel)) {
      GTEST_SKIP() << "this processor cannot run the " << GetParam().name
                   << " kernel";
    }
    SuiteInfo info = *FindSuite("bls12-381");
    if (!GetParam().uses_blst) {
      info.with_library = nullptr;
      info.with_portable = nullptr;
    }
    suite_ = info.Create(GetParam().kernel);
    g1_ = {&suite_->g1(), Encoding::kCompressed, vectors_.g1};
    g2_ = {&suite_->g2(), Encoding::kCompressed, vectors_.g2};
    gt_ = {&suite_->gt(), Encoding::kBlst,
           blst::Product({{vectors_.g1, vectors_.g2}})};
  }

  size_t Below(size_t bound) { return random_() % bound; }

  std::string RandomBytes(size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_());
    return bytes;
  }

  // Carry chains, and the neighbours of the powers of z, where the splitting of
  // a scalar along an endomorphism rounds.
  Strings EdgeScalars() const {
    const std::string z = test::FromHex("d201000000010000");
    Strings scalars = test::CarryChains(vectors_.order);
    std::string power = "\1";
    for (int i = 0; i < 4; ++i, power = r_.Multiply(power, z)) {
      for (const std::string& k :
           {power, r_.Multiply(power, r_.Invert("\2"))}) {
        for (const std::string& near :
             {r_.Add(k, r_.Negate("\1")), r_.Reduce(k), r_.Add(k, "\1")}) {
          scalars.insert(scalars.end(), {near, r_.Negate(near)});
        }
      }
    }
    return scalars;
  }

  // Often the identity, the generator or its negative, so that operands meet.
  std::string SomeElement(const Side& side) {
    const Strings scalars = {r_.Reduce(""), r_.Reduce("\1"), r_.Negate("\1")};
    const size_t choice = Below(8);
    return blst::Multiple(side.generator, choice < scalars.size()
                                              ? scalars[choice]
                                              : r_.Reduce(RandomBytes(64)));
  }

  // Decodes them in one batch. `verdict` is blst's.
  template <typename Function>
  std::set<Verdict> ExpectVerdicts(const Group& group, Encoding encoding,
                                   Strings strings, Function verdict) {
    std::ranges::shuffle(strings, random_);
    std::vector<DecodeJob> jobs;
    for (const std::string& bytes : strings) jobs.push_back({bytes, encoding});
    RunStep(group, &Group::Decode, jobs);
    std::set<Verdict> seen;
    for (const DecodeJob& job : jobs) {
      EXPECT_EQ(job.verdict, verdict(job.bytes))
          << absl::BytesToHexString(job.bytes);
      seen.insert(job.verdict);
    }
    return seen;
  }

  // `good`, and copies of it with a bit flipped or a coefficient replaced.
  void AddMutants(const std::string& good, Strings& strings) {
    strings.push_back(good);
    for (const size_t position : {size_t{0}, Below(good.size())}) {
      strings.emplace_back(good)[position] ^= 1 << Below(8);
    }
    for (const std::string& coefficient :
         {extremes_[Below(extremes_.size())], std::string(48, '\0'),
          test::FromHex(vectors_.parameters.at("p"))}) {
      std::string& mutant = strings.emplace_back(good);
      mutant.replace(48 * Below(good.size() / 48), 48, coefficient);
      mutant[0] |= good[0] & 0xe0;
    }
  }

  const test::SuiteVectors vectors_ = test::LoadVectors("bls12-381");
  const test::Modulus r_{vectors_.order};
  const Strings extremes_ = test::BaseField(vectors_).Extremes();
  std::unique_ptr<Suite> suite_;
  Side g1_, g2_, gt_;
  std::mt19937_64 random_{static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
};

TEST_P(BlstTest, Pairings) {
  for (const size_t size : kBatchSizes) {
    Strings p, q, expected;
    for (size_t i = 0; i < size; ++i) {
      p.push_back(SomeElement(g1_));
      q.push_back(SomeElement(g2_));
      expected.push_back(blst::Product({{p[i], q[i]}}));
    }
    EXPECT_EQ(gt_.Write(PairAll(*suite_, g1_.Read(p), g2_.Read(q))), expected);
  }
}

TEST_P(BlstTest, ProductsWithAndWithoutLines) {
  constexpr size_t kPoints = 16;
  Strings p, q;
  for (size_t i = 0; i < kPoints; ++i) {
    p.push_back(SomeElement(g1_));
    q.push_back(SomeElement(g2_));
  }
  const Elements g1 = g1_.Read(p);
  const Elements g2 = g2_.Read(q);
  ASSERT_EQ(suite_->lines_group(), &suite_->g2());
  std::vector<LinesJob> lines;
  for (const Element& point : g2) lines.push_back({&point});
  RunStep(*suite_, &Suite::PrepareLines, lines);

  for (const size_t size : kBatchSizes) {
    std::vector<MillerJob> jobs(size);
    Strings expected;
    for (MillerJob& job : jobs) {
      std::vector<blst::Pair> pairs(Below(2) == 0 ? Below(4) : Below(20));
      for (blst::Pair& pair : pairs) {
        const size_t i = Below(kPoints);
        const size_t j = Below(kPoints);
        pair = {p[i], q[j], Below(2) == 0};
        job.pairs.push_back({&g1[i], &g2[j],
                             Below(2) == 0 ? &lines[j].out : nullptr,
                             pair.invert});
      }
      expected.push_back(blst::Product(pairs));
    }
    EXPECT_EQ(gt_.Write(PairAll(*suite_, jobs)), expected);
  }
}

TEST_P(BlstTest, MultiplesWithAndWithoutTables) {
  for (const Side& side : {g1_, g2_, gt_}) {
    const auto test = [&](const Strings& integers) {
      Strings bases, expected;
      std::vector<Scalar> scalars;
      for (const std::string& k : integers) {
        bases.push_back(SomeElement(side));
        scalars.push_back(ScalarOf(*suite_, k));
        expected.push_back(blst::Multiple(bases.back(), k));
      }
      const Group& group = *side.group;
      const Elements e = side.Read(bases);
      EXPECT_EQ(side.Write(MultiplyAll(group, e, scalars)), expected);
      EXPECT_EQ(
          side.Write(MultiplyAll(group, e, scalars, TabulateAll(group, e))),
          expected);
    };
    test(EdgeScalars());
    for (const size_t size : kBatchSizes) {
      Strings integers(size);
      for (std::string& k : integers) k = RandomBytes(1 + Below(64));
      test(integers);
    }
  }
}

TEST_P(BlstTest, Sums) {
  for (const Side& side : {g1_, g2_, gt_}) {
    Strings terms(12), negatives;
    for (std::string& term : terms) {
      term = SomeElement(side);
      negatives.push_back(blst::Multiple(term, r_.Negate("\1")));
    }
    const Elements elements = side.Read(terms);
    std::vector<SumJob> jobs(100);
    Strings expected(jobs.size(), blst::Multiple(terms[0], r_.Reduce("")));
    for (size_t i = 0; i < jobs.size(); ++i) {
      for (size_t count = Below(6); count > 0; --count) {
        const size_t j = Below(terms.size());
        const bool negate = Below(2) == 0;
        jobs[i].terms.push_back({&elements[j], negate});
        expected[i] = blst::Sum(expected[i], negate ? negatives[j] : terms[j]);
      }
    }
    EXPECT_EQ(side.Write(Results(*side.group, &Group::Sum, jobs)), expected);
  }
}

TEST_P(BlstTest, Hashes) {
  for (const PointGroup* group : {&suite_->g1(), &suite_->g2()}) {
    for (const size_t size : kBatchSizes) {
      Strings messages(size), tags(size), expected;
      std::vector<HashJob> jobs;
      for (size_t i = 0; i < size; ++i) {
        messages[i] = RandomBytes(Below(4) == 0 ? 0 : Below(200));
        // RFC 9380 shortens a tag of over 255 bytes.
        tags[i] = RandomBytes(Below(2) == 0 ? 1 + Below(64) : 254 + Below(4));
        jobs.push_back({messages[i], tags[i]});
        expected.push_back(
            blst::Hash(group->encodings().front().bytes, messages[i], tags[i]));
      }
      EXPECT_EQ(EncodeAll(*group, Results(*group, &PointGroup::Hash, jobs)),
                expected);
    }
  }
}

TEST_P(BlstTest, VerdictsOnPoints) {
  for (const Side& side : {g1_, g2_}) {
    for (const Encoding encoding :
         {Encoding::kCompressed, Encoding::kUncompressed}) {
      Strings good(100), strings;
      for (std::string& point : good) point = SomeElement(side);
      for (const std::string& point :
           EncodeAll(*side.group, side.Read(good), encoding)) {
        AddMutants(point, strings);
      }
      for (const auto& vector : vectors_.invalid) {
        strings.push_back(vector.bytes);
      }
      const std::set<Verdict> seen = ExpectVerdicts(
          *side.group, encoding, strings, [&](std::string_view bytes) {
            return blst::PointVerdict(side.generator.size(), encoding, bytes);
          });
      EXPECT_EQ(seen.size(), 5);
    }
  }
}

TEST_P(BlstTest, VerdictsOnValues) {
  Strings strings;
  for (int i = 0; i < 50; ++i) AddMutants(SomeElement(gt_), strings);
  for (const auto& [kind, bytes, why] : vectors_.invalid) {
    if (bytes.size() != gt_.generator.size()) continue;
    // From FULL's order of coefficients.
    std::string& value = strings.emplace_back();
    for (const int i : {0, 3, 1, 4, 2, 5}) value += bytes.substr(96 * i, 96);
  }
  EXPECT_EQ(
      ExpectVerdicts(*gt_.group, gt_.encoding, strings, blst::ValueVerdict)
          .size(),
      3);
}

INSTANTIATE_TEST_SUITE_P(
    bls12_381, BlstTest,
    testing::Values(Subject{"plain", Kernel::kPortable, false},
                    Subject{"portable", Kernel::kPortable, true},
                    Subject{"avx2_lanes_only", Kernel::kAvx2, false},
                    Subject{"avx2", Kernel::kAvx2, true},
                    Subject{"avx512", Kernel::kAvx512, true}),
    [](const auto& test) { return test.param.name; });

// Sums go through the engine, which chooses their method and cuts them up.
class BlstSumTest : public test::SuiteTest {
 protected:
  void SetUp() override {
    SuiteTest::SetUp();
    if (!CpuRunsBlst()) GTEST_SKIP() << "this processor has no ADX for blst";
  }

  // Distinct points, each a random step from the one before.
  Strings Points(const std::string& generator, size_t count) {
    Strings steps(16);
    for (std::string& step : steps) {
      step = blst::Multiple(generator, o_.RandomScalar());
    }
    Strings points = {steps[0]};
    while (points.size() < count) {
      points.push_back(blst::Sum(points.back(), steps[o_.Below(steps.size())]));
    }
    return points;
  }

  Strings Scalars(size_t count, size_t bytes = 32) {
    Strings scalars(count);
    for (std::string& k : scalars) {
      k = o_.r().Reduce(o_.RandomScalar().substr(32 - bytes));
    }
    return scalars;
  }

  // A short sum is asked for in every way. A long one takes only the way of a
  // verifier, unless `in_every_way`. No scalars stand for ones.
  void ExpectSum(const Strings& points, const Strings& scalars,
                 bool in_every_way = false) {
    SCOPED_TRACE(points.size());
    const std::string expected = blst::SumOfMultiples(
        points,
        scalars.empty() ? Strings(points.size(), o_.Scalar(1)) : scalars);
    std::vector<v1::Point> list;
    std::vector<v1::Term> written_out;
    for (size_t i = 0; i < points.size(); ++i) {
      list.push_back(client::EncodedPoint(points[i]));
      written_out.push_back(client::MakeTerm(list.back()));
      if (!scalars.empty()) written_out.back().set_scalar(scalars[i]);
    }
    const auto ask = [&](const std::vector<v1::Term>& terms, bool is_public) {
      auto request = client::MakeMultiplyRequest(
          suite(),
          points[0].size() == blst::kG1Bytes ? v1::GROUP_G1 : v1::GROUP_G2,
          terms);
      request.mutable_allow()->set_identity(true);
      request.set_public_operands(is_public);
      const v1::Result result = test::LocalEngine::Shared(GetParam())
                                    .Alone(client::MakeOperation(request));
      EXPECT_FALSE(result.has_error()) << result.error().message();
      return result.multiply().point();
    };
    const v1::Term sum = client::MakeTerm(test::SumOf(list, scalars));
    const v1::Term fixed = client::MakeTerm(client::Fixed(sum.point()));
    EXPECT_EQ(ask({fixed}, /*is_public=*/true), expected);
    if (points.size() > 17 && !in_every_way) return;
    EXPECT_EQ(ask({fixed}, /*is_public=*/false), expected);
    EXPECT_EQ(ask({sum}, /*is_public=*/true), expected);
    EXPECT_EQ(ask({sum}, /*is_public=*/false), expected);
    EXPECT_EQ(ask(written_out, /*is_public=*/true), expected);
  }

  test::Operands o_{GetParam()};
};

TEST_P(BlstSumTest, OfEachLength) {
  for (const std::string& generator : {o_.vectors().g1, o_.vectors().g2}) {
    const Strings all = Points(generator, 4100);
    for (const size_t size :
         {1, 2, 3, 7, 8, 9, 17, 31, 33, 64, 65, 129, 257, 600, 4100}) {
      const Strings points(all.begin(), all.begin() + size);
      ExpectSum(points, Scalars(size), /*in_every_way=*/size == 257);
      if (size < all.size()) ExpectSum(points, {});
    }
  }
}

TEST_P(BlstSumTest, WithEdgeScalars) {
  const Strings edges = {o_.Scalar(0), o_.Scalar(1), o_.Scalar(-1)};
  const Strings chains = test::CarryChains(o_.vectors().order);
  for (const std::string& generator : {o_.vectors().g1, o_.vectors().g2}) {
    for (const size_t size : {3, 200}) {
      const Strings points = Points(generator, size);
      for (const std::string& k :
           {edges[0], edges[1], edges[2], o_.RandomScalar()}) {
        ExpectSum(points, Strings(size, k));
      }
      for (const size_t bytes : {1, 8, 16}) {
        Strings scalars = Scalars(size, bytes);
        ExpectSum(points, scalars);
        // One long scalar among short ones.
        scalars[o_.Below(size)] = o_.RandomScalar();
        ExpectSum(points, scalars);
      }
      for (const Strings& pool : {edges, chains}) {
        Strings scalars(size);
        for (std::string& k : scalars) {
          k = o_.r().Reduce(pool[o_.Below(pool.size())]);
        }
        ExpectSum(points, scalars);
      }
    }
  }
}

// Under equal scalars they meet in every bucket, and under random ones in some.
TEST_P(BlstSumTest, OfEqualAndOppositePointsAndIdentities) {
  for (const std::string& generator : {o_.vectors().g1, o_.vectors().g2}) {
    const std::string p = Points(generator, 1)[0];
    Strings pool;
    for (const int k : {1, -1, 0, 2, -2}) {
      pool.push_back(blst::Multiple(p, o_.Scalar(k)));
    }
    for (const size_t size : {4, 200}) {
      Strings opposite(size), mixed(size);
      for (size_t i = 0; i < size; ++i) {
        opposite[i] = pool[i % 2];
        mixed[i] = pool[o_.Below(pool.size())];
      }
      for (const Strings& points :
           {Strings(size, p), Strings(size, pool[2]), opposite, mixed}) {
        ExpectSum(points, {});
        ExpectSum(points, Strings(size, o_.RandomScalar()));
        ExpectSum(points, Scalars(size));
      }
    }
  }
}

TEST_P(BlstSumTest, ThatIsTheIdentity) {
  for (const std::string& generator : {o_.vectors().g1, o_.vectors().g2}) {
    for (const size_t size : {1, 8, 200}) {
      Strings points = Points(generator, size);
      Strings scalars = Scalars(size);
      points.push_back(blst::SumOfMultiples(points, scalars));
      scalars.push_back(o_.Scalar(-1));
      ASSERT_EQ(blst::SumOfMultiples(points, scalars),
                blst::Multiple(generator, o_.Scalar(0)));
      ExpectSum(points, scalars);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, BlstSumTest,
                         testing::ValuesIn(test::OnEachKernel({"bls12-381"})),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace pairingd::core
