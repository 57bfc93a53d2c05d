#include "server/rpc/admission/intake.h"

#include <chrono>
#include <deque>
#include <latch>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::server {
namespace {

using ::testing::ElementsAre;

// Four places, so one for each connection, and none lapses.
class IntakeTest : public testing::Test {
 protected:
  Intake::Ticket& NewTicket(int connection) {
    return tickets_.emplace_back(&connections_[connection]);
  }

  bool Read(int connection) {
    const int index = tickets_.size();
    return intake_.ReadOrWait(NewTicket(connection),
                              [this, index] { started_.push_back(index); });
  }

  const char connections_[8] = {};
  std::deque<Intake::Ticket> tickets_;
  std::vector<int> started_;
  Intake intake_{
      {.place_bytes = 100, .places = 4, .patience = std::chrono::hours(1)}};
};

TEST_F(IntakeTest, AConnectionWaitsForItsOwnReadsAndHoldsUpNoOther) {
  EXPECT_TRUE(Read(0));
  EXPECT_FALSE(Read(0));
  EXPECT_FALSE(Read(0));
  EXPECT_TRUE(Read(1));
  EXPECT_TRUE(intake_.Withdraw(tickets_[1]));
  intake_.Release(tickets_[0]);
  EXPECT_THAT(started_, ElementsAre(2));
  EXPECT_FALSE(intake_.Withdraw(tickets_[2]));
}

TEST_F(IntakeTest, ConnectionsTakeTurnsAtThePlaces) {
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(Read(i));
  for (const int connection : {4, 4, 5}) EXPECT_FALSE(Read(connection));
  for (const int ticket : {0, 4, 6}) intake_.Release(tickets_[ticket]);
  EXPECT_THAT(started_, ElementsAre(4, 6, 5));
}

TEST_F(IntakeTest, MessagesThatWaitKeepTheirLength) {
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(Read(i));
  EXPECT_FALSE(Read(4));
  EXPECT_TRUE(intake_.Hold(tickets_[0], 50));
  EXPECT_THAT(started_, ElementsAre());
  EXPECT_TRUE(intake_.Hold(tickets_[1], 50));
  EXPECT_THAT(started_, ElementsAre(4));

  // Those that were read without a place may overdraw by half.
  EXPECT_TRUE(intake_.Hold(NewTicket(5), 200));
  EXPECT_FALSE(intake_.Hold(NewTicket(5), 1));
  EXPECT_TRUE(intake_.Hold(tickets_[2], 100));
  for (Intake::Ticket& ticket : tickets_) intake_.Release(ticket);
  EXPECT_EQ(intake_.usage().bytes, 0);
}

TEST_F(IntakeTest, OneConnectionsHeldMessagesStopNoOther) {
  for (int i = 0; i < 6; ++i) EXPECT_TRUE(intake_.Hold(NewTicket(0), 100));
  EXPECT_FALSE(intake_.Hold(NewTicket(0), 1));
  EXPECT_TRUE(intake_.Hold(NewTicket(1), 1));
  EXPECT_TRUE(Read(2));
  EXPECT_FALSE(Read(3));
  intake_.Release(tickets_[8]);
  EXPECT_THAT(started_, ElementsAre(9));
}

TEST_F(IntakeTest, SilentCallersHoldUpNobodyForLong) {
  std::latch started(10);
  Intake intake({.place_bytes = 100, .places = 4, .patience = {}});
  const auto start = [&] { started.count_down(); };
  for (int i = 0; i < 10; ++i) {
    if (intake.ReadOrWait(NewTicket(i % 5), start)) start();
  }
  started.wait();
  EXPECT_EQ(intake.usage().waiting, 0);
}

TEST_F(IntakeTest, EveryIdleStreamIsReadInTheEnd) {
  std::latch started(500);
  Intake intake(
      {.place_bytes = 100, .places = 4, .may_idle = true, .patience = {}});
  const auto start = [&] { started.count_down(); };
  for (int i = 0; i < 500; ++i) {
    if (intake.ReadOrWait(NewTicket(0), start)) start();
  }
  started.wait();
  EXPECT_EQ(intake.usage().waiting, 0);
  EXPECT_LE(intake.usage().bytes, 100);
}

}  // namespace
}  // namespace pairingd::server
