// The maps to points can never change. These points come from a separate
// implementation, in affine coordinates.

#include <memory>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "core/common/cpu.h"
#include "core/suite/mnt6_factories.h"
#include "core/suite/ssp_factories.h"
#include "core/suite/suite.h"
#include "core/suite/testing/steps.h"
#include "gtest/gtest.h"

namespace pairingd::core {
namespace {

using Factory = std::unique_ptr<Suite> (*)();

void ExpectHash(Factory portable, Factory avx512,
                const PointGroup& (Suite::*group_of)() const,
                std::string_view hex) {
  std::vector<Factory> kernels = {portable};
  if (CpuHasAvx512()) kernels.push_back(avx512);
  for (const Factory create : kernels) {
    const std::unique_ptr<Suite> suite = create();
    const PointGroup& group = (*suite.*group_of)();
    const std::vector<Element> points =
        Results(group, &PointGroup::Hash,
                std::vector<HashJob>{{"abc", "pairingd-test"}});
    EXPECT_EQ(absl::BytesToHexString(EncodeAll(group, points)[0]), hex);
  }
}

TEST(PrimeHashTest, Ssp512) {
  ExpectHash(CreatePortableSsp512, CreateAvx512Ssp512, &Suite::g1,
             "036b4487d29513c04d912b892aedeb4b5a92d5c0d585d08a38ed3225c72e4540"
             "ab7fa0b5d91b9a7932e3e2d48789d8e0712a0ca8e6a89257374934bfb327354e"
             "8a");
}

TEST(PrimeHashTest, Ssp1536) {
  ExpectHash(CreatePortableSsp1536, CreateAvx512Ssp1536, &Suite::g1,
             "039e0d7d2378b3355a5d250a0e2eae5edb4b46edb10e68b4771e51b3acaccbbb"
             "2add143368ad2ccce86a82bbbf3761bad0717493b90a521665d10a631aac5ea3"
             "b0f8c40608bd51847ef5fbecc8c053e078e2f4a95548f574cc3b75ded82de819"
             "9b919c9a32ef0ab8775f955c7f65355f8ca6ec184c74320e2ff3e433c2f898fe"
             "939f832b6b398c3a3b8d0efa81cfaf4dc86079d0b4fe4665490e3e9a7a071e69"
             "1df002fb333adea6a3eff4f8b9a833496d927fae846529bd88e92a9a14b566cc"
             "16");
}

TEST(PrimeHashTest, Sakke1024) {
  ExpectHash(CreatePortableSakke1024, CreateAvx512Sakke1024, &Suite::g1,
             "022ecbe46b049baf6163cc9934ffe0ba08887c6728729f26c4365a73dc69b6a8"
             "ebd94e41d71a1724e61e0046b30ed47d84b49ea516cfa787e52d64765df59ba2"
             "2fae702ca85bbb5ba4c5c95a6144a69d97c4b3ce35f602c20f898017111e1561"
             "76b6535981710d45f3779cc152bce64c14e89d13072bcd100272cdebbf96ac6d"
             "fd");
}

TEST(PrimeHashTest, Mnt159) {
  ExpectHash(CreatePortableMnt159, CreateAvx512Mnt159, &Suite::g1,
             "0340afb2896031a4c534f300bb72fc3c5a3101c875");
  ExpectHash(CreatePortableMnt159, CreateAvx512Mnt159, &Suite::g2,
             "032a90ecf11fadf2a1738e2bc241c4762560fc155c4dfc2a8e0ea9901a661c90"
             "dee8f6ff61b48ad7986bdc1cc05dc0ddc33e22526018809f72b794c9a4");
}

}  // namespace
}  // namespace pairingd::core
