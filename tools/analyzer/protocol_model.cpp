#include "protocol_model.hpp"

#include <cstddef>
#include <deque>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <tracefold/automata/minimize.hpp>
#include <tracefold/merge/label_evidence.hpp>
#include <tracefold/merge/merge_states.hpp>

namespace protocols {
namespace {

/// The end of a handle's life, as an event, so that a leak is a run with a forbidden event too.
constexpr step ending{path_end};

/// A run so far, and the level of each flag after it.
struct situation {
  std::vector<step> run;
  std::vector<level> levels;
};

/// Runs that the habits have labelled, each bad one cut after its first forbidden event.
class labelled_runs {
 public:
  labelled_runs(const habits& known, std::span<const step> calls, const event_set& creations)
      : flags_(known.flags),
        creations_(creations),
        calls_(calls.begin(), calls.end()),
        start_{{}, std::vector(flags_.size(), level::off)} {
    calls_.push_back(ending);
    for (const path& one : known.paths) {
      if (one.start == origin::fresh) {
        add_path(one);
      }
    }
    add_probes();
  }

  [[nodiscard]] const tracefold::sample<step>& sample() const { return sample_; }

 private:
  /// The situation after `call`, if that keeps the habits and the handle lives on. Either way the
  /// run is added.
  std::optional<situation> try_call(situation now, step call) {
    bool is_allowed = !creations_.contains(call.event) || now.levels == start_.levels;
    for (std::size_t i = 0; i < flags_.size(); ++i) {
      is_allowed &= flags_[i].allows(now.levels[i], call.event);
      now.levels[i] = flags_[i].after(now.levels[i], call);
    }
    now.run.push_back(call);
    sample_.add(now.run, is_allowed ? tracefold::label::positive : tracefold::label::negative);
    return is_allowed && call != ending ? std::optional(std::move(now)) : std::nullopt;
  }

  void add_path(const path& one) {
    std::optional<situation> now = start_;
    for (auto call = one.steps.begin(); now && call != one.steps.end(); ++call) {
      now = try_call(*now, *call);
    }
    if (now && one.is_complete) {
      try_call(*now, ending);
    }
  }

  /// Real code tries few of the calls in each situation, and a learner would have to guess the
  /// rest. So every two calls are tried after the shortest run to each situation.
  void add_probes() {
    std::set<std::vector<level>> seen{start_.levels};
    for (std::deque waiting{start_}; !waiting.empty(); waiting.pop_front()) {
      for (const step first : calls_) {
        const auto next = try_call(waiting.front(), first);
        if (next && seen.insert(next->levels).second) {
          waiting.push_back(*next);
        } else if (next) {
          std::ranges::for_each(calls_, [&](step second) { try_call(*next, second); });
        }
      }
    }
  }

  const std::vector<flag>& flags_;
  const event_set& creations_;
  std::vector<step> calls_;
  situation start_;
  tracefold::sample<step> sample_;
};

}  // namespace

tracefold::nfa<step> learn_model(const habits& known, std::span<const step> calls,
                                 const event_set& creations) {
  const auto safety = tracefold::merge_states(labelled_runs(known, calls, creations).sample(),
                                              tracefold::edsm_evidence{}, tracefold::all_blues{},
                                              {.prefix_closed = true})
                          .model;
  tracefold::nfa_builder<step> builder;
  builder.add_initial(0);
  for (const auto taken : safety.transitions()) {
    taken.event == ending ? builder.add_accepting(taken.source)
                          : builder.add_transition(taken.source, taken.event, taken.target);
  }
  return tracefold::minimize(builder.build()).value();
}

}  // namespace protocols
