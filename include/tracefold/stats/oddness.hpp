#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <tracefold/stats/detail/rule_checker.hpp>
#include <tracefold/stats/detail/slowness.hpp>
#include <tracefold/stats/log_profile.hpp>
#include <tracefold/stats/predictor.hpp>

namespace tracefold {

/// What speaks most against a trace.
enum class oddity : std::uint8_t {
  rare_step,      ///< Its least likely event, or its end.
  unknown_event,  ///< An event that the model has never seen.
  rare_event,     ///< An event that comes less than once in 1,000 traces.
  broken_rule,
  slow_step,
};

/// How odd a trace is, and why.
struct oddness {
  /// The surprise of its least likely or slowest step, less the logarithm of its length, plus a
  /// part for
  /// the best supported rule that it breaks, or for its rarest event.
  double score = 0;
  double log_probability = 0;
  oddity cause = oddity::rare_step;
  bool is_exception = false;  ///< Whether it breaks a rule, or has a rare or unknown event.
  std::size_t position =
      0;                  ///< The event at fault, or the trace's length for its end or an equation.
  double chance = 1;      ///< Of a `rare_step`.
  double usual_wait = 0;  ///< The median, for a `slow_step`.
  std::size_t rule = 0;   ///< The place of a `broken_rule` in the profile.
};

/// Scores traces by a model with counts and a profile, which may be empty. A step takes that of a
/// `predictor`. Use one for each thread.
template <event Event>
class oddness_scorer {
 public:
  /// `model` is an automaton or an ensemble.
  template <class Model>
  explicit oddness_scorer(const Model& model, const log_profile<Event>& profile = {})
      : predictor_(model),
        events_(predictor_.events()),
        rules_(
            map_rules(profile.rules, [this](const Event& value) { return events_.intern(value); }),
            model.events().size() + max_rule_events),
        rule_surprise_(profile.normal.rule_surprise) {
    std::vector<count_type> uses(events_.size());
    for (const log_step<Event>& step : profile.steps) {
      const event_id to = step.to ? events_.intern(*step.to) : no_id;
      if (to < uses.size()) {
        uses[to] += step.count;
      }
      if (step.from && step.to) {
        slowness_.add(events_.intern(*step.from), to, step.waits);
      }
    }
    constexpr count_type rare_in = 1000;
    for (event_id id = 0; id < predictor_.events().size(); ++id) {
      const bool is_rare = uses[id] != 0 && uses[id] * rare_in < profile.normal.traces;
      rarity_.push_back(!predictor_.has_seen(id) ? unknown
                        : is_rare ? std::log(static_cast<double>(profile.normal.traces) /
                                             static_cast<double>(uses[id] + 1))
                                  : 0);
    }
  }

  /// `waits` has the seconds before each event, or is empty.
  template <iterable Trace>
  oddness score(Trace&& trace, std::span<const double> waits = {}) {
    ids_.clear();
    for (auto&& value : trace) {
      ids_.push_back(events_.id_of(value));
    }
    return score_ids(ids_, waits);
  }

  /// The same for ids of `events()`. `no_id` stands for an unknown event.
  oddness score_ids(std::span<const event_id> trace, std::span<const double> waits = {}) {
    oddness found;
    double worst = -1;
    std::size_t rarest_at = 0;
    double rarest = 0;
    for (std::size_t at = 0; at <= trace.size(); ++at) {
      const double rarity = at == trace.size()           ? 0
                            : trace[at] < rarity_.size() ? rarity_[trace[at]]
                                                         : unknown;
      if (rarity > rarest) [[unlikely]] {
        rarest = rarity;
        rarest_at = at;
      }
      const double surprise = at < trace.size()
                                  ? predictor_.push_id(rarity == unknown ? no_id : trace[at])
                                  : predictor_.finish();
      found.log_probability -= surprise;
      found.position = surprise > worst ? at : found.position;
      worst = std::max(worst, surprise);
    }
    found.chance = std::exp(-worst);
    for (std::size_t at = 1; at < waits.size(); ++at) {
      if (const double surprise = slowness_.surprise(trace[at - 1], trace[at], waits[at]);
          surprise > worst) {
        worst = surprise;
        found.cause = oddity::slow_step;
        found.position = at;
        found.usual_wait = slowness_.median(trace[at - 1], trace[at]);
      }
    }
    // Among n steps, one with a chance of 1 in n is to be expected.
    found.score = worst - std::log(static_cast<double>(trace.size() + 1));
    add_exceptions(found, trace, rarest, rarest_at);
    return found;
  }

  /// Those of the model, and then any others of the profile.
  [[nodiscard]] const alphabet<Event>& events() const { return events_; }

 private:
  static constexpr double unknown = std::numeric_limits<double>::infinity();

  /// Adds to `found` for a broken rule, or for the event at `rarest_at` with the rarity `rarest`.
  /// There are far fewer rules and events than steps, so chance breaks them less often, and they
  /// count for more.
  void add_exceptions(oddness& found, std::span<const event_id> trace, double rarest,
                      std::size_t rarest_at) const {
    constexpr double emphasis = 1.5;
    const auto broken = rules_.worst_broken(trace);
    const double of_rule =
        broken ? emphasis * rule_surprise_ +
                     std::log(static_cast<double>(rules_.support(broken->rule) + 1)) / 2
               : 0;
    const double of_event = emphasis * (rarest == unknown ? rule_surprise_ : rarest);
    found.is_exception = broken || rarest != 0;
    if (rarest == unknown || of_event > of_rule) {
      found.cause = rarest == unknown ? oddity::unknown_event : oddity::rare_event;
      found.position = rarest_at;
    } else if (broken && of_rule > found.score) {
      found.cause = oddity::broken_rule;
      found.position = broken->position;
      found.rule = broken->rule;
    }
    found.score += std::max(of_rule, of_event);
  }

  predictor<Event> predictor_;
  alphabet<Event> events_;
  detail::rule_checker rules_;
  double rule_surprise_;
  detail::slowness slowness_;
  std::vector<double> rarity_;  // By event: 0 for a common one, or minus the logarithm of its rate.
  std::vector<event_id> ids_;
};

template <class Model, class... Profile>
oddness_scorer(const Model&, const Profile&...) -> oddness_scorer<typename Model::event_type>;

}  // namespace tracefold
