#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/core/alphabet.hpp>

#include "observer.hpp"
#include "trace_files.hpp"

namespace protocols {

/// Gathers the distinct traces of one translation unit. A handle's progress is a node in a tree of
/// them.
class trace_collector final : public handle_observer {
 public:
  std::optional<progress> begin(const std::string& kind, origin start,
                                const std::string& event) override {
    // Any number or string could be a borrowed handle, and those would drown the real ones.
    if (is_untyped(kind) && !is_creation(event)) {
      return std::nullopt;
    }
    return progress{nodes_.intern({tracefold::no_id, kind, static_cast<signs>(start)})};
  }

  std::optional<progress> advance(const progress& so_far, const std::string& event, signs result,
                                  const std::string& function) override {
    const auto repeats = [&](std::uint32_t number) {
      return nodes_[number].name == event && nodes_[number].result == result;
    };
    // A third equal call in a row shows nothing new, and leaving it out lets paths join.
    const std::uint32_t parent = nodes_[so_far.number].parent;
    if (parent != tracefold::no_id && repeats(so_far.number) && repeats(parent)) {
      return so_far;
    }
    const std::uint32_t number = nodes_.intern({so_far.number, event, result});
    reached_[function].try_emplace(number, false);
    return progress{number};
  }

  std::optional<fault> finish(const progress& so_far, const std::string& function) override {
    reached_[function][so_far.number] = true;
    return std::nullopt;
  }

  /// The complete traces, and the others that no longer one continues.
  [[nodiscard]] std::set<handle_trace> traces() const {
    std::set<handle_trace> all;
    for (const auto& [function, numbers] : reached_) {
      std::set<std::uint32_t> continued;
      for (const auto& [number, is_complete] : numbers) {
        continued.insert(nodes_[number].parent);
      }
      for (const auto& [number, is_complete] : numbers) {
        if (is_complete || !continued.contains(number)) {
          all.insert(trace_to(number, function, is_complete));
        }
      }
    }
    return all;
  }

 private:
  /// A call. A root has the handle's kind as its name, and its origin as its result.
  struct node {
    std::uint32_t parent;
    std::string name;
    signs result;

    friend auto operator<=>(const node&, const node&) = default;
  };

  [[nodiscard]] handle_trace trace_to(std::uint32_t number, const std::string& function,
                                      bool is_complete) const {
    std::vector<std::pair<std::string, signs>> calls;
    for (; nodes_[number].parent != tracefold::no_id; number = nodes_[number].parent) {
      calls.emplace_back(nodes_[number].name, nodes_[number].result);
    }
    return {nodes_[number].name,
            function,
            static_cast<origin>(nodes_[number].result),
            {calls.rbegin(), calls.rend()},
            is_complete};
  }

  tracefold::alphabet<node> nodes_;
  std::map<std::string, std::map<std::uint32_t, bool>>
      reached_;  // By function: whether a trace ends at the node.
};

}  // namespace protocols
