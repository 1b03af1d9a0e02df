// Runs a list of tasks on several threads, with the results that it would have in order. A task names the variables
// that it writes and reads, and waits only for the earlier tasks that it shares one with. A variable is emptied after
// its last task.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <queue>
#include <thread>
#include <unordered_map>
#include <vector>

#include "evaluator/threads.h"
#include "shared/parameters.h"

struct Address {
  template <typename T>
  Address(T* variable) : place(variable), empty([](void* held) { *static_cast<T*>(held) = T(); }) {}

  void* place;
  void (*empty)(void*);
};

// This holds a lambda, as std::function would, but compiles faster. A circuit has hundreds.
class Work {
 public:
  template <typename Lambda>
  Work(Lambda lambda) : held_(new Held<Lambda>(lambda)) {}

  void operator()() const { held_->run(); }

 private:
  struct Runnable {
    virtual ~Runnable() = default;
    virtual void run() const = 0;
  };

  template <typename Lambda>
  struct Held final : Runnable {
    explicit Held(Lambda given) : lambda(given) {}
    void run() const override { lambda(); }
    Lambda lambda;
  };

  std::unique_ptr<Runnable> held_;
};

using Writes = std::initializer_list<Address>;
using Reads = std::initializer_list<Address>;

class Tasks {
 public:
  explicit Tasks(size_t threads) : threads_(threads), most_ahead_(threads * kAheadPerThread) {}

  void add(Writes writes, Reads reads, Work work) {
    const size_t index = tasks_.size();
    Task& task = tasks_.emplace_back(Task{std::move(work)});
    task.not_before = last_alone_;
    for (const Address& address : reads) use(address, false).readers.push_back(index);
    for (const Address& address : writes) {
      Variable& variable = use(address, true);
      for (const size_t reader : variable.readers) wait_for(reader);
      variable.readers.clear();
      variable.writer = index;
    }
    if (task.waits == 0) ready_.push(index);
  }

  // It runs when all before it have ended, and before any after it starts. A timer needs that.
  void add_alone(Work work) {
    last_alone_ = tasks_.size();
    add({}, {}, std::move(work));
    last_alone_++;
  }

  void run() {
    std::vector<std::thread> others;
    while (others.size() + 1 < threads_) others.emplace_back([this] { serve(); });
    serve();
    for (std::thread& other : others) other.join();
    if (fault_) std::rethrow_exception(fault_);
  }

 private:
  static constexpr size_t kNone = -1;

  struct Variable {
    Address address;
    // An input has no task that makes it.
    size_t maker, writer = kNone, uses = 0;
    // These have read it since it was last written.
    std::vector<size_t> readers = {};
  };

  struct Task {
    Work work;
    std::vector<Variable*> variables = {};
    std::vector<size_t> followers = {};
    size_t waits = 0;
    // All the tasks before this place must have ended.
    size_t not_before = 0;
    // So many of the variables that it makes are still needed.
    size_t holds = 0;
    bool has_ended = false;
  };

  void wait_for(size_t earlier) {
    if (earlier == kNone || earlier + 1 == tasks_.size()) return;
    tasks_[earlier].followers.push_back(tasks_.size() - 1);
    tasks_.back().waits++;
  }

  Variable& use(const Address& address, bool writes) {
    const size_t maker = writes ? tasks_.size() - 1 : kNone;
    const auto [found, is_new] = variables_.try_emplace(address.place, Variable{address, maker});
    Variable& variable = found->second;
    tasks_.back().holds += is_new && writes;
    tasks_.back().variables.push_back(&variable);
    variable.uses++;
    wait_for(variable.writer);
    return variable;
  }

  // The earliest task goes first. One far ahead starts only while few results wait there, which bounds the memory.
  bool can_start() const {
    if (ready_.empty() || tasks_[ready_.top()].not_before > oldest_) return false;
    return ready_.top() < oldest_ + most_ahead_ || held_ahead_ < most_ahead_;
  }

  bool is_over() const { return fault_ || oldest_ == tasks_.size(); }

  void end(Task& task) {
    task.has_ended = true;
    for (const size_t follower : task.followers) {
      if (--tasks_[follower].waits == 0) ready_.push(follower);
    }
    for (Variable* variable : task.variables) {
      if (--variable->uses > 0) continue;
      variable->address.empty(variable->address.place);
      if (variable->maker == kNone || variable->maker < oldest_) continue;
      tasks_[variable->maker].holds--;
      held_ahead_--;
    }
    while (oldest_ < tasks_.size() && tasks_[oldest_].has_ended) held_ahead_ -= tasks_[oldest_++].holds;
  }

  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return is_over() || can_start(); });
      if (is_over()) return changed_.notify_all();
      Task& task = tasks_[ready_.top()];
      ready_.pop();
      held_ahead_ += task.holds;
      const bool has_more = can_start(), is_alone = running_++ == 0 && !has_more;
      lock.unlock();
      if (has_more) changed_.notify_one();
      std::exception_ptr fault;
      try {
        lend_threads(is_alone ? threads_ : 1);
        task.work();
      } catch (...) {
        fault = std::current_exception();
      }
      lock.lock();
      running_--;
      if (fault) fault_ = fault;
      end(task);
    }
  }

  const size_t threads_, most_ahead_;
  std::vector<Task> tasks_;
  std::unordered_map<void*, Variable> variables_;
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready_;
  // `oldest_` is the first task that has not ended, and `held_ahead_` counts the live results from there on.
  size_t last_alone_ = 0, oldest_ = 0, held_ahead_ = 0, running_ = 0;
  std::exception_ptr fault_;
  std::mutex mutex_;
  std::condition_variable changed_;
};
