// The program that runs under a checker:
//
//   probe [--blst] KERNEL SUITE [FAULT]
//
// It gives the suite the whole workload, or else commits a planted fault.
// The core takes blst's arithmetic only with --blst: Valgrind runs ADX without
// admitting to it, and MemorySanitizer cannot see into blst.

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "tests/constant_time/blst_workload.h"
#include "tests/constant_time/planted_faults.h"
#include "tests/constant_time/secrets.h"
#include "tests/constant_time/workload.h"

namespace pairingd::test {
namespace {

bool runs_blst = false;

int Fail(const char* message) {
  std::fprintf(stderr, "%s\n", message);
  return EXIT_FAILURE;
}

// Null if there is no such suite, or no such kernel on this processor.
std::unique_ptr<core::Suite> CreateSuite(std::string_view kernel_name,
                                         std::string_view name) {
  const core::SuiteInfo* const info = core::FindSuite(name);
  for (const core::Kernel kernel : core::SupportedKernels()) {
    if (info != nullptr && core::KernelName(kernel) == kernel_name) {
      return info->Create(kernel);
    }
  }
  return nullptr;
}

int Main(int argc, char** argv) {
  runs_blst = argc > 1 && argv[1] == std::string_view("--blst");
  argc -= runs_blst;
  argv += runs_blst;
  if (argc != 3 && argc != 4) {
    return Fail("usage: probe [--blst] KERNEL SUITE [FAULT]");
  }
  if (!CheckerIsRunning()) return Fail("no checker is running");
  const std::unique_ptr<core::Suite> suite = CreateSuite(argv[1], argv[2]);
  if (suite == nullptr) return Fail("no such kernel or suite");
  if (argc == 3) {
    RunWorkload(*suite);
    if (runs_blst) RunBlstWorkload();
  } else if (!CommitFault(*suite, argv[3])) {
    return Fail("no such fault");
  }
  return EXIT_SUCCESS;
}

}  // namespace

// The linker's --wrap sends the calls of core::CpuRunsBlst here.
bool CpuRunsBlst() asm("__wrap__ZN8pairingd4core11CpuRunsBlstEv");
bool CpuRunsBlst() { return runs_blst; }

}  // namespace pairingd::test

int main(int argc, char** argv) { return pairingd::test::Main(argc, argv); }
