#include "server/base/process.h"

#include <sys/prctl.h>
#include <unistd.h>

#include "gtest/gtest.h"

namespace pairingd::server {
namespace {

// No other process can see this, so //server/tests checks only the size limit.
TEST(ProcessDeathTest, ForbiddingCoreDumpsMakesTheProcessUndumpable) {
  ASSERT_EQ(prctl(PR_GET_DUMPABLE), 1);
  EXPECT_EXIT(_exit(ForbidCoreDumps().ok() ? prctl(PR_GET_DUMPABLE) : 1),
              testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace pairingd::server
