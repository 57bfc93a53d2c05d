// Runs the server's own objects under Valgrind, on every kernel but `avx512`,
// whose instructions Valgrind lacks.

#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/constant_time/harness.h"

namespace pairingd::test {
namespace {

constexpr char kProbe[] = "tests/constant_time/valgrind_probe";
constexpr char kEngineProbe[] = "tests/constant_time/engine_probe";
constexpr char kDigitsProbe[] = "tests/constant_time/digits_probe";
constexpr char kSecretBranch[] = "Conditional jump or move depends on uninit";
constexpr char kSecretAddress[] = "Use of uninitialised value of size 8";

Outcome Check(const std::vector<std::string>& arguments,
              const char* probe = kProbe) {
  std::vector<std::string> argv = {
      std::getenv("VALGRIND"),
      "--quiet",
      "--vgdb=no",
      "--error-exitcode=1",
      "--leak-check=no",
      "--default-suppressions=no",
      "--suppressions=tests/constant_time/blst.supp",
      probe};
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  return RunProgram(argv);
}

// A kernel's name and a suite's.
using Subject = std::pair<std::string, std::string>;

std::vector<Subject> Subjects() {
  std::vector<Subject> subjects;
  for (const std::string& suite : ChosenSuites()) {
    for (const core::Kernel kernel : core::kAllKernels) {
      if (kernel != core::Kernel::kAvx512 &&
          core::FindSuite(suite)->HasOwnCode(kernel)) {
        subjects.emplace_back(core::KernelName(kernel), suite);
      }
    }
  }
  return subjects;
}

using ValgrindTest = testing::TestWithParam<Subject>;

TEST_P(ValgrindTest, NoBranchOrAddressDependsOnASecret) {
  const auto& [kernel, suite] = GetParam();
  if (!core::ChooseKernel(kernel).ok()) {
    GTEST_SKIP() << "this processor cannot run the " << kernel << " kernel";
  }
  EXPECT_THAT(Check({kernel, suite}), Passes());
}

INSTANTIATE_TEST_SUITE_P(Suites, ValgrindTest, testing::ValuesIn(Subjects()),
                         [](const auto& info) {
                           return CaseName(info.param.first + "_" +
                                           info.param.second);
                         });

TEST(ValgrindBlstTest, NoBranchOrAddressDependsOnASecret) {
  if (!core::CpuRunsBlst()) GTEST_SKIP() << "this processor cannot run blst";
  if (core::FindSuite("bls12-381") == nullptr)
    GTEST_SKIP() << "this build has no bls12-381";
  EXPECT_THAT(Check({"--blst", "portable", "bls12-381"}), Passes());
  if (!core::CpuRuns(core::Kernel::kAvx2)) return;
  EXPECT_THAT(Check({"--blst", "avx2", "bls12-381"}), Passes());
}

// The engine is the same for every suite, and the last is the quickest.
TEST(ValgrindEngineTest, NoBranchOrAddressDependsOnAnOperand) {
  EXPECT_THAT(Check({ChosenSuites().back()}, kEngineProbe), Passes());
}

TEST(ValgrindEngineTest, UnlessTheOperandsAreDeclaredPublic) {
  EXPECT_THAT(Check({"--public", ChosenSuites().back()}, kEngineProbe),
              FailsWith({kSecretBranch, "PublicScalar"}));
}

TEST(ValgrindDigitsTest, NoBranchOrAddressDependsOnAKey) {
  EXPECT_THAT(Check({}, kDigitsProbe), Passes());
}

TEST(ValgrindDigitsTest, UnlikeInOpenSslsBase64) {
  EXPECT_THAT(Check({"--openssl"}, kDigitsProbe), FailsWith({kSecretAddress}));
}

Outcome Plant(const std::string& fault) {
  return Check({"portable", ChosenSuites().back(), fault});
}

TEST(ValgrindControlTest, AllowsAMask) { EXPECT_THAT(Plant("Mask"), Passes()); }

TEST(ValgrindControlTest, ReportsASecretBranch) {
  EXPECT_THAT(Plant("Branch"), FailsWith({kSecretBranch, "PlantedBranch"}));
}

TEST(ValgrindControlTest, ReportsASecretIndex) {
  EXPECT_THAT(Plant("Index"), FailsWith({kSecretAddress, "PlantedIndex"}));
}

TEST(ValgrindControlTest, FailsIfAResultIsNotSecret) {
  EXPECT_THAT(Plant("Loss"), FailsWith({"lost track of a planted result"}));
}

TEST(ValgrindControlTest, FailsWithoutAChecker) {
  EXPECT_THAT(RunProgram({kProbe, "portable", ChosenSuites().back()}),
              FailsWith({"no checker is running"}));
  EXPECT_THAT(RunProgram({std::getenv("VALGRIND"), "--tool=none", "--vgdb=no",
                          kProbe, "portable", ChosenSuites().back()}),
              FailsWith({"no checker is running"}));
}

}  // namespace
}  // namespace pairingd::test
