#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/analysis/compiled_model.hpp>
#include <tracefold/io/check.hpp>
#include <tracefold/io/detail/logs/piecewise_reader.hpp>

namespace tracefold::io {

/// Checks a log while it is being written. A fault is reported with its event, and a case is judged
/// when it ends or falls idle. Events count in the order of their lines. Memory follows the open
/// cases.
class live_checker {
 public:
  using clock = std::chrono::steady_clock;
  using reporter = std::function<void(const checked_trace&)>;

  /// How many seconds of silence end a case, unless `trace_shaping::idle` says otherwise.
  static constexpr double default_idle = 300;

  /// `name` stands for the log's file. The format must have a row for each event or trace.
  live_checker(compiled_model<std::string> model, read_options options, std::string name,
               reporter report)
      : model_(std::move(model)),
        pieces_(std::move(options), name),
        name_(std::move(name)),
        report_(std::move(report)) {}

  /// Takes more of the log, which has come at `now`. A last line without its end waits for the
  /// rest.
  result<> feed(std::string_view text, clock::time_point now) {
    return pieces_.feed(text, [&](const whole_trace& part, std::uint64_t lines_before) {
      take(part, lines_before, now);
    });
  }

  /// Judges the cases that have had no event for too long. Linear in the open cases.
  void judge_idle(clock::time_point now) {
    const double idle = pieces_.shaping().idle != 0 ? pieces_.shaping().idle : default_idle;
    close_if([&](const open_case& one) {
      return std::chrono::duration<double>(now - one.last_seen).count() > idle;
    });
  }

  /// Ends the log, and judges all cases that are still open.
  result<> finish() {
    auto status = feed("\n", {});
    close_if([](const open_case&) { return true; });
    return status;
  }

  [[nodiscard]] std::size_t open_cases() const { return open_.size(); }

 private:
  struct open_case {
    std::uint64_t number;
    std::uint64_t first_line;
    std::uint64_t last_line = 0;
    cursor at{};
    std::size_t length = 0;  // Of the events before any fault.
    clock::time_point last_seen{};
  };

  void take(const whole_trace& part, std::uint64_t lines_before, clock::time_point now) {
    const std::string id(part.case_id.value_or(""));
    const auto opened = [&](std::uint64_t line) -> open_case& {
      const auto [entry, is_new] = open_.try_emplace(id, open_case{traces_ + 1, line, line});
      traces_ += is_new ? 1U : 0U;
      return entry->second;
    };
    for (std::size_t position = 0; position < part.ids.size(); ++position) {
      const std::string& event = part.batch.names[part.ids[position]];
      const std::uint64_t line = lines_before + part.place_of(position).line;
      open_case& own = opened(line);
      own.last_seen = now;
      if (!own.at.has_failed() && pieces_.shaping().keeps(event)) {
        own.last_line = line;
        own.at = model_.next(own.at, event);
        own.at.has_failed() ? tell(id, own, event) : void(++own.length);
      }
      if (std::ranges::count(pieces_.shaping().end_at, event) != 0) {
        close(id);
      }
    }
    if (part.ids.empty()) {
      opened(lines_before + part.origin.line);
    }
    if (!part.case_id && open_.contains(id)) {
      close(id);
    }
  }

  void close(const std::string& id) {
    if (const open_case& own = open_.at(id);
        !own.at.has_failed() && (own.length != 0 || id.empty())) {
      tell(id, own, {});
    }
    open_.erase(id);
  }

  /// Closes them in the order in which they began.
  template <class Test>
  void close_if(Test test) {
    std::map<std::uint64_t, std::string> chosen;
    for (const auto& [id, own] : open_) {
      if (test(own)) {
        chosen.emplace(own.number, id);
      }
    }
    for (const auto& [number, id] : chosen) {
      close(id);
    }
  }

  void tell(const std::string& id, const open_case& own, std::string_view event) {
    std::vector<event_id> expected;
    for (const std::string& name : model_.expected(own.at)) {
      expected.push_back(model_.events().id_of(name));
    }
    report_({.number = own.number,
             .case_id = id.empty() ? std::nullopt : std::optional<std::string_view>(id),
             .file = name_,
             .origin = {own.first_line},
             .outcome = {model_.verdict_at(own.at), own.length},
             .event = event,
             .expected = expected,
             .could_end = model_.could_end(own.at),
             .place = {own.last_line},
             .place_file = name_});
  }

  compiled_model<std::string> model_;
  detail::piecewise_reader pieces_;
  std::string name_;
  reporter report_;
  boost::unordered_flat_map<std::string, open_case> open_;
  std::uint64_t traces_ = 0;
};

}  // namespace tracefold::io
