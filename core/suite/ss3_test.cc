#include <memory>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "core/common/cpu.h"
#include "core/suite/ss3_factories.h"
#include "core/suite/suite.h"
#include "core/suite/testing/conformance.h"
#include "core/suite/testing/steps.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

template <int kM>
auto OnEachKernel(std::string_view name) {
  return testing::Values(Subject{name, "portable", CreatePortableSs3<kM>},
                         Subject{name, "avx512", CreateAvx512Ss3<kM>});
}

INSTANTIATE_TEST_SUITE_P(M79, ConformanceTest, OnEachKernel<79>("ss3-79"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M97, ConformanceTest, OnEachKernel<97>("ss3-97"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M163, ConformanceTest, OnEachKernel<163>("ss3-163"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M167, ConformanceTest, OnEachKernel<167>("ss3-167"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M193, ConformanceTest, OnEachKernel<193>("ss3-193"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M239, ConformanceTest, OnEachKernel<239>("ss3-239"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M313, ConformanceTest, OnEachKernel<313>("ss3-313"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M353, ConformanceTest, OnEachKernel<353>("ss3-353"),
                         SubjectName);
INSTANTIATE_TEST_SUITE_P(M509, ConformanceTest, OnEachKernel<509>("ss3-509"),
                         SubjectName);

template <int kM>
void ExpectHash(std::string_view hex) {
  std::vector<std::unique_ptr<Suite>> kernels;
  kernels.push_back(CreatePortableSs3<kM>());
  if (CpuHasAvx512()) kernels.push_back(CreateAvx512Ss3<kM>());
  for (const std::unique_ptr<Suite>& suite : kernels) {
    const PointGroup& group = suite->g1();
    const std::vector<Element> points =
        Results(group, &PointGroup::Hash,
                std::vector<HashJob>{{"abc", "pairingd-test"}});
    EXPECT_EQ(absl::BytesToHexString(EncodeAll(group, points)[0]), hex) << kM;
  }
}

// The maps can never change. These points come from a separate implementation,
// with schoolbook arithmetic.
TEST(Ss3Test, HashesToTheKnownPoints) {
  ExpectHash<79>("021757ec466674b0d0d835de9cb8b4d83d");
  ExpectHash<97>("0204b2e91fa905d1c62e3f277c46e259aca307efb1");
  ExpectHash<163>(
      "030685c7df72dfb9cd82d4ed0a100824d5b94d1d39857e6ea89d60a9919418e9"
      "628d");
  ExpectHash<167>(
      "03088c32b863a0d6738039419980da7d8ec57b67a9e98b0653da360a25a59b8e"
      "916d47");
  ExpectHash<193>(
      "030b337e2f5537cd16e87da5c060356c780a8def76d6857008a8807111ba8ab3"
      "88427cd19692106a");
  ExpectHash<239>(
      "02177547ceb5af77d280472abc58905d35221ed5d8c70b834a3a51c77f6108cf"
      "c5846b0ca47cd7515c51e81db08891956f");
  ExpectHash<313>(
      "02174a5e4f2e27338c55e262a7e68236a88e2b2182d9a057a66015d9c9b0c015"
      "26a032be507b4c37d2a4ee883a5b2d971216bca5af2f9004e97457e98720ab4e");
  ExpectHash<353>(
      "030584524cc468d919e5e4a73418c77dd5b842a17c7936e346e411054abab8e9"
      "dcb0287ce03c56121a1d381b01542ab3b74468533db5a3cb7743464b642925e0"
      "4ce5c5dd8de2317d");
  ExpectHash<509>(
      "0241d5e84fb6490e837b70cae7c3a2dc90dba324cb54a71527dde7a9dee32e6c"
      "0d3b2b3a40f2ac178f4741a6bb700b46eef0632dd08e5f6cd25a79d8aa0eb1ee"
      "a2c9d35598bea27f3b50655eaa11e7ccd7c345983973adc3eee25a774e50edd7"
      "2c682a7cd1a7dc");
}

}  // namespace
}  // namespace pairingd::core
