#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <tracefold/automata/graph.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/detail/scratch.hpp>

namespace tracefold::detail {

/// Decides whether one state simulates another, for only the pairs that are asked about and those
/// that they lead to. A pair is assumed to hold, each of its transitions has one witness, and a
/// witness moves on only when it is refuted (after Liu and Smolka, 1998).
class simulation {
 public:
  simulation(const graph<>& structure, std::uint64_t work_limit, const run_control& control)
      : graph_(structure),
        futures_(structure.state_count()),
        work_left_(work_limit),
        control_(control) {
    sketch_futures();
  }

  /// Whether `larger` can match every move of `smaller`, and accept where it does.
  /// Once the work is used up, this is false for all but equal states.
  bool simulates(state_id larger, state_id smaller) {
    if (larger == smaller || !may_simulate(larger, smaller)) {
      return larger == smaller;
    }
    const std::uint32_t asked = pair_number(larger, smaller);
    while (!agenda_.empty() && !is_exhausted()) {
      const std::uint32_t next = agenda_.back();
      agenda_.pop_back();
      find_witness(next);
    }
    return !is_exhausted() && pairs_[asked].holds;
  }

  [[nodiscard]] bool is_exhausted() const { return work_left_ == 0; }

 private:
  static constexpr std::size_t depths = 6;
  /// Entry d hashes the traces of length d + 1 from a state into 64 bits.
  using sketch = std::array<std::uint64_t, depths>;

  struct pair {
    state_id larger;
    state_id smaller;
    std::uint32_t first_waiting = no_id;
    bool holds = true;
  };
  /// A transition of a pair's smaller state, and the next one of the larger to try against it.
  struct obligation {
    std::uint32_t pair;
    std::uint32_t arc;
    std::uint32_t candidate = 0;
    std::uint32_t next_waiting = no_id;
  };

  void sketch_futures() {
    for (std::size_t depth = 0; depth < depths; ++depth) {
      graph_.for_each_edge([&](const edge& step) {
        const std::uint64_t below = depth == 0 ? 1
                                               : futures_[step.target][depth - 1] |
                                                     (graph_.is_accepting(step.target) ? 1 : 0);
        futures_[step.source][depth] |=
            std::rotl(below, static_cast<int>(scramble(step.event * depths + depth + 1) >> 58U));
      });
    }
  }

  bool may_simulate(state_id larger, state_id smaller) {
    spend(1);
    std::uint64_t missing = graph_.is_accepting(smaller) && !graph_.is_accepting(larger) ? 1 : 0;
    for (std::size_t depth = 0; depth < depths; ++depth) {
      missing |= futures_[smaller][depth] & ~futures_[larger][depth];
    }
    return missing == 0 && !is_exhausted();
  }

  void spend(std::uint64_t work) {
    work_left_ = control_.proceed_cheaply({"simulating", steps_++})
                     ? work_left_ - std::min(work, work_left_)
                     : 0;
  }

  std::uint32_t pair_number(state_id larger, state_id smaller) {
    const auto [entry, fresh] =
        numbers_.try_emplace(join_ids(larger, smaller), static_cast<std::uint32_t>(pairs_.size()));
    if (fresh) {
      pairs_.push_back({larger, smaller});
      spend(16 * (1 + graph_.arcs(smaller).size()));
      for (std::uint32_t arc = graph_.first_arc(smaller); arc < graph_.first_arc(smaller + 1);
           ++arc) {
        agenda_.push_back(static_cast<std::uint32_t>(obligations_.size()));
        obligations_.push_back({entry->second, arc});
      }
    }
    return entry->second;
  }

  void find_witness(std::uint32_t number) {
    const std::uint32_t owner = obligations_[number].pair;
    if (!pairs_[owner].holds) {
      return;
    }
    const auto& move = graph_.arcs()[obligations_[number].arc];
    const auto answers = graph_.arcs(pairs_[owner].larger, move.event);
    if (obligations_[number].candidate == 0 &&
        std::ranges::binary_search(answers, move.target, {}, &graph<>::arc::target)) {
      return;
    }
    while (obligations_[number].candidate < answers.size()) {
      const state_id answer = answers[obligations_[number].candidate++].target;
      if (may_simulate(answer, move.target)) {
        if (pair& witness = pairs_[pair_number(answer, move.target)]; witness.holds) {
          obligations_[number].next_waiting = std::exchange(witness.first_waiting, number);
          return;
        }
      }
    }
    pairs_[owner].holds = false;
    for (std::uint32_t waiting = pairs_[owner].first_waiting; waiting != no_id;
         waiting = obligations_[waiting].next_waiting) {
      agenda_.push_back(waiting);
    }
  }

  const graph<>& graph_;
  scratch<sketch> futures_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<pair> pairs_;
  std::vector<obligation> obligations_;
  std::vector<std::uint32_t> agenda_;
  std::uint64_t work_left_;
  std::uint64_t steps_ = 0;
  const run_control& control_;
};

/// Drops each initial state, and each transition, that has a sibling which simulates it; its count
/// goes to that sibling. States that simulate each other are then also right-invariant, so no
/// relation over all pairs is needed. What is found within `work_limit` is used, if anything is.
inline std::optional<graph<>> prune_simulated(const graph<>& structure, std::uint64_t work_limit,
                                              const run_control& control) {
  simulation relation(structure, work_limit, control);
  graph_draft draft = structure.draft();
  const auto prune = [&](auto siblings, auto state) {
    for (auto one = siblings.rbegin();
         one != siblings.rend() && siblings.size() > 1 && !relation.is_exhausted(); ++one) {
      const auto larger = std::ranges::find_if(siblings, [&](const auto& other) {
        return &other != &*one && other.*state != no_id &&
               relation.simulates(other.*state, (*one).*state);
      });
      if (larger != siblings.end()) {
        larger->count += one->count;
        (*one).*state = no_id;
      }
    }
  };
  for (std::span rest(draft.edges); !rest.empty();) {
    const std::size_t siblings = structure.arcs(rest[0].source, rest[0].event).size();
    prune(rest.first(siblings), &edge::target);
    rest = rest.subspan(siblings);
  }
  prune(std::span(draft.initial), &endpoint::state);
  std::erase_if(draft.edges, [](const edge& step) { return step.target == no_id; });
  std::erase_if(draft.initial, [](const endpoint& point) { return point.state == no_id; });
  return draft.edges.size() + draft.initial.size() <
                 structure.transition_count() + structure.initial().size()
             ? std::optional(graph<>(draft))
             : std::nullopt;
}

}  // namespace tracefold::detail
