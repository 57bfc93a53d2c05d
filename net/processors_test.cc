#include "net/processors.h"

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"

namespace pairingd::net {
namespace {

class CgroupTest : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root_); }

  void Write(std::string_view name, std::string_view contents) {
    std::filesystem::create_directories((root_ / name).parent_path());
    std::ofstream(root_ / name) << contents << "\n";
  }

  // In `mountinfo`, $ stands for the test's folder.
  std::optional<double> Quota(std::string_view cgroup,
                              std::string_view mountinfo) {
    Write("self/cgroup", cgroup);
    Write("self/mountinfo",
          absl::StrReplaceAll(mountinfo, {{"$", root_.string()}}));
    return CgroupCpuQuota(root_);
  }

  const std::filesystem::path root_ = testing::TempDir() + "/cgroups";
};

TEST_F(CgroupTest, TheTightestAncestorCounts) {
  constexpr char kMount[] =
      "30 23 0:26 / $/v2 rw shared:4 - cgroup2 cgroup2 rw";
  Write("v2/a/cpu.max", "250000 100000");
  Write("v2/a/free/cpu.max", "max 100000");
  Write("v2/a/loose/cpu.max", "400000 100000");
  Write("v2/a/tight:1/cpu.max", "10000 20000");
  EXPECT_EQ(Quota("0::/a/free", kMount), 2.5);
  EXPECT_EQ(Quota("0::/a/loose", kMount), 2.5);
  EXPECT_EQ(Quota("0::/a/tight:1", kMount), 0.5);
  EXPECT_EQ(Quota("0::/", kMount), std::nullopt);
}

TEST_F(CgroupTest, ANamespaceShowsTheQuotaAtItsRoot) {
  constexpr char kMount[] = R"(30 23 0:26 / $/v\0402 rw - cgroup2 cgroup2 rw)";
  Write("v 2/cpu.max", "300000 100000");
  EXPECT_EQ(Quota("0::/", kMount), 3);
  EXPECT_EQ(Quota("0::/../elsewhere", kMount), std::nullopt);
}

TEST_F(CgroupTest, AVersionOneContainerHasOnlyItsOwnFolder) {
  constexpr char kMounts[] =
      "1 0 0:1 /docker/1 $/set ro - cgroup cgroup rw,cpuset\n"
      "2 0 0:2 /docker/1 $/cpu ro master:9 - cgroup cgroup rw,cpu,cpuacct\n"
      "3 0 0:3 / $/v2 rw - cgroup2 cgroup2 rw";
  constexpr char kCgroups[] = "5:cpuset:/\n4:cpu,cpuacct:/docker/1\n0::/";
  Write("cpu/cpu.cfs_period_us", "100000");
  Write("cpu/cpu.cfs_quota_us", "150000");
  EXPECT_EQ(Quota(kCgroups, kMounts), 1.5);
  EXPECT_EQ(Quota("4:cpu,cpuacct:/docker/12", kMounts), std::nullopt);
  Write("cpu/cpu.cfs_quota_us", "-1");
  EXPECT_EQ(Quota(kCgroups, kMounts), std::nullopt);
}

TEST_F(CgroupTest, WhatCannotBeReadIsNoQuota) {
  EXPECT_EQ(CgroupCpuQuota(root_), std::nullopt);
  for (const char* text : {"", "1", "1 0", "0 1", "a b", "1 2 3"}) {
    Write("v2/cpu.max", text);
    EXPECT_EQ(Quota("junk\n0::/", "junk\n1 0 0:1 / $/v2 rw - cgroup2 none rw"),
              std::nullopt)
        << text;
  }
}

}  // namespace
}  // namespace pairingd::net
