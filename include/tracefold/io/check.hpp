#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/analysis/monitor.hpp>
#include <tracefold/io/collector.hpp>

namespace tracefold::io {

/// A trace of a log, and what a model says of it. Valid only during the call that passes it.
struct checked_trace {
  std::uint64_t number = 0;  ///< From 1, in the order of reading.
  std::optional<std::string_view> case_id;
  std::string_view file;
  trace_origin origin;
  verdict outcome;
  // The rest is set for a rejection only.
  std::string_view event{};              ///< The event at fault, unless the trace ends early.
  std::span<const event_id> expected{};  ///< Ids of the model's alphabet.
  bool could_end = false;
};

/// Checks the traces of each batch against a model.
class batch_checker {
 public:
  explicit batch_checker(const nfa<std::string>& model) : monitor_(model) {}

  /// Calls `report(checked_trace)` for each trace that ends in `batch`.
  template <class Report>
  void check(const trace_batch& batch, Report report) {
    for (auto id = static_cast<event_id>(model_ids_.size()); id < batch.names.size(); ++id) {
      model_ids_.push_back(monitor_.events().find(batch.names[id]).value_or(no_id));
    }
    std::size_t ended = 0;
    for (const event_id id : batch.events) {
      if (id != end_of_trace<>) {
        if (culprit_ == no_id && !monitor_.push_id(model_ids_[id])) {
          culprit_ = id;
        }
        continue;
      }
      const trace_origin& origin = batch.origins[ended];
      checked_trace trace{++traces_, {}, batch.files[origin.file], origin, monitor_.current()};
      if (!batch.case_ids.empty()) {
        trace.case_id = batch.case_ids[ended];
      }
      if (!trace.outcome.accepted()) {
        trace.event = culprit_ == no_id ? std::string_view() : batch.names[culprit_];
        trace.expected = monitor_.expected_ids();
        trace.could_end = monitor_.could_end();
      }
      report(std::as_const(trace));
      ++ended;
      culprit_ = no_id;
      monitor_.reset();
    }
  }

 private:
  monitor<std::string> monitor_;
  std::vector<event_id> model_ids_;
  event_id culprit_ = no_id;
  std::uint64_t traces_ = 0;
};

}  // namespace tracefold::io
