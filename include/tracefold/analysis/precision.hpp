#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <tracefold/analysis/detail/chance_of_event.hpp>
#include <tracefold/analysis/detail/id_walker.hpp>
#include <tracefold/analysis/detail/weighted_walk.hpp>
#include <tracefold/analysis/estimate.hpp>
#include <tracefold/analysis/through.hpp>
#include <tracefold/analysis/walks.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/traces/prefix_tree.hpp>

namespace tracefold {

/// For the measures of a `precision_meter`.
struct precision_options {
  /// Conditional precision is exact within this many steps, and sampled beyond.
  std::uint64_t exact_work = 1'000'000'000;
  std::uint64_t samples = 20'000;
  std::uint64_t seed = default_seed;
  run_control control{};
};

/// What `precision_meter::measure` finds.
struct precision_result {
  double precision = 0;
  /// Absent without sensitive events, or if no walk was found to hold one.
  std::optional<estimate> conditional{};
};

/// Measures how closely models keep to one log. A uniform walk of a model picks evenly among the
/// events that can come next, and stopping; docs/methods.md defines each measure.
template <event Event>
class precision_meter {
 public:
  template <class Index, class Allocator>
  explicit precision_meter(const trace_log<Event, Index, Allocator>& log)
      : events_(log.events().sorted()), tree_(log) {}

  /// The chance that a uniform walk of `model` yields a trace of the log, and the same given that
  /// the walk holds one of `sensitive`. Both depend only on the language. The first takes one pass
  /// over the log's prefix tree. An error means that the run was cancelled, or a walk did not end.
  template <automaton Automaton>
  [[nodiscard]] result<precision_result> measure(const Automaton& model,
                                                 const std::vector<Event>& sensitive = {},
                                                 const precision_options& options = {}) const {
    const auto& source = as_nfa(model);
    const graph<> trimmed = detail::trim_graph(source.structure());
    const auto marked = detail::marks_of(source.events(), sensitive);
    detail::subsets sets(trimmed);
    const auto [all, with_marked] =
        log_chances(sets, ids_in(source.events()), marked, options.control);
    if (options.control.stop.stop_requested()) {
      return detail::cancelled("measuring precision");
    }
    precision_result found{all};
    const auto chance = sensitive.empty() ? std::optional(0.0)
                                          : detail::chance_of_event(
                                                sets, marked, options.exact_work, options.control);

    const auto given = [part = with_marked](double whole) { return std::min(1.0, part / whole); };
    if (chance) {
      found.conditional = *chance == 0 ? std::nullopt : std::optional(estimate{given(*chance)});
      return found;
    }
    std::uint64_t hits = 0;
    const auto status = sample_walks(trimmed, options, [&](detail::id_span trace) {
      hits += holds_marked(trace, marked) ? 1U : 0U;
      return true;
    });
    if (!status) {
      return status.error();
    }
    if (hits != 0) {
      const estimate share = detail::sampled_share(hits, options.samples);
      found.conditional = {given(share.value), given(share.high), given(share.low), false};
    }
    return found;
  }

  /// The chance that a walk by frequency yields a trace of the log. It depends on the model's
  /// states, so reduction can change it. Absent if the model has no counts. Each event of
  /// the log's distinct traces takes O(log m) for k-Tails or a DFA, and O(m) at worst.
  template <automaton Automaton>
  [[nodiscard]] std::optional<double> weighted(const Automaton& model) const {
    const auto& source = as_nfa(model);
    graph<> trimmed = detail::trim_graph(source.structure());
    if (detail::total_count(trimmed.initial()) == 0) {
      return std::nullopt;
    }
    detail::weighted_walk walk(std::move(trimmed));
    const std::vector<event_id> theirs = ids_in(source.events());
    std::vector<event_id> renamed;
    double sum = 0;
    tree_.for_each_trace([&](state_id /*node*/, detail::id_span trace) {
      renamed.resize(trace.size());
      std::ranges::transform(trace, renamed.begin(), [&](event_id id) { return theirs[id]; });
      sum += walk.chance_of(renamed);
    });
    return sum;
  }

