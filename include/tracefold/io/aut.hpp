#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/models/aut_reader.hpp>
#include <tracefold/io/detail/models/exchange.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// In `.aut` every state accepts. Where some do not, those that do have a loop with this label.
inline constexpr std::string_view aut_accept_label = "__accept__";

/// The automaton in the Aldebaran format. Several initial states become one new one. Linear.
inline std::string write_aut(const nfa<std::string>& given) {
  const nfa<std::string> model = detail::with_one_start(given);
  const auto names = detail::escaped_names(model, "\"", [](std::string_view name) {
    return name == aut_accept_label || detail::is_internal_action(name);
  });
  std::vector<std::size_t> marked;
  for (const endpoint& point : model.structure().accepting()) {
    marked.push_back(point.state);
  }
  std::size_t states = model.state_count();
  if (marked.size() == states) {
    marked.clear();
  } else if (marked.empty()) {
    marked.push_back(states++);
  }
  std::string out = detail::concat("des (", model.structure().initial()[0].state, ", ",
                                   model.transition_count() + marked.size(), ", ", states, ")\n");
  model.structure().for_each_edge([&](const edge& step) {
    detail::append(out, '(', step.source, ", \"", names[step.event], "\", ", step.target, ")\n");
  });
  for (const std::size_t state : marked) {
    detail::append(out, '(', state, ", \"", aut_accept_label, "\", ", state, ")\n");
  }
  return out;
}

/// Reads the Aldebaran format, and `aut_accept_label`. The internal actions `tau` and `i` are no
/// events, and are removed. Linear, apart from that removal, which has a limit.
inline result<nfa<std::string>> read_aut(source& input) {
  return detail::aut_reader(input, aut_accept_label).run();
}

}  // namespace tracefold::io
