#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <thread>
#include <utility>

#include <boost/core/no_exceptions_support.hpp>

namespace tracefold::detail {

/// Runs `job`, and returns its exception, if it throws one.
inline std::exception_ptr failure_of(const std::function<void()>& job) {
  BOOST_TRY { job(); }
  BOOST_CATCH(...) { return std::current_exception(); }
  BOOST_CATCH_END
  return nullptr;
}

/// A thread that is waited for. `std::async` would add a tenth to a small program's compile time.
class helper_thread {
 public:
  helper_thread() = default;
  helper_thread(const helper_thread&) = delete;
  helper_thread& operator=(const helper_thread&) = delete;
  ~helper_thread() { join(); }

  void start(std::function<void()> job) {
    job_ = std::move(job);
    thread_ = std::thread([this] { failure_ = failure_of(job_); });
  }

  /// Waits, and passes on the job's exception.
  void finish() {
    join();
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  void join() {
    if (thread_.joinable()) {
      thread_.join();
    }
  }

  std::function<void()> job_;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace tracefold::detail
