#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/core/concepts.hpp>

namespace tracefold {

/// Lets a directed Boost.Graph stand as an automaton, with its vertices numbered as by
/// `vertex(i, graph)` and `get(vertex_index, graph, v)`. It refers to the graph.
///
///     boost_graph view{g, [&](auto edge) { return g[edge].name; },
///                      [&](auto v) { return v == entry; }, [&](auto v) { return g[v].returns; }};
template <class Graph, class EventOf, class IsInitial, class IsAccepting>
struct boost_graph {
  const Graph& graph;
  EventOf event_of;
  IsInitial is_initial;
  IsAccepting is_accepting;
};

template <class Graph, class EventOf, class IsInitial, class IsAccepting>
boost_graph(const Graph&, EventOf, IsInitial, IsAccepting)
    -> boost_graph<Graph, EventOf, IsInitial, IsAccepting>;

template <class Graph, class EventOf, class IsInitial, class IsAccepting>
struct automaton_traits<boost_graph<Graph, EventOf, IsInitial, IsAccepting>> {
  using view = boost_graph<Graph, EventOf, IsInitial, IsAccepting>;
  using event_type = owned_event_t<
      std::invoke_result_t<const EventOf&, typename boost::graph_traits<Graph>::edge_descriptor>>;

  static std::size_t state_count(const view& given) { return num_vertices(given.graph); }
  static bool is_initial(const view& given, std::size_t state) {
    return given.is_initial(vertex(state, given.graph));
  }
  static bool is_accepting(const view& given, std::size_t state) {
    return given.is_accepting(vertex(state, given.graph));
  }

  static auto transitions(const view& given, std::size_t state) {
    std::vector<std::pair<event_type, std::size_t>> found;
    for (auto [out, end] = out_edges(vertex(state, given.graph), given.graph); out != end; ++out) {
      found.emplace_back(given.event_of(*out),
                         get(boost::vertex_index, given.graph, target(*out, given.graph)));
    }
    return found;
  }
};

}  // namespace tracefold
