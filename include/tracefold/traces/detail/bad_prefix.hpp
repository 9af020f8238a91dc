#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/traces/contradiction.hpp>
#include <tracefold/traces/label.hpp>

namespace tracefold::detail {

/// The first negative trace of `traces` that a positive one starts with, and that positive trace.
template <class Tree, class Sample>
std::optional<contradiction> find_bad_prefix(const Tree& tree, const Sample& traces) {
  const auto& log = traces.log();
  auto sorted = log.events().sorted();
  const std::vector<event_id> tree_ids = sorted.absorb(log.events());
  for (std::size_t bad = 0; bad < traces.size(); ++bad) {
    if (traces.labels()[bad] != label::negative) {
      continue;
    }
    state_id node = 0;
    for (const auto id : log.ids(bad)) {
      node = tree.child(node, tree_ids[id]);
    }
    const std::size_t length = log.ids(bad).size();
    for (std::size_t good = 0;
         tree.mark(node) == label::negative && tree.positives(node) != 0 && good < traces.size();
         ++good) {
      if (traces.labels()[good] == label::positive && log.ids(good).size() > length &&
          std::ranges::equal(log.ids(good).first(length), log.ids(bad))) {
        return contradiction{bad, good};
      }
    }
  }
  return std::nullopt;
}

}  // namespace tracefold::detail
