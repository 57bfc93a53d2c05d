#include "net/processors.h"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "net/read_file.h"

namespace pairingd::net {
namespace {

using Path = std::filesystem::path;
using Fields = std::vector<std::string>;

// A file that cannot be read sets no quota.
std::string Contents(const Path& path) {
  return ReadTextFile(path).value_or("");
}

Fields Lines(const Path& path) { return absl::StrSplit(Contents(path), '\n'); }

bool ListsCpu(std::string_view controllers) {
  return absl::c_linear_search(Fields(absl::StrSplit(controllers, ',')), "cpu");
}

struct Cgroup {
  bool is_v1;
  Path path;
};

// From lines of ID:CONTROLLERS:PATH. Where both versions are mounted, the
// controller belongs to v1 if v1 lists it.
std::optional<Cgroup> FindCpuCgroup(const Path& self) {
  std::optional<Cgroup> unified;
  for (const std::string& line : Lines(self / "cgroup")) {
    const Fields fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    if (ListsCpu(fields[1])) return Cgroup{true, fields[2]};
    if (fields[1].empty()) unified = Cgroup{false, fields[2]};
  }
  return unified;
}

// mountinfo writes a space as \040.
Path Unescape(std::string_view field) {
  std::string path;
  return absl::CUnescape(field, &path) ? Path(path) : Path(field);
}

// The folders of the cgroup and its ancestors, from lines of
// ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS.
std::vector<Path> FindFolders(const Path& self, const Cgroup& cgroup) {
  std::vector<Path> folders;
  for (const std::string& line : Lines(self / "mountinfo")) {
    const Fields fields = absl::StrSplit(line, ' ');
    if (fields.size() < 10) continue;
    const std::string& type = fields[fields.size() - 3];
    if (cgroup.is_v1 ? type != "cgroup" || !ListsCpu(fields.back())
                     : type != "cgroup2") {
      continue;
    }
    // A container is often given only its own part of the hierarchy.
    const Path below = cgroup.path.lexically_relative(Unescape(fields[3]));
    if (below.empty() || *below.begin() == "..") continue;
    folders.push_back(Unescape(fields[4]));
    for (const Path& name : below) folders.push_back(folders.back() / name);
  }
  return folders;
}

// Where there is no limit, the quota is -1 in v1 and "max" in v2.
std::optional<double> QuotaOf(const Path& folder, bool is_v1) {
  const std::string text = is_v1 ? Contents(folder / "cpu.cfs_quota_us") + " " +
                                       Contents(folder / "cpu.cfs_period_us")
                                 : Contents(folder / "cpu.max");
  const Fields fields = absl::StrSplit(text, ' ');
  int64_t quota = 0;
  int64_t period = 0;
  if (fields.size() != 2 || !absl::SimpleAtoi(fields[0], &quota) ||
      !absl::SimpleAtoi(fields[1], &period) || quota <= 0 || period <= 0) {
    return std::nullopt;
  }
  return static_cast<double>(quota) / period;
}

}  // namespace

std::optional<double> CgroupCpuQuota(const std::string& procfs) {
  const Path self = Path(procfs) / "self";
  const std::optional<Cgroup> cgroup = FindCpuCgroup(self);
  if (!cgroup) return std::nullopt;
  std::optional<double> tightest;
  for (const Path& folder : FindFolders(self, *cgroup)) {
    const std::optional<double> quota = QuotaOf(folder, cgroup->is_v1);
    if (quota && (!tightest || *quota < *tightest)) tightest = quota;
  }
  return tightest;
}

int UsableProcessors(const std::string& procfs) {
  cpu_set_t allowed;
  const double count = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : std::max(1U, std::thread::hardware_concurrency());
  return std::ceil(std::min(count, CgroupCpuQuota(procfs).value_or(count)));
}

}  // namespace pairingd::net
