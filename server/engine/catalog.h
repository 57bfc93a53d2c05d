// The suites that a server offers, each with a scheduler queue for every step.

#ifndef PAIRINGD_SERVER_ENGINE_CATALOG_H_
#define PAIRINGD_SERVER_ENGINE_CATALOG_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/common/encoding.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/error.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"

namespace pairingd::server {

struct GroupSteps {
  // Returns null if the group has no such encoding.
  const core::EncodingSize* FindForm(core::Encoding encoding) const;

  const core::Group* group = nullptr;
  // The same object, or null in the target group.
  const core::PointGroup* points = nullptr;
  // Tells the groups of one suite apart.
  uint32_t id = 0;

  Step<core::HashJob> hash;
  Step<core::DecodeJob> decode;
  Step<core::TabulateJob> tabulate;
  // Jobs with and without a table run different code, so cannot share lanes.
  Step<core::MultiplyJob> multiply;
  Step<core::MultiplyJob> multiply_with_table;
  Step<core::SumJob> sum;
  Step<core::EncodeJob> encode;
};

struct ServedSuite {
  // On a symmetric suite, the same object as `g1`.
  const GroupSteps& g2() const { return math->symmetric() ? g1 : distinct_g2; }

  const core::SuiteInfo* info = nullptr;
  std::unique_ptr<core::Suite> math;

  GroupSteps g1;
  GroupSteps distinct_g2;
  GroupSteps gt;
  Step<core::LinesJob> lines;
  Step<core::MillerJob> miller;
  Step<core::FinalPowerJob> final_power;
};

class Catalog {
 public:
  struct Options {
    std::span<const core::SuiteInfo> suites = core::AllSuites();
    core::Kernel kernel = core::Kernel::kPortable;
    bool allow_broken_suites = false;
    // Optional. Asked once for each queue.
    std::function<BatchObserver(std::string_view suite, std::string_view step)>
        observe;
  };

  // `scheduler` must stop before the catalog is destroyed.
  Catalog(const Options& options, Scheduler& scheduler);

  const std::deque<ServedSuite>& suites() const { return served_; }

  // Null if that suite is not served.
  const ServedSuite* Find(std::string_view name) const;
  // Why Find returned null.
  Error Refusal(std::string_view name) const;

  // Adds each served suite to `response`.
  void Describe(v1::ListSuitesResponse& response) const;

 private:
  std::span<const core::SuiteInfo> known_;
  std::string known_names_;
  core::Kernel kernel_;
  std::deque<ServedSuite> served_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_CATALOG_H_
