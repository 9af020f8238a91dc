#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/traces/trace_log.hpp>

namespace tracefold {

/// How the members of an ensemble vote.
struct voting_rule {
  std::vector<double> weights{1};
  /// A trace is accepted if the members that accept it hold more than this share of the weight.
  double quorum = 0.5;
  /// The member to use where only one can be.
  std::size_t best = 0;

  /// The share of the weight of the members i for which `agrees(i)` holds.
  template <class Agrees>
  [[nodiscard]] double share(Agrees agrees) const {
    double part = 0;
    double whole = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      part += agrees(i) ? weights[i] : 0;
      whole += weights[i];
    }
    return part / whole;
  }

  /// Whether that share is above the quorum.
  template <class Agrees>
  [[nodiscard]] bool carries(Agrees agrees) const {
    return share(agrees) > quorum;
  }

  friend bool operator==(const voting_rule&, const voting_rule&) = default;

  /// Whether `best` is a member, the quorum is from 0 to below 1, and every weight is above 0.
  [[nodiscard]] bool is_valid() const {
    return best < weights.size() && quorum >= 0 && quorum < 1 &&
           std::ranges::all_of(weights, [](double weight) { return weight > 0 && weight < 1e100; });
  }
};

/// Automata over one alphabet that vote by weight. Its language is the traces that win the vote.
template <class Model>
class ensemble {
 public:
  using event_type = typename Model::event_type;

  /// An ensemble of one.
  ensemble(Model only) { members_.push_back(std::move(only)); }

  ensemble(std::vector<Model> members, voting_rule rule)
      : members_(std::move(members)), rule_(std::move(rule)) {
    detail::require(rule_.weights.size() == members_.size() && rule_.is_valid(),
                    "the voting rule does not fit the members");
    if (members_.size() == 1) {
      rule_ = {};
    }
    for (const Model& member : members_) {
      event_id id = 0;
      detail::require(
          member.events().size() == events().size() &&
              std::ranges::all_of(member.events(),
                                  [&](const auto& value) { return events().find(value) == id++; }),
          "the members must have one alphabet");
    }
  }

  /// Converts each member, as from `dfa` to `nfa`.
  template <class Other>
  explicit ensemble(const ensemble<Other>& other)
      : members_(other.members().begin(), other.members().end()), rule_(other.rule()) {}

  /// The automata that vote.
  [[nodiscard]] std::span<const Model> members() const& { return members_; }
  /// A copy of them, for a temporary ensemble.
  [[nodiscard]] std::vector<Model> members() const&& { return members_; }
  /// The member to use where only one can be.
  [[nodiscard]] const Model& best_member() const& { return members_[rule_.best]; }
  /// A copy of it, for a temporary ensemble.
  [[nodiscard]] Model best_member() const&& { return members_[rule_.best]; }
  [[nodiscard]] const voting_rule& rule() const { return rule_; }
  /// The alphabet that all members share.
  [[nodiscard]] const auto& events() const& { return members_.front().events(); }
  /// A copy of it, for a temporary ensemble.
  [[nodiscard]] auto events() const&& { return members_.front().events(); }

  /// The share of the weight that accepts `trace`, which is read once. It takes each member's
  /// `accepts`; a `vote_monitor` is faster on many traces.
  template <iterable Trace, class Projection = std::identity>
  [[nodiscard]] double vote_share(Trace&& trace, Projection projection = {}) const {
    std::vector<event_type> kept;
    for (auto&& element : trace) {
      kept.emplace_back(std::invoke(projection, element));
    }
    return rule_.share([&](std::size_t i) { return members_[i].accepts(kept); });
  }

  template <iterable Trace, class Projection = std::identity>
  [[nodiscard]] bool accepts(Trace&& trace, Projection projection = {}) const {
    return vote_share(trace, std::move(projection)) > rule_.quorum;
  }

  [[nodiscard]] bool accepts(std::initializer_list<event_type> trace) const {
    return accepts(trace, std::identity{});
  }

  /// Whether the two have equal members and the same vote.
  friend bool operator==(const ensemble&, const ensemble&) = default;

 private:
  std::vector<Model> members_;
  voting_rule rule_;
};

/// The chance that two different members disagree on a trace, if `accepting` of the `members`
/// accept it. Takes O(1).
[[nodiscard]] inline double disagreement(std::size_t accepting, std::size_t members) {
  return members < 2 ? 0
                     : static_cast<double>(2 * accepting * (members - accepting)) /
                           static_cast<double>(members * (members - 1));
}

/// The share of the traces on which two members differ, averaged over all pairs of members. Linear
/// in the log and in the members.
template <class Model, class Event, class Index, class Allocator>
[[nodiscard]] double average_disagreement(const ensemble<Model>& models,
                                          const trace_log<Event, Index, Allocator>& log) {
  double sum = 0;
  for (std::size_t i = 0; i < log.size(); ++i) {
    const auto accepting = std::ranges::count_if(
        models.members(), [&](const Model& member) { return member.accepts(log[i]); });
    sum += disagreement(static_cast<std::size_t>(accepting), models.members().size());
  }
  return log.empty() ? 0 : sum / static_cast<double>(log.size());
}

}  // namespace tracefold
