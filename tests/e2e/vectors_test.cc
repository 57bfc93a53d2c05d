// Every file in tests/vectors/. The running server gets every case alone, in a
// batch and on a stream. Tests that need an empty cache use an engine of their
// own.

#include "tests/support/vectors.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "client/client.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/local_engine.h"
#include "tests/e2e/vector_cases.h"
#include "tests/support/built_suites.h"

namespace pairingd::test {
namespace {

Cases Only(v1::Operation::RequestCase call, Cases cases) {
  std::erase_if(
      cases, [&](const Case& c) { return c.operation.request_case() != call; });
  return cases;
}

Cases Shuffled(Cases cases) {
  std::ranges::shuffle(cases, std::mt19937(cases.size()));
  return cases;
}

// Repeats one of the cases on each base until the base has earned a table, and
// sees that the cache has grown by tables. `base_of` is empty for a case that
// should not be repeated.
void EarnTables(const LocalEngine& engine, const core::Group& group,
                const Cases& cases, std::string (*base_of)(const Case&)) {
  std::set<std::string> bases;
  for (const Case& c : cases) {
    const std::string base = c.expected.has_error() ? "" : base_of(c);
    if (base.empty() || !bases.insert(base).second) continue;
    // A short request may build only one point's table.
    ExpectInBatch(engine, Cases(group.table_payoff() + 1, c));
  }
  EXPECT_GE(engine.cache_bytes(), bases.size() * group.table_bytes());
}

class VectorsTest : public SuiteTest {
 protected:
  // Making them takes arithmetic, so the tests of one suite and kernel share
  // them.
  const Cases& AllCases() const {
    static std::map<SuiteAndKernel, Cases> made;
    Cases& cases = made[GetParam()];
    if (cases.empty()) cases = VectorCases(vectors_, client());
    return cases;
  }
  // The suite as ListSuites describes it.
  v1::Suite Listing() const {
    const auto list = Must(client().ListSuites());
    const auto listed =
        std::ranges::find(list.suites(), suite(), &v1::Suite::name);
    return listed == list.suites().end() ? v1::Suite() : *listed;
  }

