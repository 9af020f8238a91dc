#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io {

/// The input of an event that is named `input/output`, which is split at its first `/`. Linear.
inline std::string_view input_in(std::string_view name) { return name.substr(0, name.find('/')); }

/// The output of such an event. Linear.
inline std::string_view output_in(std::string_view name) {
  return name.substr(std::min(input_in(name).size() + 1, name.size()));
}

/// `input` as it stands in such a name, with `\x2f` for each `/`. Linear.
inline std::string escaped_input(std::string_view input) {
  std::string text;
  for (const char byte : input) {
    byte == '/' ? detail::append_escaped(text, byte) : detail::append(text, byte);
  }
  return text;
}

/// Whether `model` is a Mealy machine: each event is `input/output`, every state accepts, and none
/// has two transitions for one input. Takes O(m log m).
inline bool is_mealy(const nfa<std::string>& model) {
  const auto has_output = [](const std::string& name) { return input_in(name) != name; };
  bool fits = model.initial_count() == 1 && model.accepting_count() == model.state_count() &&
              model.transition_count() != 0 && std::ranges::all_of(model.events(), has_output);
  for (state_id state = 0; fits && state < model.state_count(); ++state) {
    std::set<std::string_view> inputs;
    for (const auto step : model.transitions(state)) {
      fits &= inputs.insert(input_in(step.event)).second;
    }
  }
  return fits;
}

}  // namespace tracefold::io
