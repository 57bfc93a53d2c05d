#include "server/rpc/admission/admission.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <set>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/rpc/admission/budget.h"
#include "server/rpc/admission/pushback.h"

namespace pairingd::server {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;
using ::testing::ElementsAre;
using Ticket = Budget::Ticket;

// A ticket on a connection of its own.
Ticket Alone(size_t amount, bool from_stream = false) {
  static char connections[256];
  static uint8_t next = 0;
  return {amount, from_stream, &connections[next++]};
}

TEST(BudgetTest, RefusesCallsBeyondItsCapacity) {
  Budget budget(100);
  Ticket tickets[] = {Alone(60), Alone(41), Alone(40)};
  EXPECT_TRUE(budget.TryAdmit(tickets[0]));
  EXPECT_FALSE(budget.TryAdmit(tickets[1]));
  EXPECT_TRUE(budget.TryAdmit(tickets[2]));
  budget.Release(tickets[0]);
  // Neither of these is held.
  budget.Release(tickets[0]);
  budget.Release(tickets[1]);
  EXPECT_EQ(budget.usage().in_progress, 40);
  EXPECT_TRUE(budget.TryAdmit(tickets[1]));
}

TEST(BudgetTest, AConnectionTakesThreeQuartersOfWhatOthersLeave) {
  Budget budget(1600);
  std::deque<Ticket> tickets;
  for (const int expected : {1200, 300, 75}) {
    const Ticket each = Alone(1);
    int taken = 0;
    while (budget.TryAdmit(tickets.emplace_back(each))) ++taken;
    EXPECT_EQ(taken, expected);
  }
}

TEST(BudgetTest, AConnectionThatHasItsShareHoldsUpNoOtherStream) {
  Budget budget(100);
  Ticket unread = Alone(50, true);
  Ticket own[] = {unread, unread};
  own[1].amount = 1;
  ASSERT_TRUE(budget.AdmitOrWait(unread, nullptr));
  budget.KeepUnsent(unread, 50);
  std::vector<int> admitted;
  EXPECT_FALSE(budget.AdmitOrWait(own[0], [&] { admitted.push_back(0); }));
  EXPECT_FALSE(budget.AdmitOrWait(own[1], [&] { admitted.push_back(1); }));
  Ticket other = Alone(25, true);
  EXPECT_FALSE(budget.AdmitOrWait(other, [&] { admitted.push_back(2); }));
  EXPECT_THAT(admitted, ElementsAre(2));
  budget.Release(other);
  budget.Release(unread);
  EXPECT_THAT(admitted, ElementsAre(2, 0, 1));
}

TEST(BudgetTest, AdmitsAnythingWhenIdle) {
  Budget budget(100);
  Ticket huge = {1000};
  Ticket tiny = {1};
  EXPECT_TRUE(budget.TryAdmit(huge));
  EXPECT_FALSE(budget.TryAdmit(tiny));
}

TEST(BudgetTest, StreamsWaitInOrderAndLeaveRoomForCalls) {
  Budget budget(100);
  Ticket tickets[] = {Alone(70, true), Alone(20, true), Alone(1, true),
                      Alone(60, true), Alone(2, true)};
  std::vector<int> admitted;
  for (int i = 0; i < 5; ++i) {
    EXPECT_EQ(budget.AdmitOrWait(tickets[i], [&, i] { admitted.push_back(i); }),
              i == 0);
  }
  Ticket call = Alone(25);
  EXPECT_TRUE(budget.TryAdmit(call));
  budget.Release(call);
  EXPECT_THAT(admitted, ElementsAre());
  budget.Release(tickets[0]);
  EXPECT_THAT(admitted, ElementsAre(1, 2));

  EXPECT_FALSE(budget.Withdraw(tickets[2]));
  EXPECT_TRUE(budget.Withdraw(tickets[3]));
  EXPECT_THAT(admitted, ElementsAre(1, 2, 4));
  EXPECT_EQ(budget.usage().in_progress, 23);
}

TEST(BudgetTest, CallsCannotShutStreamsOut) {
  Budget budget(100);
  Ticket call = {100};
  Ticket stream = {50, true};
  EXPECT_TRUE(budget.TryAdmit(call));
  EXPECT_TRUE(budget.AdmitOrWait(stream, nullptr));
}

TEST(BudgetTest, UnsentAnswersTakeRoomUntilTheyAreReleased) {
  Budget budget(100);
  Ticket unread = Alone(10, true);
  ASSERT_TRUE(budget.AdmitOrWait(unread, nullptr));
  budget.KeepUnsent(unread, 80);

  Ticket calls[] = {Alone(20), Alone(1)};
  EXPECT_TRUE(budget.TryAdmit(calls[0]));
  EXPECT_FALSE(budget.TryAdmit(calls[1]));
  budget.KeepUnsent(calls[0], 21);
  EXPECT_FALSE(budget.TryAdmit(calls[1]));
  Ticket stream = Alone(1, true);
  bool admitted = false;
  EXPECT_FALSE(budget.AdmitOrWait(stream, [&] { admitted = true; }));

  budget.Release(unread);
  EXPECT_TRUE(admitted);
  EXPECT_EQ(budget.usage().unsent, 21);
}

TEST(BudgetTest, AFewUnsentAnswersLeaveASmallBudgetIdle) {
  Budget budget(1, /*unsent_limit=*/400);
  Ticket tickets[] = {{50}, {50}, {50}};
  for (int i = 0; i < 2; ++i) {
    ASSERT_TRUE(budget.TryAdmit(tickets[i]));
    budget.KeepUnsent(tickets[i], 60);
  }
  EXPECT_FALSE(budget.TryAdmit(tickets[2]));
}

TEST(AdmissionTest, AHugeRequestTakesHalfOfTheWorkersTime) {
  Admission admission({.queue_time = seconds(10), .workers = 4});
  Ticket huge = {admission.WorkAmount(seconds(1000))};
  Ticket small = {admission.WorkAmount(seconds(4))};
  EXPECT_TRUE(admission.work().TryAdmit(small));
  EXPECT_TRUE(admission.work().TryAdmit(huge));
  EXPECT_EQ(admission.stats().time, seconds(6));
}

TEST(AdmissionTest, TheRetryDelayFollowsTheBacklogAndVaries) {
  Admission admission({.workers = 2});
  Ticket ticket = {admission.WorkAmount(milliseconds(800))};
  ASSERT_TRUE(admission.work().TryAdmit(ticket));
  std::set<milliseconds> delays;
  for (int i = 0; i < 200; ++i) delays.insert(admission.RetryDelay({}, 100));
  EXPECT_GE(*delays.begin(), milliseconds(100));
  EXPECT_LE(*delays.rbegin(), milliseconds(200));
  EXPECT_GT(delays.size(), 10);
}

TEST(PushbackTest, RetriesOfLongRequestsAreSpreadOut) {
  Pushback pushback(/*workers=*/2);
  const Clock::time_point now = Clock::now();
  std::vector<milliseconds> delays(1000);
  for (milliseconds& delay : delays) {
    delay = pushback.Refuse({}, 4'000'000, {}, now);
  }
  EXPECT_EQ(delays[99] - delays[59], milliseconds(3210));
  EXPECT_EQ(delays.back(), kMaxRetryDelay);
  EXPECT_LE(pushback.Refuse({}, 100, {}, now + kMaxRetryDelay),
            milliseconds(10));
}

TEST(PushbackTest, OnlyALongRefusalStopsReadingAndOnlyBriefly) {
  Pushback pushback(/*workers=*/2);
  const Clock::time_point now = Clock::now();
  const Pushback::Source source = {&pushback, 1};
  pushback.Refuse(source, 100, {}, now);
  EXPECT_FALSE(pushback.RefusesUnread(source, now));
  pushback.Refuse(source, 4'000'000, {}, now);
  EXPECT_TRUE(pushback.RefusesUnread(source, now + milliseconds(100)));
  EXPECT_FALSE(pushback.RefusesUnread(source, now + milliseconds(200)));
  EXPECT_FALSE(pushback.RefusesUnread({&pushback, 2}, now));
  EXPECT_FALSE(pushback.RefusesUnread({&now, 1}, now));
}

}  // namespace
}  // namespace pairingd::server
