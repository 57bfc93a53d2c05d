// A planner with its scheduler and cache, and no gRPC.

#ifndef PAIRINGD_SERVER_TESTING_RIG_H_
#define PAIRINGD_SERVER_TESTING_RIG_H_

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/suite/registry.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/cache/cache.h"
#include "server/engine/catalog.h"
#include "server/engine/planner.h"
#include "server/engine/scheduler/queue.h"
#include "server/engine/scheduler/scheduler.h"

namespace pairingd::server {

class Rig {
 public:
  struct Options {
    std::span<const core::SuiteInfo> suites;
    bool allow_broken_suites = true;
    size_t cache_bytes = 64 << 20;
    int workers = 2;
    // Called on the worker after each batch.
    std::function<void(std::string_view step)> after_batch;
  };

  explicit Rig(const Options& options);
  ~Rig() { scheduler_.Stop(); }

  // Runs one request, and waits for it.
  std::vector<v1::Result> Run(const std::vector<v1::Operation>& operations,
                              std::string_view caller = "someone",
                              Flow* flow = nullptr);
  v1::Result Run(const v1::Operation& operation,
                 std::string_view caller = "someone");

  // How many jobs have run in the steps whose names end so.
  size_t Jobs(std::string_view suffix);

  Planner& planner() { return planner_; }
  CacheStats cache_stats() const { return cache_.stats(); }

 private:
  std::mutex mutex_;
  std::map<std::string, size_t> jobs_;
  Cache cache_;
  Scheduler scheduler_;
  Catalog catalog_;
  Planner planner_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_TESTING_RIG_H_
