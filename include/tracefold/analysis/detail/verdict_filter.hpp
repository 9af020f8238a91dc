#pragma once

#include <memory>

#include <range/v3/view/filter.hpp>

#include <tracefold/analysis/monitor.hpp>

namespace tracefold::detail {

/// An adaptor that keeps the traces which `model` accepts, or those which it rejects.
template <class Automaton, class Projection>
auto with_verdict(const Automaton& model, Projection projection, bool accepted) {
  const auto watcher = std::make_shared<monitor<event_t<Automaton>>>(model);
  return ranges::views::filter([watcher, projection, accepted](auto&& trace) -> bool {
    return watcher->check(trace, projection).accepted() == accepted;
  });
}

}  // namespace tracefold::detail
