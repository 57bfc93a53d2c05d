#include <string>

#include "absl/time/time.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/subprocess.h"

namespace pairingd::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(DemoTest, ShowsBothSuites) {
  const auto demo = Subprocess::Start({"client/demo/demo"});
  ASSERT_TRUE(demo.ok()) << demo.status();
  ASSERT_EQ((*demo)->Wait(absl::Minutes(4)), 0) << (*demo)->Stderr();
  EXPECT_EQ((*demo)->Stderr(), "");

  const std::string output = (*demo)->Stdout();
  const std::string modern = output.substr(0, output.find("ss3-97"));
  const std::string broken = output.substr(modern.size());
  EXPECT_THAT(modern,
              ContainsRegex("bls12-381.*576 bytes.*288 bytes.*192 bytes"));
  EXPECT_THAT(modern, Not(HasSubstr("BROKEN")));
  EXPECT_THAT(broken, ContainsRegex("BROKEN.*120 bytes.* 60 bytes.* 40 bytes"));
  for (const std::string& part : {modern, broken}) {
    EXPECT_THAT(part, ContainsRegex("Pair +[0-9]+ us +0 of 9"));
    // Only the first blinding misses.
    EXPECT_THAT(part, ContainsRegex("Blind +[0-9]+ us +8 of 9"));
  }
  EXPECT_THAT(broken, HasSubstr("Stopped the server"));
}

}  // namespace
}  // namespace pairingd::test
