// The one binary on older processors, as qemu-user emulates them.

#include <csignal>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/vector_cases.h"
#include "tests/support/server_process.h"
#include "tests/support/subprocess.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

constexpr char kLauncher[] = "tests/faults/emulate.sh";
constexpr char kProbe[] = "tests/faults/instruction_probe";

struct Processor {
  // QEMU's name for it.
  std::string model;
  std::set<std::string> instructions;
  // What --kernel=auto must choose.
  std::string kernel;
};

std::vector<Processor> Processors() {
  // Some hypervisors give their guests the first, which lacks even SSSE3.
  return {{"qemu64", {}, "portable"},
          {"Haswell", {"avx", "avx2"}, "avx2"},
          {"Broadwell", {"adx", "avx", "avx2"}, "avx2"}};
}

// Applies to the emulators that start from now on.
void Emulate(const Processor& processor) {
  setenv("QEMU_CPU", processor.model.c_str(), /*replace=*/1);
}

class EmulatedServers : public testing::Environment {
 public:
  const Server& Get(const Processor& processor) {
    Emulate(processor);
    return servers_.try_emplace(processor.model, kLauncher, "auto")
        .first->second;
  }

  void TearDown() override { servers_.clear(); }

 private:
  std::map<std::string, Server> servers_;
};

// GoogleTest owns it.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
EmulatedServers* const servers = static_cast<EmulatedServers*>(
    testing::AddGlobalTestEnvironment(new EmulatedServers));

class ProcessorTest : public testing::TestWithParam<Processor> {};

// An emulator that ran every instruction would prove nothing.
TEST_P(ProcessorTest, TrapsTheInstructionsThatItLacks) {
  Emulate(GetParam());
  for (const char* set : {"adx", "avx", "avx2", "avx512"}) {
    const auto probe = Must(Subprocess::Start(
        {"/bin/sh", "-c", "ulimit -c 0; exec qemu-x86_64 \"$0\" \"$1\"", kProbe,
         set}));
    EXPECT_EQ(probe->Wait(absl::Minutes(1)),
              GetParam().instructions.contains(set) ? 0 : 128 + SIGILL)
        << set << ": " << probe->Stderr();
  }
}

TEST_P(ProcessorTest, GetsTheFastestKernelThatItRuns) {
  const auto list = Must(servers->Get(GetParam()).client().ListSuites());
  ASSERT_EQ(list.suites_size(), SuitesWithVectors().size());
  for (const v1::Suite& suite : list.suites()) {
    EXPECT_EQ(suite.kernel(), KernelThatServes(suite.name(), GetParam().kernel))
        << suite.name();
  }
}

TEST_P(ProcessorTest, IsRefusedAKernelThatItLacks) {
  Emulate(GetParam());
  const absl::Status status =
      ServerProcess::Start(kLauncher, {"--kernel=avx512"}).status();
  EXPECT_THAT(status.message(),
              testing::AllOf(testing::HasSubstr("exited with status 2"),
                             testing::HasSubstr("cannot run the avx512")));
}

INSTANTIATE_TEST_SUITE_P(, ProcessorTest, testing::ValuesIn(Processors()),
                         [](const auto& test) { return test.param.model; });

// A hypervisor can hide FMA and leave AVX2.
TEST(ProcessorWithoutFmaTest, IsRefusedTheAvx2Kernel) {
  Emulate({.model = "Haswell,-fma"});
  EXPECT_THAT(
      ServerProcess::Start(kLauncher, {"--kernel=avx2"}).status().message(),
      testing::HasSubstr("cannot run the avx2"));
}

class EmulatedSuiteTest
    : public testing::TestWithParam<std::tuple<Processor, std::string>> {};

TEST_P(EmulatedSuiteTest, PassesTheVectors) {
  const auto& [processor, suite] = GetParam();
  const Server& server = servers->Get(processor);
  const Cases cases = VectorCases(LoadVectors(suite), server.client());
  ExpectInBatch(server, cases);

  // Lines and tables are made for operands that recur.
  std::map<v1::Operation::RequestCase, Case> firsts;
  for (const Case& c : cases) firsts.emplace(c.operation.request_case(), c);
  const Case& pair = firsts.at(v1::Operation::kPair);
  ExpectAlone(server, Cases(5, FixedG1(pair)), Hits::kAny);
  ExpectAlone(server, Cases(5, FixedG2(pair)), Hits::kAny);
  const Case blind = Cached(firsts.at(v1::Operation::kBlind));
  const int payoff = core::FindSuite(suite)
                         ->Create(core::Kernel::kPortable)
                         ->gt()
                         .table_payoff();
  ExpectInBatch(server, Cases(2 * payoff, blind));
  ExpectAlone(server, {blind}, Hits::kAll);
}

// The oldest processor runs every suite. Emulating AVX2 is slow, so the others
// run one suite for each body of code that they add.
std::vector<std::tuple<Processor, std::string>> EmulatedSuites() {
  const std::vector<std::string> added = {"bls12-381", "ss2-271", "ss3-97",
                                          "tz2-103"};
  std::vector<std::tuple<Processor, std::string>> cases;
  for (const Processor& processor : Processors()) {
    for (const std::string& suite :
         processor.instructions.empty() ? SuitesWithVectors() : added) {
      cases.emplace_back(processor, suite);
    }
  }
  return cases;
}

INSTANTIATE_TEST_SUITE_P(, EmulatedSuiteTest,
                         testing::ValuesIn(EmulatedSuites()),
                         [](const auto& test) {
                           return absl::StrCat(
                               absl::StrReplaceAll(std::get<1>(test.param),
                                                   {{"-", "_"}}),
                               "_", std::get<0>(test.param).model);
                         });

}  // namespace
}  // namespace pairingd::test
