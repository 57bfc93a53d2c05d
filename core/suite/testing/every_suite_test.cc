// Runs the conformance tests on every kernel of every suite that is linked.

#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/fast_path.h"
#include "core/kernel/avx2/float_state.h"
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
    std::set<FastPath> everywhere, on_avx512, on_avx2 = {};
  };
  const Paths sextic = {
      {kLines, kPairedEntries},
      {kLoneMillerLoop, kLoneFinalExponentiation, kLoneMultiply, kLoneHorner,
       kLoneSum, kLoneForm, kLoneParts},
      {kLoneMultiply, kLoneSum, kLoneParts}};
  const Paths tate = {{kLines, kPairedEntries}, {kLoneMultiply, kLoneSum}};
  Paths paths = std::map<std::string_view, Paths>{
      {"bls12", sextic},
      {"bn", sextic},
      {"mnt6",
       {{kLines, kPairedEntries}, {kLoneMultiply, kLoneSum, kLoneParts}}},
      {"ssp", tate},
      {"ss2", {{kPairedEntries}, {kLoneMillerLoop, kLoneFinalExponentiation}}},
      {"tz2", {{kPairedEntries}, {}}},
      {"ss3", {}}}.at(family);
  if (kernel == Kernel::kAvx512) paths.everywhere.merge(paths.on_avx512);
  if (kernel == Kernel::kAvx2) paths.everywhere.merge(paths.on_avx2);
  return paths.everywhere;
}

// States that a calling thread could be in. In the first, any rounding traps.
constexpr std::pair<const char*, uint32_t> kStrangeFloatStates[] = {
    {"_trapping", Avx2FloatState::kRoundDown},
    {"_flushing", Avx2FloatState::kExceptionMasks | Avx2FloatState::kRoundUp |
                      Avx2FloatState::kFlushToZero |
                      Avx2FloatState::kDenormalsAreZero}};

std::vector<Subject> Subjects() {
  std::vector<Subject> subjects;
  for (const SuiteInfo& info : AllSuites()) {
    for (const Kernel kernel : kAllKernels) {
      if (!info.HasOwnCode(kernel)) continue;
      std::set<FastPath> paths = FastPathsOf(info.family, kernel);
      const SuiteFactory own = info.factories[static_cast<int>(kernel)];
      if (const SuiteFactory tracked = info.tracked[static_cast<int>(kernel)]) {
        subjects.push_back(
            {info.name, kernel, "_overflow_proof", tracked, paths});
      }
      if (kernel == Kernel::kAvx2 && info.with_portable != nullptr) {
        for (const auto& [variant, state] : kStrangeFloatStates) {
          subjects.push_back({info.name, kernel, variant, own, paths, state});
        }
        paths.insert(kScalarField);
      }
      if (info.with_library != nullptr && CpuRunsBlst()) {
        if (kernel != Kernel::kAvx512) {
          SuiteInfo without = info;
          without.with_library = nullptr;
          subjects.push_back({info.name, kernel, "_without_library",
                              [=] { return without.Create(kernel); }, paths});
        }
        if (kernel != Kernel::kAvx512) paths.insert(kLibraryMultiply);
        if (kernel != Kernel::kPortable) paths.insert(kScalarField);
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
