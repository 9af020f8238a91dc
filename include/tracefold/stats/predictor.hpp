#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/ensemble/ensemble.hpp>
#include <tracefold/stats/detail/belief_walker.hpp>

namespace tracefold {

/// Gives traces a probability by the counts of a model. No trace has the probability 0, and all
/// traces add up to 1, where all unknown events count as one. The *surprise* of a step is minus the
/// natural logarithm of its chance.
///
/// It has its own copy of the model. It remembers the steps that it has taken, so a repeated step
/// takes O(1), and a new one is linear in the states that the trace may be in. Use one for each
/// thread.
template <event Event>
class predictor {
 public:
  /// A mixture of the members, by the weights of their votes. Each must have counts.
  template <class Model>
  explicit predictor(const ensemble<Model>& models) : events_(models.events(), {}) {
    for (std::size_t i = 0; i < models.members().size(); ++i) {
      detail::require(models.members()[i].has_counts(),
                      "a model without counts gives no probabilities");
      const double prior = models.rule().share([i](std::size_t other) { return other == i; });
      members_.push_back(
          {{detail::as_plain(models.members()[i].structure()), events_.size()}, prior, prior});
    }
  }

  /// The same for one automaton.
  template <class Index, class Allocator>
  explicit predictor(const nfa<Event, Index, Allocator>& model)
      : predictor(ensemble<nfa<Event, Index, Allocator>>(model)) {}

  /// Takes the trace's next event, and gives its surprise.
  double push(detail::event_key<Event> value) { return push_id(events_.id_of(value)); }

  /// The same for an id of `events()`. `no_id` stands for an unknown event.
  double push_id(event_id id) {
    return mix([id](detail::belief_walker& walker) { return walker.step(id); });
  }

  /// Ends the trace, and gives the surprise of its ending here. The next trace then starts.
  double finish() {
    const double surprise = mix([](detail::belief_walker& walker) { return walker.finish(); });
    for (member& one : members_) {
      one.weight = one.prior;
    }
    return surprise;
  }

  /// The natural logarithm of the probability of a whole trace.
  template <iterable Trace, class Projection = std::identity>
  double log_probability(Trace&& trace, Projection projection = {}) {
    double surprise = 0;
    for (auto&& element : trace) {
      surprise += push(std::invoke(projection, element));
    }
    return -(surprise + finish());
  }

  [[nodiscard]] const alphabet<Event>& events() const { return events_; }

  /// Whether any transition on this one of `events()` has a count. Linear in the members.
  [[nodiscard]] bool has_seen(event_id id) const {
    return std::ranges::any_of(
        members_, [id](const member& one) { return one.walker.chances().has_seen(id); });
  }

 private:
  struct member {
    detail::belief_walker walker;
    double prior;
    double weight;  // Given the trace so far.
  };

  template <class Step>
  double mix(Step step) {
    if (members_.size() == 1) {
      return step(members_[0].walker);
    }
    double chance = 0;
    for (member& one : members_) {
      chance += one.weight *= std::exp(-step(one.walker));
    }
    for (member& one : members_) {
      one.weight /= chance;
    }
    return -std::log(chance);
  }

  alphabet<Event> events_;
  std::vector<member> members_;
};

template <class Model>
predictor(const ensemble<Model>&) -> predictor<typename Model::event_type>;

}  // namespace tracefold
