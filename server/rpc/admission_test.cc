#include "server/rpc/admission.h"

#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace pairingd::server {
namespace {

using ::testing::ElementsAre;
using Ticket = Admission::Ticket;

TEST(AdmissionTest, RefusesCallsBeyondItsCapacity) {
  Admission admission(100);
  EXPECT_TRUE(admission.TryAdmit({60}));
  EXPECT_FALSE(admission.TryAdmit({41}));
  EXPECT_TRUE(admission.TryAdmit({40}));
  admission.Release({60});
  EXPECT_EQ(admission.used_bytes(), 40);
  EXPECT_TRUE(admission.TryAdmit({41}));
}

TEST(AdmissionTest, AdmitsAnythingWhenIdle) {
  Admission admission(100);
  EXPECT_TRUE(admission.TryAdmit({1000}));
  EXPECT_FALSE(admission.TryAdmit({1}));
}

TEST(AdmissionTest, StreamsWaitInOrderAndLeaveRoomForCalls) {
  Admission admission(100);
  const Ticket tickets[] = {{70, true}, {20, true}, {1, true}, {60, true}};
  std::vector<int> admitted;
  for (int i = 0; i < 4; ++i) {
    EXPECT_EQ(
        admission.AdmitOrWait(tickets[i], [&, i] { admitted.push_back(i); }),
        i == 0);
  }
  EXPECT_TRUE(admission.TryAdmit({25}));
  admission.Release({25});
  EXPECT_THAT(admitted, ElementsAre());
  admission.Release(tickets[0]);
  EXPECT_THAT(admitted, ElementsAre(1, 2));

  EXPECT_FALSE(admission.Withdraw(tickets[2]));
  EXPECT_TRUE(admission.Withdraw(tickets[3]));
  admission.Release(tickets[1]);
  admission.Release(tickets[2]);
  EXPECT_THAT(admitted, ElementsAre(1, 2));
  EXPECT_EQ(admission.used_bytes(), 0);
}

TEST(AdmissionTest, CallsCannotShutStreamsOut) {
  Admission admission(100);
  EXPECT_TRUE(admission.TryAdmit({100}));
  EXPECT_TRUE(admission.AdmitOrWait({50, true}, nullptr));
}

}  // namespace
}  // namespace pairingd::server
