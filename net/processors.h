// How many processors this process can keep busy.

#ifndef PAIRINGD_NET_PROCESSORS_H_
#define PAIRINGD_NET_PROCESSORS_H_

#include <optional>
#include <string>

namespace pairingd::net {

// The tightest CPU quota, in processors, of this process's cgroup and its
// visible ancestors, under cgroup v1 or v2. `procfs` is where /proc is mounted.
std::optional<double> CgroupCpuQuota(const std::string& procfs);

// The processors in the affinity mask, or the quota rounded up if that is less.
int UsableProcessors(const std::string& procfs);

}  // namespace pairingd::net

#endif  // PAIRINGD_NET_PROCESSORS_H_
