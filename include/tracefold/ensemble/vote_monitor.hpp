#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <vector>

#include <tracefold/analysis/detail/subset_walker.hpp>
#include <tracefold/analysis/monitor.hpp>
#include <tracefold/ensemble/ensemble.hpp>

namespace tracefold {

/// A `monitor` for an ensemble. A trace fails at the first event after which the automata that
/// could still accept it hold too little of the vote. Each function means what it does in
/// `monitor`, and takes that time for each automaton.
template <event Event>
class vote_monitor {
 public:
  template <class Model>
  explicit vote_monitor(const ensemble<Model>& models)
      : events_(models.events(), {}), rule_(models.rule()) {
    for (const Model& member : models.members()) {
      voters_.push_back({detail::subset_walker(member.structure())});
    }
  }

  bool push(detail::event_key<Event> value) { return push_id(events_.id_of(value)); }

  /// The same for an element of which `projection` gives the event, such as `&call::name`.
  template <class Element, std::invocable<const Element&> Projection>
  bool push(const Element& element, Projection projection) {
    return push(std::invoke(projection, element));
  }

  bool push_id(event_id id) {
    if (so_far_.reason == rejection::none && !rule_.carries([&](std::size_t i) {
          return voters_[i].alive && voters_[i].walker.allows(id);
        })) {
      expected_ids();
      so_far_.reason = id == no_id ? rejection::unknown_event : rejection::unexpected_event;
      could_end_ = could_end_now();
    }
    // The members walk on after a rejection, for the vote share.
    for (voter& member : voters_) {
      member.alive = member.alive && member.walker.step(id);
    }
    so_far_.position += so_far_.reason == rejection::none ? 1 : 0;
    return so_far_.reason == rejection::none;
  }

  [[nodiscard]] verdict current() const {
    return so_far_.reason == rejection::none && !could_end_now()
               ? verdict{rejection::early_end, so_far_.position}
               : so_far_;
  }

  void reset() {
    so_far_ = {};
    for (voter& member : voters_) {
      member.alive = true;
      member.walker.restart();
    }
  }

  /// The share of the weight that would accept the trace if it ended here.
  [[nodiscard]] double vote_share() const {
    return rule_.share([this](std::size_t i) { return voters_[i].accepts(); });
  }

  /// How many members would accept it.
  [[nodiscard]] std::size_t accepting_members() const {
    return static_cast<std::size_t>(std::ranges::count_if(voters_, &voter::accepts));
  }

  const std::vector<event_id>& expected_ids() {
    if (so_far_.reason != rejection::none) {
      return expected_;
    }

    expected_.clear();
    for (voter& member : voters_) {
      for (const auto& step : member.walker.moves()) {
        expected_.push_back(step.event);
      }
    }
    detail::make_set(expected_);
    std::erase_if(expected_, [this](event_id id) {
      return !rule_.carries(
          [&](std::size_t i) { return voters_[i].alive && voters_[i].walker.allows(id); });
    });
    return expected_;
  }

  [[nodiscard]] bool could_end() const {
    return so_far_.reason == rejection::none ? could_end_now() : could_end_;
  }
  [[nodiscard]] const alphabet<Event>& events() const { return events_; }

 private:
  struct voter {
    detail::subset_walker walker;
    bool alive = true;

    [[nodiscard]] bool accepts() const { return alive && walker.is_accepting(); }
  };

  [[nodiscard]] bool could_end_now() const { return vote_share() > rule_.quorum; }

  alphabet<Event> events_;
  voting_rule rule_;
  std::vector<voter> voters_;
  verdict so_far_;
  std::vector<event_id> expected_;

  bool could_end_ = false;
};

template <class Model>
vote_monitor(const ensemble<Model>&) -> vote_monitor<typename Model::event_type>;

}  // namespace tracefold
