#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/ensemble/ensemble.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/shell.hpp>
#include <tracefold/reduce/reduce.hpp>
#include <tracefold/stats/log_profile.hpp>
#include <tracefold/tails/horizons.hpp>

namespace tracefold::io {

/// Horizons over event names, in a form that can be saved and compared.
struct named_horizons {
  std::size_t k = 2;
  std::map<std::string, std::size_t> k_for{};

  [[nodiscard]] horizons<std::string> policy() const {
    std::map<std::size_t, std::vector<std::string>> events_by_k;
    for (const auto& [name, own_k] : k_for) {
      events_by_k[own_k].push_back(name);
    }
    horizons<std::string> built(k);
    for (const auto& [own_k, names] : events_by_k) {
      built = built.with(own_k, names);
    }
    return built;
  }

  friend bool operator==(const named_horizons&, const named_horizons&) = default;
};

/// The tool's options that give these horizons. Linear.
inline std::string horizon_options(const named_horizons& horizons) {
  std::string options = detail::concat("-k ", horizons.k);
  for (const auto& [name, k] : horizons.k_for) {
    detail::append(options, " --k-for ", shell_word(detail::concat(k, ':', name)));
  }
  return options;
}

/// A model over event names, with what a file records about its making.
struct saved_model {
  ensemble<nfa<std::string>> automata;  ///< Of one member, for a single model.
  std::string method{};
  std::optional<named_horizons> tail_horizons{};
  /// The states of a single model that a reduction made out of several, in rising order.
  std::vector<state_id> merged_states{};
  /// How the log's events were named. Read new logs with this as `read_options::naming`.
  event_naming naming = event_naming::plain;
  /// The rules, steps and usual scores of the log, if `infer_model` has made the model.
  std::optional<log_profile<std::string>> profile{};
  /// The options that its log needed, if any. Read new logs with this as `read_options::saved`.
  std::shared_ptr<const read_options> reading{};

  /// Reduces `model`, and keeps the result as `automata`. It returns the blocks of merged states,
  /// if the reduction has any, and updates `merged_states`, which must refer to `model`. The cost
  /// is that of `tracefold::reduce`.
  template <automaton Automaton>
  std::optional<partition<>> hold_reduced(const Automaton& model, const reduce_options& options) {
    auto reduced = tracefold::reduce(model, options);
    automata = std::move(reduced.model);
    reduced.blocks ? mark_merged(*reduced.blocks) : merged_states.clear();
    return std::move(reduced.blocks);
  }

  /// The same for each member. For a single model it returns the blocks, if there are any.
  std::optional<partition<>> reduce(const reduce_options& options) {
    if (automata.members().size() == 1) {
      return hold_reduced(automata.best_member(), options);
    }
    std::vector<nfa<std::string>> members;
    for (const auto& member : automata.members()) {
      members.push_back(tracefold::reduce(member, options).model);
    }
    automata = {std::move(members), automata.rule()};
    merged_states.clear();
    return std::nullopt;
  }

 private:
  void mark_merged(const partition<>& blocks) {
    for (state_id& state : merged_states) {
      state = blocks.block_of(state);
    }
    for (state_id block = 0; block < blocks.block_count(); ++block) {
      if (blocks.block(block).size() > 1) {
        merged_states.push_back(block);
      }
    }
    tracefold::detail::make_set(merged_states);
  }
};

}  // namespace tracefold::io