  const SuiteVectors vectors_ = LoadVectors(suite());
};

TEST(SuitesTest, AreThoseThatHaveVectors) {
  const auto list =
      Must(Server::Shared(core::Kernel::kPortable).client().ListSuites());
  std::vector<std::string> served;
  for (const v1::Suite& suite : list.suites()) served.push_back(suite.name());
  std::ranges::sort(served);
  EXPECT_EQ(served, BuiltSuites());
}

TEST_P(VectorsTest, Listed) {
  const v1::Suite listed = Listing();
  EXPECT_EQ(listed.kernel(),
            KernelThatServes(suite(), core::KernelName(kernel())));
  EXPECT_EQ(listed.order(), vectors_.order);
  EXPECT_EQ(listed.g1_generator(), vectors_.g1);
  EXPECT_EQ(listed.g2_generator(), vectors_.g2);
  EXPECT_EQ(listed.symmetric(), vectors_.g1 == vectors_.g2);

  std::map<v1::Encoding, size_t> sizes, expected_sizes;
  for (const v1::EncodingSize& size : listed.encodings()) {
    sizes[size.encoding()] = size.size_bytes();
  }
  for (const v1::Encoding encoding : ValueEncodings(vectors_)) {
    expected_sizes[encoding] =
        EncodeValue(vectors_, vectors_.pair[0].value, encoding).size();
  }
  EXPECT_EQ(sizes, expected_sizes);
}

TEST_P(VectorsTest, ListedWithTheSizesOfPoints) {
  using Sizes = std::map<v1::PointEncoding, std::pair<size_t, size_t>>;
  const v1::Suite listed = Listing();
  Sizes sizes;
  for (const v1::PointEncodingSize& size : listed.point_encodings()) {
    sizes[size.encoding()] = {size.g1_size_bytes(), size.g2_size_bytes()};
  }

  // The vectors give hashed points uncompressed, and generators by default.
  const auto size = [&](const std::string& group, v1::PointEncoding encoding) {
    if (encoding == PointEncodings(vectors_).front()) {
      return (group == "g1" ? vectors_.g1 : vectors_.g2).size();
    }
    const auto hashed =
        std::ranges::find(vectors_.hash, group, &HashVector::group);
    return FromUncompressed(vectors_, hashed->result, encoding).size();
  };
  Sizes expected;
  for (const v1::PointEncoding encoding : PointEncodings(vectors_)) {
    expected[encoding] = {size("g1", encoding), size("g2", encoding)};
  }
  EXPECT_EQ(sizes, expected);
}

TEST_P(VectorsTest, Cold) {
  ExpectAlone(server(), In(Cold, AllCases()), Hits::kNone);
}

TEST_P(VectorsTest, Cached) {
  const LocalEngine fresh(GetParam());
  const Cases cases = In(Cached, AllCases());
  ExpectInBatch(fresh, cases);
  ExpectAlone(fresh, cases, Hits::kAll);

  const Cases blinds = Only(v1::Operation::kBlind, cases);
  EarnTables(fresh, fresh.math().gt(), blinds, [](const Case& c) {
    const v1::BlindRequest& request = c.operation.blind();
    const bool repeat = !request.allow().identity() &&
                        request.base().pairing().g1().encoding() ==
                            v1::POINT_ENCODING_UNSPECIFIED;
    return repeat ? request.base().SerializeAsString() : "";
  });
  ExpectAlone(fresh, blinds, Hits::kAll);
  ExpectInBatch(fresh, blinds);
}

TEST_P(VectorsTest, FixedInPairings) {
  const Cases pairs = Only(v1::Operation::kPair, AllCases());
  const LocalEngine fresh(GetParam());
  const bool has_lines = fresh.math().lines_group() != nullptr;
  for (Mode* const mode : {FixedG1, FixedG2}) {
    // A point gains its lines at its fourth use, which the lone calls reach.
    for (int use = 0; use < (has_lines ? 3 : 1); ++use) {
      ExpectInBatch(fresh, In(mode, pairs));
    }
    ExpectAlone(fresh, In(mode, pairs), Hits::kNone);
  }
  EXPECT_EQ(fresh.made_lines(), has_lines);
  ExpectInBatch(server(), In(FixedBoth, pairs));
  ExpectAlone(server(), In(FixedBoth, pairs), Hits::kAll);
}

TEST_P(VectorsTest, FixedInMultiples) {
  for (const v1::Group group : {v1::GROUP_G1, v1::GROUP_G2}) {
    Cases cases = In(FixedBoth, Only(v1::Operation::kMultiply, AllCases()));
    std::erase_if(cases, [&](const Case& c) {
      return c.operation.multiply().group() != group;
    });
    const LocalEngine fresh(GetParam());
    ExpectInBatch(fresh, cases);
    // Some symmetric suites list their valid multiples under G1 alone.
    if (std::ranges::none_of(cases, [](const Case& c) {
          return c.name.starts_with("multiply");
        })) {
      continue;
    }
    EarnTables(fresh,
               group == v1::GROUP_G1 ? fresh.math().g1() : fresh.math().g2(),
               cases, [](const Case& c) {
                 const v1::MultiplyRequest& request = c.operation.multiply();
                 const v1::Point& point = request.terms(0).point();
                 const bool repeat =
                     !request.allow().identity() &&
                     point.encoding() == v1::POINT_ENCODING_UNSPECIFIED;
                 return repeat ? point.encoded() : "";
               });
    ExpectAlone(fresh, cases, Hits::kAny);
  }
}

// Good and bad, cold and cached operations share lanes.
TEST_P(VectorsTest, MixedInBatches) {
  Cases cases;
  for (const Case& c : AllCases()) {
    cases.push_back(Cold(c));
    cases.push_back(Cached(c));
  }
  ExpectInBatch(server(), Shuffled(cases));
}

// Every case once, with the modes taken in turn.
TEST_P(VectorsTest, MixedInAStream) {
  const std::vector<Mode*> modes = {Cold,    Cached,    FixedG1,
                                    FixedG2, FixedBoth, Public};
  Cases cases = Shuffled(AllCases());
  for (size_t i = 0; i < cases.size(); ++i) {
    cases[i] = modes[i % modes.size()](cases[i]);
  }
  ExpectResults(cases, server().Stream(Operations(cases)));
}

INSTANTIATE_TEST_SUITE_P(, VectorsTest,
                         testing::ValuesIn(OnEachKernel(SuitesWithVectors())),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace pairingd::test
