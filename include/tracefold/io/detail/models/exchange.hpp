#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/automata/detail/empty_moves.hpp>
#include <tracefold/automata/nfa.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/text.hpp>

// What the text formats for automata share.
namespace tracefold::io::detail {

/// The byte that `text` spells at its start as \xNN, if it does.
inline std::optional<char> escaped_byte(std::string_view text) {
  unsigned value = 0;
  const bool fits = text.size() >= 4 && text.starts_with("\\x") &&
                    std::from_chars(&text[2], text.data() + 4, value, 16).ptr == text.data() + 4;
  return fits ? std::optional(static_cast<char>(value)) : std::nullopt;
}

/// Each event's name, with \xNN for control characters and the bytes in `special`, and for the
/// first byte of a name that `is_reserved`.
template <class IsReserved>
std::vector<std::string> escaped_names(const nfa<std::string>& model, std::string_view special,
                                       IsReserved is_reserved) {
  std::vector<std::string> names;
  for (const std::string_view name : model.events()) {
    std::string& out = names.emplace_back();
    for (std::size_t i = 0; i < name.size(); ++i) {
      if (static_cast<unsigned char>(name[i]) < ' ' ||
          special.find(name[i]) != std::string_view::npos || escaped_byte(name.substr(i)) ||
          (i == 0 && is_reserved(name))) {
        append_escaped(out, name[i]);
      } else {
        out += name[i];
      }
    }
  }
  return names;
}

inline std::string unescaped_name(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    const auto byte = escaped_byte(text);
    name += byte.value_or(text[0]);
    text.remove_prefix(byte ? 4 : 1);
  }
  return name;
}

/// An automaton of the same language with exactly one initial state, which may be a new one.
inline nfa<std::string> with_one_start(const nfa<std::string>& model) {
  if (model.initial_count() == 1) {
    return model;
  }
  graph_draft draft = model.structure().draft();
  const auto start = static_cast<state_id>(draft.states++);
  for (const endpoint& old : std::exchange(draft.initial, {{start}})) {
    for (const auto& step : model.structure().arcs(old.state)) {
      draft.edges.push_back({start, step.event, step.target});
    }
    if (model.is_accepting(old.state)) {
      draft.accepting.push_back({start});
    }
  }
  return model.rebuilt(draft);
}

/// Builds an automaton from a file in which states have names. They are numbered by appearance.
class named_states_builder : public nfa_builder<std::string> {
 public:
  state_id state(std::string_view name) {
    const state_id number = states_.intern(name);
    add_state(number);
    return number;
  }

  /// The cause, if `name` is no name for an event.
  std::optional<std::string> connect(state_id source, std::string_view name, state_id target) {
    if (name.empty() || !is_text(name)) {
      return name.empty() ? "a transition has no event" : quote(name) + " is not UTF-8 text";
    }
    add_transition(source, name, target);
    return std::nullopt;
  }

  void add_empty_move(state_id source, state_id target) {
    add_state(std::max(source, target));
    empty_moves_.push_back({source, target});
  }

  /// The automaton, with its empty moves removed.
  [[nodiscard]] result<nfa<std::string>> finish() const {
    nfa<std::string> model = build();
    if (empty_moves_.empty()) {
      return model;
    }
    auto plain = without_empty_moves(model.structure(), empty_moves_);
    return plain ? result<nfa<std::string>>(model.rebuilt(std::move(*plain))) : plain.error();
  }

 private:
  alphabet<std::string> states_;
  std::vector<empty_move> empty_moves_;
};

}  // namespace tracefold::io::detail
