#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/automata/partition.hpp>
#include <tracefold/tails/horizons.hpp>

namespace tracefold::io {

/// Horizons as data, which can be saved.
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

/// A model over event names, with what a file records about its making.
struct saved_model {
  nfa<std::string> automaton;
  std::string method{};
  std::optional<named_horizons> tail_horizons{};
  /// The states that a reduction made out of several, in rising order.
  std::vector<state_id> merged_states{};
};

/// The blocks of more than one state.
inline std::vector<state_id> merged_states(const partition<>& blocks) {
  std::vector<state_id> merged;
  for (state_id block = 0; block < blocks.block_count(); ++block) {
    if (blocks.block(block).size() > 1) {
      merged.push_back(block);
    }
  }
  return merged;
}

}  // namespace tracefold::io
