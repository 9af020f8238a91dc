#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/sinks.hpp>
#include <tracefold/traces/prefix_tree.hpp>
#include <tracefold/traces/sample.hpp>

namespace tracefold::io {

/// A log in memory, with where each trace came from.
struct stored_log {
  sample<std::string> traces;
  std::vector<trace_origin> origins;
  std::vector<std::string> files;
  read_summary summary;
  /// These two are by id of `traces.log().flat_ids`, or empty. `read_options` asks for them.
  std::vector<double> waits{};
  std::vector<event_place> places{};
  std::vector<std::string>
      case_ids{};  ///< By trace, or empty. It is empty for a trace without one.

  /// The traces with their waits. Linear.
  [[nodiscard]] timed_log<std::string> timed() const { return {traces.log(), waits}; }

  /// The traces for which `is_chosen(i)` holds, with their waits. Linear.
  template <std::predicate<std::size_t> IsChosen>
  [[nodiscard]] timed_log<std::string> timed(IsChosen is_chosen) const {
    trace_log<std::string> chosen;
    std::vector<double> own_waits;
    for (std::size_t trace = 0; trace < traces.size(); ++trace) {
      if (is_chosen(trace)) {
        chosen.add(traces.log()[trace]);
        const auto part = details_of(trace).waits;
        own_waits.insert(own_waits.end(), part.begin(), part.end());
        own_waits.resize(waits.empty() ? 0 : own_waits.size() + 1, unknown_wait);
      }
    }
    return {std::move(chosen), std::move(own_waits)};
  }

  /// Those of one trace.
  [[nodiscard]] event_details details_of(std::size_t trace) const {
    const auto own_part = [&](auto values) {
      return values.empty() ? values
                            : values.subspan(traces.log().flat_ids(0, trace).size(),
                                             traces.log().ids(trace).size());
    };
    return {own_part(std::span(waits)), own_part(std::span(places))};
  }

  /// `problem`, placed where a trace starts.
  [[nodiscard]] error fail(std::size_t trace, const error& problem) const {
    return problem.at(files[origins[trace].file], origins[trace].line);
  }

  /// "line 7" for `trace`, with its file unless that is also the file of `beside`.
  [[nodiscard]] std::string line_of(std::size_t trace, std::size_t beside) const {
    const trace_origin& origin = origins[trace];
    return detail::concat("line ", origin.line,
                          origin.file == origins[beside].file ? "" : " of " + files[origin.file]);
  }

  /// An error that names the lines of both traces.
  [[nodiscard]] error explain(const contradiction& clash) const {
    return fail(clash.second, detail::fault(errc::contradiction,
                                            "this trace has the opposite label on " +
                                                line_of(clash.first, clash.second),
                                            {"keep_majority", "wrong_labels"}));
  }

  /// The same for `prefix_tree::first_bad_prefix`.
  [[nodiscard]] error explain_bad_prefix(const contradiction& clash) const {
    return fail(clash.first,
                detail::fault(errc::contradiction,
                              "this trace is negative, but the positive trace on " +
                                  line_of(clash.second, clash.first) + " starts with it",
                              {"prefix_closed", "wrong_labels"}));
  }
};

/// Keeps what a reader hands to its sink, for `finish` to return.
class stored_log_builder {
 public:
  /// The builder must outlive it.
  batch_sink sink() {
    return [this, into_log = sink_into(log_)](const trace_batch& batch) {
      append_at(case_ids_, origins_.size(), batch.case_ids, {});
      append_at(waits_, ids_, batch.details.waits, unknown_wait);
      append_at(places_, ids_, batch.details.places, {});
      ids_ += batch.events.size();
      origins_.insert(origins_.end(), batch.origins.begin(), batch.origins.end());
      files_.insert(files_.end(), batch.files.begin() + static_cast<std::ptrdiff_t>(files_.size()),
                    batch.files.end());
      return into_log(batch);
    };
  }

  stored_log finish(read_summary summary) && {
    std::vector<label> labels(origins_.size());
    std::ranges::transform(origins_, labels.begin(), &trace_origin::mark);
    waits_.resize(waits_.empty() || summary.has_doubtful_waits ? 0 : ids_, unknown_wait);
    places_.resize(places_.empty() ? 0 : ids_);
    case_ids_.resize(case_ids_.empty() ? 0 : origins_.size());
    return {{std::move(log_), labels}, std::move(origins_), std::move(files_),   std::move(summary),
            std::move(waits_),         std::move(places_),  std::move(case_ids_)};
  }

 private:
  /// Puts any `values` into `list` from `place` on, with `filler` up to there.
  template <class T>
  static void append_at(std::vector<T>& list, std::size_t place, std::span<const T> values,
                        const T& filler) {
    if (!values.empty()) {
      list.resize(place, filler);
      list.insert(list.end(), values.begin(), values.end());
    }
  }

  std::size_t ids_ = 0;
  std::vector<double> waits_;
  std::vector<event_place> places_;
  std::vector<std::string> case_ids_;
  trace_log<std::string> log_;
  std::vector<trace_origin> origins_;
  std::vector<std::string> files_;
};

}  // namespace tracefold::io
