#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <graphviz/cgraph.h>

#include <tracefold/io/detail/models/exchange.hpp>

namespace tracefold::io::detail {

inline std::string_view dot_attribute(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value == nullptr ? "" : value;
}

/// The ASCII character that an entity such as `&lt;` stands for, or 0.
inline char entity_character(std::string_view entity) {
  if (entity.starts_with("&#")) {
    const auto code = parse_number(entity.substr(2, entity.size() - 3)).value_or(0);
    return static_cast<char>(code < 0x80 ? code : 0);
  }
  constexpr std::array<std::string_view, 4> named = {"&amp;", "&lt;", "&gt;", "&quot;"};
  return std::array{
      '&', '<', '>', '"',
      '\0'}[static_cast<std::size_t>(std::ranges::find(named, entity) - named.begin())];
}

/// The text that Graphviz draws for a label.
inline std::string dot_unescape(std::string_view label) {
  std::string text;
  while (!label.empty()) {
    const std::string_view entity =
        label.substr(0, label.starts_with('&') ? label.substr(0, 8).find(';') + 1 : 0);
    const char character = entity_character(entity);
    text += character != 0 ? character : label[0];
    label.remove_prefix(character != 0 ? entity.size() : label.starts_with("\\\\") ? 2 : 1);
  }
  return text;
}

/// A node that nothing enters, and that only edges without labels leave, points at initial states.
inline bool is_start_marker(Agraph_t* graph, Agnode_t* node) {
  bool is_marker = agfstin(graph, node) == nullptr && agfstout(graph, node) != nullptr;
  for (Agedge_t* out = agfstout(graph, node); is_marker && out != nullptr;
       out = agnxtout(graph, out)) {
    is_marker = dot_attribute(out, "label").empty();
  }
  return is_marker;
}

inline result<nfa<std::string>> automaton_of(Agraph_t* graph) {
  named_states_builder builder;
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    if (!is_start_marker(graph, node)) {
      const state_id state = builder.state(agnameof(node));
      if (dot_attribute(node, "shape") == "doublecircle" ||
          dot_attribute(node, "peripheries") == "2") {
        builder.add_accepting(state);
      }
    }
  }
  for (Agnode_t* node = agfstnode(graph); node != nullptr; node = agnxtnode(graph, node)) {
    const bool is_marker = is_start_marker(graph, node);
    for (Agedge_t* out = agfstout(graph, node); out != nullptr; out = agnxtout(graph, out)) {
      const state_id target = builder.state(agnameof(aghead(out)));
      if (is_marker) {
        builder.add_initial(target);
      } else if (const auto cause =
                     builder.connect(builder.state(agnameof(node)),
                                     dot_unescape(dot_attribute(out, "label")), target)) {
        return error{"from " + quote(agnameof(node)) + ", " + *cause};
      }
    }
  }
  auto model = builder.build();
  if (agisdirected(graph) == 0 || (model.initial_count() == 0 && model.state_count() != 0)) {
    return error{
        "an automaton is a digraph with an edge without a label from a start node, such as "
        "__start0, to each initial state"};
  }
  return model;
}

}  // namespace tracefold::io::detail
