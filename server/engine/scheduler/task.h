// Coroutines that wait for one another.
//
//   Task Parent() {
//     co_await Child(1);
//     Task children[] = {Child(2), Child(3)};
//     co_await All(children);
//   }
//
// A task starts when it is awaited, and its parent always outlives it, so a
// child may borrow from its parent's frame. Results travel through pointers.

#ifndef PAIRINGD_SERVER_ENGINE_SCHEDULER_TASK_H_
#define PAIRINGD_SERVER_ENGINE_SCHEDULER_TASK_H_

#include <algorithm>
#include <atomic>
#include <coroutine>
#include <cstddef>
#include <exception>
#include <span>
#include <utility>
#include <vector>

namespace pairingd::server {

// Counts the events that a suspended coroutine waits for, from any thread.
class Latch {
 public:
  void Arm(std::coroutine_handle<> waiter, size_t events) {
    waiter_ = waiter;
    pending_.store(events, std::memory_order_relaxed);
  }

  // Returns the waiter at the last event, and otherwise null. After a null,
  // another thread may destroy this latch at any moment.
  std::coroutine_handle<> CountDown() {
    if (pending_.fetch_sub(1, std::memory_order_acq_rel) != 1) return nullptr;
    return waiter_;
  }

 private:
  std::coroutine_handle<> waiter_;
  std::atomic<size_t> pending_ = 0;
};

class [[nodiscard]] Task {
 public:
  // NOLINTNEXTLINE(readability-identifier-naming): the language's name.
  struct promise_type {
    struct WakeParent : std::suspend_always {
      std::coroutine_handle<> await_suspend(
          std::coroutine_handle<promise_type> self) noexcept {
        const std::coroutine_handle<> next = self.promise().parent->CountDown();
        return next ? next : std::noop_coroutine();
      }
    };

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    WakeParent final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }

    Latch* parent = nullptr;
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  auto operator co_await() {
    struct Awaiter : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<> parent) {
        latch.Arm(parent, 1);
        child.promise().parent = &latch;
        return child;
      }

      Handle child;
      Latch latch;
    };
    return Awaiter{.child = handle_};
  }

 private:
  friend class All;
  using Handle = std::coroutine_handle<promise_type>;

  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

// Runs tasks side by side, and waits for every one.
class [[nodiscard]] All : public std::suspend_always {
 public:
  explicit All(std::span<Task> tasks) : tasks_(tasks) {}

  bool await_suspend(std::coroutine_handle<> parent) {
    // The extra event holds the parent until every child has started.
    latch_.Arm(parent, tasks_.size() + 1);
    for (Task& task : tasks_) {
      task.handle_.promise().parent = &latch_;
      task.handle_.resume();
    }
    return !latch_.CountDown();
  }

 private:
  std::span<Task> tasks_;
  Latch latch_;
};

// Awaits `body(i)`, a Task, for each i below `count`. They start in order, and
// at most `window` are unfinished at a time.
template <typename Body>
Task ForEach(size_t count, size_t window, Body body) {
  if (count == 1) {
    co_await body(0);
    co_return;
  }
  std::atomic<size_t> next = 0;
  const auto take_turns = [&]() -> Task {
    for (size_t i = next++; i < count; i = next++) co_await body(i);
  };
  window = std::min(window, count);
  std::vector<Task> runners;
  runners.reserve(window);
  for (size_t i = 0; i < window; ++i) runners.push_back(take_turns());
  co_await All(runners);
}

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_SCHEDULER_TASK_H_
