#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/raw/template_matcher.hpp>
#include <tracefold/io/detail/raw/template_miner.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/whole_traces.hpp>

namespace tracefold::io::detail {

/// Passes traces on to a collector, shaped as a `trace_shaping` says.
class trace_shaper {
 public:
  /// All three must outlive this. If it mines and there are no `templates`, it fills them from the
  /// names that the first batch knows.
  trace_shaper(const trace_shaping& shaping, std::vector<line_template>& templates, collector& out)
      : shaping_(shaping), templates_(templates), out_(out) {}

  void add(const whole_trace& trace) {
    learn_names(trace.batch);
    std::size_t part = 0;
    double elapsed = 0;
    double since_kept = 0;
    for (std::size_t at = 0; at < trace.ids.size(); ++at) {
      const double wait = trace.details.waits.empty() ? unknown_wait : trace.details.waits[at];
      const double before = std::exchange(elapsed, elapsed + std::max(wait, 0.0));
      has_waits_ |= wait >= 0;
      since_kept = wait < 0 || since_kept < 0 ? unknown_wait : since_kept + wait;
      if ((shaping_.idle != 0 && wait > shaping_.idle) ||
          (shaping_.window != 0 &&
           std::floor(elapsed / shaping_.window) != std::floor(before / shaping_.window))) {
        end_part(trace, part);
      }
      const role own = roles_[trace.ids[at]];
      if (own.id != no_id) {
        waits_.push_back(ids_.empty() ? unknown_wait : since_kept);
        since_kept = 0;
        ids_.push_back(own.id);
        places_.push_back(trace.place_of(at));
      }
      if (own.ends) {
        end_part(trace, part);
      }
    }
    end_part(trace, part);
  }

  /// The first error of the collector, or one if times were needed and there were none.
  result<> finish() {
    if (status_ && shaping_.needs_times() && !has_waits_) {
      return fault(errc::invalid_option, "it needs times, and the log has none that can be used",
                   {"shaping"});
    }
    return status_ ? out_.flush() : status_;
  }

 private:
  struct role {
    event_id id;  // In the collector, or `no_id` if it is dropped.
    bool ends;
  };

  void learn_names(const trace_batch& batch) {
    for (; files_ < batch.files.size(); ++files_) {
      out_.begin_file(open_text("", batch.files[files_]), "");
    }
    for (auto id = static_cast<event_id>(roles_.size()); id < batch.names.size(); ++id) {
      const std::string name(shaping_.mines ? matcher_for(batch).name_of(batch.names[id])
                                            : batch.names[id]);
      roles_.push_back({shaping_.keeps(name) ? out_.intern(name, 0).value() : no_id,
                        std::ranges::count(shaping_.end_at, name) != 0});
    }
  }

  template_matcher& matcher_for(const trace_batch& batch) {
    if (!matcher_ && templates_.empty()) {
      template_miner miner;
      std::string shape;
      for (auto name = batch.names.begin(); name != batch.names.end() && status_; ++name) {
        mask(*name, shape);
        status_ = miner.add(shape) ? result<>() : too_many_templates();
      }
      templates_ = miner.templates();
    }
    return matcher_ ? *matcher_ : matcher_.emplace(templates_);
  }

  void end_part(const whole_trace& trace, std::size_t& part) {
    if (!ids_.empty() && status_) {
      const trace_origin origin{places_[0].line, trace.origin.mark, places_[0].file};
      const event_details details{trace.details.waits.empty() ? std::span<const double>() : waits_,
                                  places_};
      if (trace.case_id.has_value() != std::exchange(has_ids_, trace.case_id.has_value())) {
        status_ = out_.flush();
      }
      status_ = !status_        ? status_
                : trace.case_id ? out_.add_case(ids_, origin,
                                                ++part == 1 ? std::string(*trace.case_id)
                                                            : concat(*trace.case_id, '#', part),
                                                details)
                                : out_.add_trace(ids_, origin, details);
    }
    ids_.clear();
    waits_.clear();
    places_.clear();
  }

  const trace_shaping& shaping_;
  std::vector<line_template>& templates_;
  std::optional<template_matcher> matcher_;
  collector& out_;
  std::vector<role> roles_;  // By the reader's id.
  std::size_t files_ = 0;
  bool has_waits_ = false;
  bool has_ids_ = false;
  result<> status_;
  std::vector<event_id> ids_;
  std::vector<double> waits_;
  std::vector<event_place> places_;
};

}  // namespace tracefold::io::detail
