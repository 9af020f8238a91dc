#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/detail/sequence_set.hpp>

namespace tracefold::detail {

/// What is measured in each case.
enum class measure_kind : std::uint8_t { share_of_step, uses_of_event, wait_of_step };

/// One measure in the cases of two logs. Cases are numbered through both.
struct case_measure {
  struct observation {
    float value;
    std::uint32_t case_number;
  };

  measure_kind kind;
  event_id from;  ///< `no_id` for the start.
  event_id to;    ///< `no_id` for the end.
  std::vector<observation> seen{};
  std::array<double, 2>
      zeros{};  ///< By log: the cases whose value is 0, and which are not in `seen`.
  std::array<double, 2> totals{};  ///< By log: how often the step or event was taken.
};

/// Takes the measures of each case. A case gives one value for each, however often it takes a step.
class case_measurer {
 public:
  explicit case_measurer(std::size_t events) : uses_(events + 1) {
    for (event_id id = 0; id <= events; ++id) {
      events_.push_back({measure_kind::uses_of_event, no_id, id < events ? id : no_id});
    }
  }

  /// Adds the next case. All of log 0 come first.
  void add(std::size_t log, id_span trace, std::span<const double> waits) {
    event_id from = no_id;
    for (std::size_t at = 0; at <= trace.size(); ++at) {
      const event_id to = at < trace.size() ? trace[at] : no_id;
      if (uses_[slot(from)]++ == 0) {
        used_events_.push_back(slot(from));
      }
      tally& step = tally_of(std::exchange(from, to), to);
      if (at < waits.size() && waits[at] >= 0) {
        step.waited += waits[at];
        ++step.waits;
      }
    }
    close_case(log);
  }

  /// All measures. Call it once, at the end.
  std::vector<case_measure> finish() {
    std::vector<case_measure> all;
    for (step_entry& step : steps_) {
      const case_measure& context = events_[slot(step.share.from)];
      step.share.zeros = zeros_of(step.share, holders_of(context));
      context_totals_.push_back(context.totals);
      all.push_back(std::move(step.share));
    }
    for (step_entry& step : steps_) {
      all.push_back(std::move(step.wait));
    }
    for (case_measure& one : std::span(events_).first(events_.size() - 1)) {
      one.zeros = zeros_of(one, cases_);
      all.push_back(std::move(one));
    }
    return all;
  }

  /// By log: the number of its cases.
  [[nodiscard]] std::array<double, 2> cases() const { return cases_; }
  /// By log: how often the first event of the step of measure `i` was taken.
  [[nodiscard]] std::array<double, 2> context_totals(std::size_t i) const {
    return context_totals_[i];
  }
  [[nodiscard]] std::size_t log_of(const case_measure::observation& one) const {
    return one.case_number < cases_[0] ? 0 : 1;
  }

 private:
  struct tally {
    std::uint32_t uses = 0;
    std::uint32_t waits = 0;
    double waited = 0;
  };

  struct step_entry {
    case_measure share;
    case_measure wait;
  };

  /// The start takes the slot after the events.
  [[nodiscard]] std::size_t slot(event_id id) const {
    return std::min<std::size_t>(id, uses_.size() - 1);
  }

  tally& tally_of(event_id from, event_id to) {
    const auto [entry, is_new] = numbers_.try_emplace(join_ids(from, to), steps_.size());
    if (is_new) {
      steps_.push_back(
          {{measure_kind::share_of_step, from, to}, {measure_kind::wait_of_step, from, to}});
      tallies_.emplace_back();
    }
    if (tallies_[entry->second].uses++ == 0) {
      used_steps_.push_back(entry->second);
    }
    return tallies_[entry->second];
  }

  void close_case(std::size_t log) {
    const auto number = static_cast<std::uint32_t>(cases_[0] + cases_[1]);
    const auto note = [&](case_measure& measure, double value, std::uint32_t uses) {
      measure.seen.push_back({static_cast<float>(value), number});
      measure.totals[log] += uses;
    };
    for (const std::size_t step : used_steps_) {
      const tally own = std::exchange(tallies_[step], {});
      note(steps_[step].share, static_cast<double>(own.uses) / uses_[slot(steps_[step].share.from)],
           own.uses);
      if (own.waits != 0) {
        note(steps_[step].wait, own.waited / own.waits, own.waits);
      }
    }
    for (const std::size_t event : used_events_) {
      note(events_[event], uses_[event], uses_[event]);
      uses_[event] = 0;
    }
    used_steps_.clear();
    used_events_.clear();
    ++cases_[log];
  }

  [[nodiscard]] std::array<double, 2> holders_of(const case_measure& measure) const {
    const auto second = std::ranges::partition_point(
        measure.seen, [this](const auto& one) { return log_of(one) == 0; });
    return {static_cast<double>(second - measure.seen.begin()),
            static_cast<double>(measure.seen.end() - second)};
  }

  [[nodiscard]] std::array<double, 2> zeros_of(const case_measure& measure,
                                               std::array<double, 2> measured) const {
    const std::array<double, 2> holders = holders_of(measure);
    return {measured[0] - holders[0], measured[1] - holders[1]};
  }

  std::vector<case_measure> events_;
  std::vector<step_entry> steps_;
  boost::unordered_flat_map<std::uint64_t, std::size_t> numbers_;
  std::vector<std::array<double, 2>> context_totals_;
  std::array<double, 2> cases_{};
  // These are of the case that is being added.
  std::vector<std::uint32_t> uses_;
  std::vector<tally> tallies_;
  std::vector<std::size_t> used_steps_;
  std::vector<std::size_t> used_events_;
};

}  // namespace tracefold::detail
