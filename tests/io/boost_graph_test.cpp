#include <boost/graph/adjacency_list.hpp>
#include <doctest/doctest.h>

#include <tracefold/io/boost_graph.hpp>
#include <tracefold/reduce/reduce.hpp>

TEST_CASE("a Boost.Graph is an automaton") {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, char> calls(
      4);
  add_edge(0, 1, 'a', calls);
  add_edge(0, 2, 'a', calls);
  add_edge(1, 3, 'b', calls);
  add_edge(2, 3, 'c', calls);
  const tracefold::boost_graph view{calls, [&](auto edge) { return calls[edge]; },
                                    [](auto node) { return node == 0; },
                                    [](auto node) { return node == 3; }};
  const auto reduced = tracefold::reduce(view);
  CHECK(reduced.blocks->block_of(1) == reduced.blocks->block_of(2));
  CHECK(reduced.model.accepts({'a', 'c'}));
}