  /// Of the walks of `coarse` that hold one of `sensitive`, the share that `finer` classifies as
  /// the log does. It is what Table I of Busany, Maoz and Yulazari reports, with `coarse` at k = 1.
  /// It takes up to 20 walks for each of `options.samples`.
  template <class Coarse, class Finer>
  [[nodiscard]] result<std::optional<estimate>> filter_rate(const Coarse& coarse,
                                                            const Finer& finer,
                                                            const std::vector<Event>& sensitive,
                                                            precision_options options = {}) const {
    const auto& source = as_nfa(coarse);
    const auto marked = detail::marks_of(source.events(), sensitive);
    monitor<Event> watcher(finer);
    const std::uint64_t wanted = std::exchange(options.samples, 20 * options.samples);
    std::uint64_t draws = 0;
    std::uint64_t agreed = 0;
    const auto status = sample_walks(source.structure(), options, [&](detail::id_span ids) {
      if (holds_marked(ids, marked)) {
        const auto trace = source.events().spell(ids);
        agreed += watcher.check(trace).accepted() == contains(trace) ? 1U : 0U;
        ++draws;
      }
      return draws < wanted;
    });
    if (!status) {
      return status.error();
    }
    return draws == 0 ? std::nullopt : std::optional(detail::sampled_share(agreed, draws));
  }

  /// Whether the log has this trace.
  [[nodiscard]] bool contains(const std::vector<Event>& trace) const {
    state_id node = 0;
    for (auto value = trace.begin(); value != trace.end() && node != no_id; ++value) {
      node = tree_.child(node, events_.id_of(*value));
    }
    return node != no_id && tree_.mark(node) == label::positive;
  }

  /// The number of distinct prefixes in the log, to which the cost of `measure` is proportional.
  [[nodiscard]] std::size_t prefix_count() const { return tree_.size(); }

 private:
  template <class Alphabet>
  [[nodiscard]] std::vector<event_id> ids_in(const Alphabet& theirs) const {
    std::vector<event_id> ids;
    for (const Event& value : events_) {
      ids.push_back(theirs.id_of(value));
    }
    return ids;
  }

  static bool holds_marked(detail::id_span trace, const std::vector<bool>& marked) {
    return std::ranges::any_of(trace, [&](event_id id) { return marked[id]; });
  }

  template <class Graph, class Visit>
  static result<> sample_walks(const Graph& structure, const precision_options& options,
                               Visit visit) {
    detail::id_walker walks(structure, {walk_kind::uniform, options.seed});
    for (std::uint64_t drawn = 0; drawn < options.samples; ++drawn) {
      const auto trace = options.control.proceed_cheaply({"sampling", drawn, options.samples})
                             ? walks.next()
                             : detail::cancelled("sampling");
      if (!trace || !visit(*trace)) {
        return trace ? result<>() : trace.error();
      }
    }
    return {};
  }

  /// The chance of a trace of the log, and of one that holds a marked event.
  std::pair<double, double> log_chances(detail::subsets<graph<>>& sets,
                                        const std::vector<event_id>& ids,
                                        const std::vector<bool>& marked,
                                        const run_control& control) const {
    struct visit {
      state_id node;
      state_id subset;
      double chance;
      bool is_marked;
    };
    std::pair<double, double> sums;
    std::vector<visit> stack{{0, sets.start(), 1, false}};
    for (std::uint64_t step = 0; !stack.empty() && control.proceed_cheaply({"measuring", step});
         ++step) {
      const visit here = stack.back();
      stack.pop_back();
      const bool stops = sets.is_accepting(here.subset);
      const double each = here.chance / static_cast<double>(std::max<std::size_t>(
                                            1, sets.moves(here.subset).size() + (stops ? 1 : 0)));
      if (stops && tree_.mark(here.node) == label::positive) {
        sums.first += each;
        sums.second += here.is_marked ? each : 0;
      }
      for (state_id child = tree_.first_child(here.node);
           each != 0 && child < tree_.first_child(here.node + 1); ++child) {
        const event_id event = ids[tree_.event(child)];
        if (const state_id next = sets.next(here.subset, event); next != sets.dead) {
          stack.push_back({child, next, each, here.is_marked || marked[event]});
        }
      }
    }
    return sums;
  }

  alphabet<Event> events_;
  prefix_tree tree_;
};

template <class Event, class Index, class Allocator>
precision_meter(const trace_log<Event, Index, Allocator>&) -> precision_meter<Event>;

}  // namespace tracefold
