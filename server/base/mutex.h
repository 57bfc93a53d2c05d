// A mutex whose use clang checks against ABSL_GUARDED_BY annotations.
//
// std::mutex has no annotations in libstdc++, and ThreadSanitizer cannot see
// into the prebuilt absl::Mutex. This wrapper satisfies both tools.

#ifndef PAIRINGD_SERVER_BASE_MUTEX_H_
#define PAIRINGD_SERVER_BASE_MUTEX_H_

#include <condition_variable>
#include <mutex>

#include "absl/base/thread_annotations.h"

namespace pairingd::server {

class ABSL_LOCKABLE Mutex {
 public:
  // These have the standard's names, for std::condition_variable_any.
  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() { mutex_.lock(); }
  bool try_lock() ABSL_EXCLUSIVE_TRYLOCK_FUNCTION(true) {
    return mutex_.try_lock();
  }
  void unlock() ABSL_UNLOCK_FUNCTION() { mutex_.unlock(); }

  // Unlocks, sleeps until `condition` is notified, and locks again.
  void Wait(std::condition_variable& condition)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(this) {
    std::unique_lock lock(mutex_, std::adopt_lock);
    condition.wait(lock);
    lock.release();
  }

 private:
  std::mutex mutex_;
};

class ABSL_SCOPED_LOCKABLE MutexLock {
 public:
  explicit MutexLock(Mutex& mutex) ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex)
      : lock_(mutex) {}
  ~MutexLock() ABSL_UNLOCK_FUNCTION() = default;

 private:
  const std::lock_guard<Mutex> lock_;
};

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_BASE_MUTEX_H_
