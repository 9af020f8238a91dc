#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

namespace tracefold {

/// Why a run ended.
enum class stop_reason : std::uint8_t { finished, cancelled };

/// How far a run has come. `total` is 0 where it is not known.
struct progress {
  std::string_view stage;
  std::uint64_t done = 0;
  std::uint64_t total = 0;
};

/// Anything that can ask a run to stop, such as `std::stop_token` or `deadline`.
template <class T>
concept stoppable = std::copy_constructible<T> && requires(const T& source) {
  { source.stop_requested() } -> std::convertible_to<bool>;
};

/// Asks to stop once a span of time has passed since its construction.
class deadline {
 public:
  explicit deadline(std::chrono::duration<double> allowed) : allowed_(allowed) {}

  [[nodiscard]] bool stop_requested() const { return clock::now() - start_ >= allowed_; }

 private:
  using clock = std::chrono::steady_clock;
  std::chrono::duration<double> allowed_;
  clock::time_point start_ = clock::now();
};

/// A copy of any `stoppable`. The default one never asks to stop.
class stop_signal {
 public:
  stop_signal() = default;

  template <class Source>
    requires(!std::same_as<Source, stop_signal>) && stoppable<Source>
  stop_signal(Source source)
      : poll_([kept = std::move(source)] { return static_cast<bool>(kept.stop_requested()); }) {}

  [[nodiscard]] bool stop_requested() const { return poll_ && poll_(); }

 private:
  std::function<bool()> poll_;
};

/// Watches and stops a long run. `stop` may be polled from several threads at once;
/// `on_progress` is called by one thread at a time.
struct run_control {
  stop_signal stop{};
  std::function<void(const progress&)> on_progress{};

  /// Reports `now` and tells whether the run may go on.
  [[nodiscard]] bool proceed(const progress& now) const {
    if (on_progress) {
      on_progress(now);
    }
    return !stop.stop_requested();
  }

  /// The same for steps that take nanoseconds: only one in 1,024 is reported, the first included.
  [[nodiscard]] bool proceed_cheaply(const progress& now) const {
    return now.done % 1024 != 0 || proceed(now);
  }
};

}  // namespace tracefold
