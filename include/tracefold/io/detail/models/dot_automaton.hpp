#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <graphviz/cgraph.h>

#include <tracefold/io/detail/models/dot_labels.hpp>
#include <tracefold/io/detail/models/exchange.hpp>

namespace tracefold::io::detail {

inline std::string_view dot_attribute(void* object, std::string name) {
  const char* value = agget(object, name.data());
  return value == nullptr ? "" : value;
}

/// Whether `node` only points at initial states. Nothing enters such a node, and either its name
/// starts with `__start` or its edges have no labels.
inline bool is_start_marker(Agraph_t* graph, Agnode_t* node) {
  bool is_marker = agfstin(graph, node) == nullptr && agfstout(graph, node) != nullptr;
  if (std::string_view(agnameof(node)).starts_with("__start")) {
    return agfstin(graph, node) == nullptr;
  }
  for (Agedge_t* out = agfstout(graph, node); is_marker && out != nullptr;
       out = agnxtout(graph, out)) {
    is_marker = trimmed(dot_attribute(out, "label")).empty();
  }
  return is_marker;
}

/// The output of a Moore machine's state, which AALpy writes as the record "name|output".
inline std::optional<std::string> moore_output(Agnode_t* node) {
  const std::string_view label = dot_attribute(node, "label");
  const std::size_t bar = label.find('|');
  if (!dot_attribute(node, "shape").ends_with("record") || bar == std::string_view::npos) {
    return std::nullopt;
  }
  std::string output = dot_unescape(label.substr(bar + 1));
  std::erase_if(output, [](char byte) { return byte == '{' || byte == '}'; });
  return std::string(trimmed(output));
}

/// The events of an edge in a file from another tool. An HTML label "a | b<br/>out" has two:
/// "a/out" and "b/out". An edge into a state of a Moore machine takes that state's output.
inline std::vector<std::string> foreign_events(Agedge_t* edge) {
  std::string_view inputs = dot_attribute(edge, "label");
  const auto plain = [](std::string_view part) { return std::string(trimmed(dot_unescape(part))); };
  const std::size_t line_break = inputs.find("<br");
  if (line_break == std::string_view::npos || aghtmlstr(const_cast<char*>(inputs.data())) == 0) {
    const auto output = moore_output(aghead(edge));
    if (output && !inputs.empty()) {
      return {concat(plain(inputs), '/', *output)};
    }
    // LearnLib puts spaces around the slash, and AALpy does not.
    const std::size_t slash = inputs.find('/');
    const bool is_spaced = slash != std::string_view::npos &&
                           inputs.substr(0, slash).ends_with(' ') &&
                           inputs.substr(slash).starts_with("/ ");
    return {is_spaced ? concat(plain(inputs.substr(0, slash)), '/', plain(inputs.substr(slash + 1)))
                      : plain(inputs)};
  }
  const std::string output = plain(inputs.substr(inputs.find('>', line_break) + 1));
  std::vector<std::string> events;
  for (inputs = inputs.substr(0, line_break); !inputs.empty();) {
    const std::string_view first = inputs.substr(0, inputs.find('|'));
    events.push_back(concat(plain(first), '/', output));
    inputs.remove_prefix(std::min(first.size() + 1, inputs.size()));
  }
  return events;
}

/// Whether `text` starts as `write_dot` starts a file.
inline bool is_own_dot(std::string_view text) {
  constexpr std::array<std::string_view, 5> start = {"digraph", "model", "{", "s0",
                                                     "[label=\"s0\","};
  const auto words = split_words(text.substr(0, 80));
  return words.size() > start.size() &&
         std::ranges::equal(std::span(words).first(start.size()), start) &&
         (words[5] == "shape=circle];" || words[5] == "shape=doublecircle];");
}

/// Turns a parsed DOT graph into an automaton.
class dot_automaton {
 public:
  /// `is_own` says that `write_dot` wrote the file, so that its labels and marks are exact.
  dot_automaton(Agraph_t* graph, bool is_own) : graph_(graph), is_own_(is_own) {}

  result<nfa<std::string>> build() {
    add_states();
    for (Agnode_t* node = agfstnode(graph_); node != nullptr; node = agnxtnode(graph_, node)) {
      if (const auto cause = add_edges_from(node)) {
        return error{"from " + quote(agnameof(node)) + ", " + *cause};
      }
    }
    if (agisdirected(graph_) == 0 || (!has_start_ && agnnodes(graph_) != 0)) {
      return error{
          "an automaton is a digraph with an edge without a label from a start node, such as "
          "__start0, to each initial state"};
    }
    return builder_.finish();
  }

 private:
  /// Mealy machines and other transition systems mark no state, and there every state accepts.
  void add_states() {
    state_id states = 0;
    bool has_marks = is_own_;
    for (Agnode_t* node = agfstnode(graph_); node != nullptr; node = agnxtnode(graph_, node)) {
      if (is_start_marker(graph_, node)) {
        continue;
      }
      const state_id state = builder_.state(agnameof(node));
      ++states;
      if (lower_case(dot_attribute(node, "shape")).starts_with("double") ||
          dot_attribute(node, "peripheries") == "2") {
        builder_.add_accepting(state);
        has_marks = true;
      }
    }
    for (state_id state = 0; !has_marks && state < states; ++state) {
      builder_.add_accepting(state);
    }
  }

  /// The cause, if an edge is refused.
  std::optional<std::string> add_edges_from(Agnode_t* node) {
    constexpr std::string_view epsilon = "\xCE\xB5";
    const bool is_marker = is_start_marker(graph_, node);
    for (Agedge_t* out = agfstout(graph_, node); out != nullptr; out = agnxtout(graph_, out)) {
      const state_id target = builder_.state(agnameof(aghead(out)));
      if (is_marker) {
        builder_.add_initial(target);
        has_start_ = true;
        continue;
      }
      const state_id source = builder_.state(agnameof(node));
      for (const std::string& name :
           is_own_ ? std::vector{dot_unescape(dot_attribute(out, "label"))} : foreign_events(out)) {
        if (!is_own_ && name == epsilon) {
          builder_.add_empty_move(source, target);
        } else if (auto cause = builder_.connect(source, name, target)) {
          return cause;
        }
      }
    }
    return std::nullopt;
  }

  Agraph_t* graph_;
  bool is_own_;
  bool has_start_ = false;
  named_states_builder builder_;
};

}  // namespace tracefold::io::detail
