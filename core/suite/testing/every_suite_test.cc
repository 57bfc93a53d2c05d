// Runs the conformance tests on every kernel of every suite that is linked.

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "core/base/fast_path.h"
#include "core/kernel/kernel.h"
#include "core/suite/registry.h"
#include "core/suite/testing/conformance.h"
#include "gtest/gtest.h"

namespace pairingd::core {

namespace {

using enum FastPath;

// Dies for an unknown family, so that a new one must say what it promises.
std::set<FastPath> FastPathsOf(std::string_view family, Kernel kernel) {
  struct Paths {
    std::set<FastPath> everywhere, on_avx512;
  };
  const Paths sextic = {
      {kLines, kPairedEntries},
      {kLoneMillerLoop, kLoneFinalExponentiation, kLoneMultiply, kLoneHorner}};
  const Paths tate = {{kLines, kPairedEntries}, {kLoneMultiply}};
  Paths paths = std::map<std::string_view, Paths>{
      {"bls12", sextic},
      {"bn", sextic},
      {"mnt6", tate},
      {"ssp", tate},
      {"ss2", {{kPairedEntries}, {kLoneMillerLoop, kLoneFinalExponentiation}}},
      {"tz2", {{kPairedEntries}, {}}},
      {"ss3", {}}}.at(family);
  if (kernel == Kernel::kAvx512) paths.everywhere.merge(paths.on_avx512);
  return paths.everywhere;
}

std::vector<Subject> Subjects() {
  std::vector<Subject> subjects;
  for (const SuiteInfo& info : AllSuites()) {
    for (const Kernel kernel : kAllKernels) {
      if (!info.HasOwnCode(kernel)) continue;
      std::set<FastPath> paths = FastPathsOf(info.family, kernel);
      if (kernel == Kernel::kAvx512 && info.tracked != nullptr) {
        subjects.push_back(
            {info.name, kernel, "_overflow_proof", info.tracked, paths});
      }
      if (info.with_library != nullptr && CpuRunsBlst()) {
        if (kernel == Kernel::kPortable) {
          subjects.push_back({info.name, kernel, "_without_library",
                              info.factories.front(), paths});
        }
        paths.insert(kernel == Kernel::kPortable ? kLibraryMultiply
                                                 : kScalarField);
      }
      subjects.push_back({info.name, kernel, "",
                          [&info, kernel] { return info.Create(kernel); },
                          paths});
    }
  }
  return subjects;
}

INSTANTIATE_TEST_SUITE_P(Suites, ConformanceTest, testing::ValuesIn(Subjects()),
                         SubjectName);

}  // namespace

}  // namespace pairingd::core
