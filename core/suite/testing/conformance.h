// Tests that every suite must pass on every kernel: its known answers, and the
// laws of groups and pairings. every_suite_test.cc instantiates them.

#ifndef PAIRINGD_CORE_SUITE_TESTING_CONFORMANCE_H_
#define PAIRINGD_CORE_SUITE_TESTING_CONFORMANCE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/fast_path.h"
#include "core/group/scalar.h"
#include "core/kernel/avx2/float_state.h"
#include "core/kernel/kernel.h"
#include "core/suite/suite.h"
#include "gtest/gtest.h"
#include "tests/support/vectors.h"

namespace pairingd::core {

struct Subject {
  // Names the file in tests/vectors/.
  std::string_view suite;
  // The tests are skipped on a processor that cannot run it.
  Kernel kernel;
  // Tells subjects of one suite and kernel apart.
  std::string variant;
  std::function<std::unique_ptr<Suite>()> create;
  // All that the subject takes, and no others.
  std::set<FastPath> fast_paths;
  // The MXCSR to call it with, which it must leave as it is.
  std::optional<uint32_t> float_state = {};
};

std::string SubjectName(const testing::TestParamInfo<Subject>& info);

class ConformanceTest : public testing::TestWithParam<Subject> {
 protected:
  void SetUp() override;
  void TearDown() override;

  // More than fill the lanes, so that one batch is full and one is not.
  int Several() const { return suite_->lanes() + 2; }
  std::vector<Scalar> RandomScalars(int count);
  std::vector<Element> RandomPoints(const PointGroup& group, int count);
  // The suite's distinct groups, each with several random elements, of which
  // the second is the identity.
  std::vector<std::pair<const Group*, std::vector<Element>>> Samples();

  std::optional<Avx2FloatState> float_state_;
  std::unique_ptr<Suite> suite_;
  test::SuiteVectors vectors_;
  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed)
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_SUITE_TESTING_CONFORMANCE_H_
