#include "server/rpc/admission/deadlines.h"

#include <chrono>
#include <deque>
#include <optional>

#include "gtest/gtest.h"
#include "server/engine/scheduler/queue.h"
#include "server/rpc/admission/pushback.h"

namespace pairingd::server {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

class DeadlinesTest : public testing::Test {
 protected:
  bool Admits(Duration work, std::optional<Duration> timeout) {
    const Flow& flow =
        timeout ? flows_.emplace_back(now_ + *timeout) : flows_.emplace_back();
    return deadlines_.TryAdmit(flow, {work}, now_);
  }

  int CountAdmitted(int count, Duration work, std::optional<Duration> timeout) {
    int admitted = 0;
    for (int i = 0; i < count; ++i) admitted += Admits(work, timeout);
    return admitted;
  }

  void ReleaseAll() {
    for (const Flow& flow : flows_) deadlines_.Release(flow, now_);
  }

  Clock::time_point now_ = Clock::now();
  std::deque<Flow> flows_;
  Deadlines deadlines_{/*workers=*/2};
};

TEST_F(DeadlinesTest, AdmitsWhatTheWorkersCanDoInHalfOfEachCallsTime) {
  EXPECT_EQ(CountAdmitted(100, seconds(3), seconds(30)), 10);
  EXPECT_EQ(CountAdmitted(100, seconds(3), seconds(60)), 10);
  EXPECT_EQ(CountAdmitted(100, seconds(3), std::nullopt), 100);
  ReleaseAll();
  EXPECT_EQ(CountAdmitted(100, milliseconds(1), milliseconds(40)), 40);
}

TEST_F(DeadlinesTest, WorkWithoutADeadlineHoldsUpNoCallThatHasOne) {
  EXPECT_EQ(CountAdmitted(5, seconds(100), std::nullopt), 5);
  EXPECT_EQ(CountAdmitted(100, seconds(3), seconds(30)), 10);
}

TEST_F(DeadlinesTest, AShortCallNeedsOnlyItsTurns) {
  EXPECT_EQ(CountAdmitted(9, seconds(3), seconds(30)), 9);
  EXPECT_FALSE(Admits(milliseconds(10), milliseconds(300)));
  EXPECT_TRUE(Admits(milliseconds(10), milliseconds(500)));
  EXPECT_TRUE(Admits(milliseconds(1), milliseconds(5)));
}

TEST_F(DeadlinesTest, AdmitsLessOnceCallsTakeLongerThanForecast) {
  const auto admit_and_finish = [&](Duration time_each) {
    flows_.clear();
    const int admitted =
        CountAdmitted(1000, milliseconds(1), milliseconds(200));
    for (int i = 0; i < admitted; ++i) {
      now_ += time_each;
      deadlines_.Release(flows_[i], now_);
    }
    return admitted;
  };
  // Two workers should end one each half millisecond.
  EXPECT_EQ(admit_and_finish(milliseconds(1)), 200);
  EXPECT_NEAR(admit_and_finish(std::chrono::microseconds(500)), 100, 1);
  EXPECT_NEAR(admit_and_finish({}), 200, 1);
}

TEST_F(DeadlinesTest, ALoneCallGetsItsChanceUnlessRetriesAreAbout) {
  EXPECT_EQ(CountAdmitted(2, seconds(10), seconds(1)), 1);
  ReleaseAll();
  EXPECT_FALSE(Admits(seconds(10), seconds(1)));
  EXPECT_TRUE(Admits(seconds(10), seconds(5)));
  ReleaseAll();
  now_ += kMaxRetryDelay;
  EXPECT_TRUE(Admits(seconds(10), seconds(1)));
}

}  // namespace
}  // namespace pairingd::server
