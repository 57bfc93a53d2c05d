// A suite ss3-m as the server runs it, for tests and benchmarks: it turns
// compressed points into the probes' operands.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_SERVED_SUITE_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_SERVED_SUITE_H_

#include <memory>
#include <string>

#include "core/base/encoding.h"
#include "core/suite/suite.h"

namespace pairingd::core::gps {

class ServedSuite {
 public:
  // `m` is in one of the two papers. `avx512` needs CpuRuns(Kernel::kAvx512).
  explicit ServedSuite(int m, bool avx512 = false);

  const std::string& name() const { return name_; }
  const Suite& suite() const { return *suite_; }

  // These take compressed points, and die on a refusal.
  std::string Uncompressed(const std::string& p) const;
  std::string Pair(const std::string& p, const std::string& q,
                   Encoding encoding) const;

 private:
  std::string name_;
  std::unique_ptr<Suite> suite_;
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_SERVED_SUITE_H_
