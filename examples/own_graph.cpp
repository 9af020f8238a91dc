// Reduces a graph of the user's own type, and reads the result back as groups of its nodes.
#include <cstddef>
#include <iostream>
#include <utility>
#include <vector>

#include <tracefold/reduce/invariant.hpp>

struct flow_node {
  bool returns = false;
  std::vector<std::pair<char, std::size_t>> calls{};
};
using flow_graph = std::vector<flow_node>;

template <>
struct tracefold::automaton_traits<flow_graph> {
  using event_type = char;
  static std::size_t state_count(const flow_graph& nodes) { return nodes.size(); }
  static bool is_initial(const flow_graph& /*nodes*/, std::size_t node) { return node == 0; }
  static bool is_accepting(const flow_graph& nodes, std::size_t node) {
    return nodes[node].returns;
  }
  static const auto& transitions(const flow_graph& nodes, std::size_t node) {
    return nodes[node].calls;
  }
};

int main() {
  const flow_graph nodes = {{.calls = {{'a', 1}, {'a', 2}}},
                            {.calls = {{'b', 3}}},
                            {.calls = {{'c', 3}}},
                            {.returns = true}};
  const auto groups = tracefold::left_invariant(nodes);
  for (const auto group : groups.blocks()) {
    for (const auto node : group) {
      std::cout << node << ' ';
    }
    std::cout << '\n';
  }
  return groups.block_of(1) == groups.block_of(2) ? 0 : 1;
}
