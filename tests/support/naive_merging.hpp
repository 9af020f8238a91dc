#pragma once

// Red-blue merging as it is defined: every trial copies the whole automaton, and nothing is cached.
#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <tracefold/merge/detail/hypothesis.hpp>

namespace naive {

template <class Policy>
class red_blue {
  using id = tracefold::state_id;
  using evidence_type = tracefold::evidence_defaults<Policy>;

 public:
  red_blue(const tracefold::prefix_tree& tree, const Policy& policy) : evidence_(policy) {
    evidence_.prepare(tree);
    for (id node = 0; node < tree.size(); ++node) {
      states_.push_back(
          {tree.mark(node), evidence_.describe(tree[node]), evidence_.weight(tree[node]), {}});
      for (id child = tree.first_child(node); child < tree.first_child(node + 1); ++child) {
        states_[node].edges[tree.event(child)] = {child, evidence_.describe_edge(tree[child])};
      }
    }
  }

  /// Every step of a run, in order.
  std::vector<tracefold::detail::merge_step> run(const tracefold::best_score& selection) {
    std::vector<tracefold::detail::merge_step> steps;
    for (auto queue = blues(selection); !queue.empty(); queue = blues(selection)) {
      const auto step = steps.emplace_back(choose(queue));
      if (step.red == tracefold::no_id) {
        reds_.insert(step.blue);
      } else {
        fold(states_, step.red, step.blue);
      }
    }
    return steps;
  }

 private:
  struct edge {
    id target = tracefold::no_id;
    typename evidence_type::edge_data data{};
  };
  struct state {
    tracefold::label mark;
    typename evidence_type::state_data data;
    std::uint32_t weight;
    std::map<tracefold::event_id, edge> edges;
  };

  [[nodiscard]] std::vector<id> blues(const tracefold::best_score& selection) const {
    std::vector<id> found;
    for (const id red : reds_) {
      for (const auto& [event, out] : states_[red].edges) {
        if (!reds_.contains(out.target) && states_[out.target].weight > 0) {
          found.push_back(out.target);
        }
      }
    }
    std::ranges::sort(found, {}, [&](id blue) {
      return std::pair(selection.heaviest_first ? ~states_[blue].weight : 0, blue);
    });
    found.resize(std::min(found.size(), selection.width(found.size())));
    return found;
  }

  [[nodiscard]] tracefold::detail::merge_step choose(const std::vector<id>& queue) const {
    tracefold::detail::merge_step best{};
    double best_score = tracefold::veto;
    for (const id blue : queue) {
      bool fits = false;
      for (const id red : reds_) {
        auto copy = states_;
        const double total = fold(copy, red, blue);
        const double score =
            total == tracefold::veto
                ? total
                : evidence_.score(total, {red, blue, states_[red].data, states_[blue].data});
        fits |= score > evidence_.threshold();
        if (score > evidence_.threshold() && score > best_score) {
          best = {red, blue};
          best_score = score;
        }
      }
      if (!fits) {
        return {tracefold::no_id, blue};
      }
    }
    return best;
  }

  double fold(std::vector<state>& states, id red, id blue) const {
    for (const id parent : reds_) {
      for (auto& [event, out] : states[parent].edges) {
        out.target = out.target == blue ? red : out.target;
      }
    }
    double total = 0;
    for (std::deque<std::pair<id, id>> pairs{{red, blue}}; !pairs.empty(); pairs.pop_front()) {
      state& kept = states[pairs.front().first];
      const state& folded = states[pairs.front().second];
      if (kept.mark == tracefold::label::none) {
        kept.mark = folded.mark;
      } else if (!evidence_type::judges_labels && folded.mark != tracefold::label::none &&
                 folded.mark != kept.mark) {
        return tracefold::veto;
      }
      for (auto& [event, mine] : kept.edges) {
        if (evidence_type::sees_all_edges && !folded.edges.contains(event)) {
          total += evidence_.merge_edge(kept.data, mine.data, folded.data, {});
        }
      }
      for (const auto& [event, theirs] : folded.edges) {
        edge& mine = kept.edges[event];
        total += evidence_.merge_edge(kept.data, mine.data, folded.data, theirs.data);
        if (mine.target == tracefold::no_id) {
          mine.target = theirs.target;
        } else {
          pairs.emplace_back(mine.target, theirs.target);
        }
      }
      total += evidence_.merge(kept.data, folded.data);
      kept.weight += folded.weight;
      if (total <= evidence_.lowest_total()) {
        return tracefold::veto;
      }
    }
    return total;
  }

  evidence_type evidence_;
  std::vector<state> states_;
  std::set<id> reds_{0};
};

}  // namespace naive
