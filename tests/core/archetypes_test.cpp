#include <chrono>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/tracefold.hpp>

#include "support/random.hpp"

namespace {

// Each type here has only what its concept asks for.

/// A range that can be read once, and whose iterator has no member types.
class read_once {
 public:
  struct position {
    const char* at;
    char operator*() const { return *at; }
    void operator++() { ++at; }
    bool operator!=(std::nullptr_t) const { return *at != '\0'; }
  };
  explicit read_once(const char* text) : text_(text) {}
  read_once(const read_once&) = delete;
  position begin() { return {std::exchange(text_, "")}; }
  static std::nullptr_t end() { return nullptr; }

 private:
  const char* text_;
};

/// Accepts any number of `a` and then one `b`.
struct bare_graph {};

struct bare_horizons {
  unsigned operator()(char event) const { return event == 'b' ? 2 : 1; }
  [[nodiscard]] static unsigned default_k() { return 1; }
  [[nodiscard]] static unsigned max_k() { return 2; }
};

}  // namespace

template <>
struct tracefold::automaton_traits<bare_graph> {
  using event_type = char;
  static std::size_t state_count(bare_graph /*graph*/) { return 2; }
  static bool is_initial(bare_graph /*graph*/, std::size_t state) { return state == 0; }
  static bool is_accepting(bare_graph /*graph*/, std::size_t state) { return state == 1; }
  static std::vector<std::pair<char, int>> transitions(bare_graph /*graph*/, std::size_t state) {
    return state == 0 ? std::vector<std::pair<char, int>>{{'a', 0}, {'b', 1}}
                      : std::vector<std::pair<char, int>>{};
  }
};

namespace {

static_assert(tracefold::trace_range<read_once> && tracefold::automaton<bare_graph>);
static_assert(tracefold::horizon_policy<bare_horizons, char> &&
              tracefold::stoppable<test::always_stop>);

TEST_CASE("a trace that can be read once is enough") {
  tracefold::trace_log<char> log;
  log.add(read_once("aab"));
  const auto model = tracefold::k_tails(log, 1);
  CHECK(model.accepts(read_once("ab")));
  CHECK(tracefold::monitor(model).check(read_once("aa")).reason == tracefold::rejection::early_end);
  CHECK(tracefold::paths_of(model, read_once("ab")).size() == 2);
}

TEST_CASE("an adapted graph serves wherever an automaton is taken") {
  const bare_graph graph;
  CHECK(tracefold::as_nfa(graph) == tracefold::nfa_builder<char>()
                                        .add_initial(0)
                                        .add_accepting(1)
                                        .add_transition(0, 'b', 1)
                                        .add_transition(0, 'a', 0)
                                        .build());
  CHECK(tracefold::walker(graph).next().value().back() == 'b');
  CHECK(tracefold::paths_of(graph, std::string("aab")).size() == 3);
  CHECK(tracefold::complement(graph).value().accepts({'b', 'a'}));
  CHECK(tracefold::equivalent(graph, tracefold::reduce(graph).model).value());
  const auto own = tracefold::as_nfa(graph);
  CHECK(&tracefold::as_nfa(own) == &own);
}

TEST_CASE("a horizon policy of one's own gives the model of the same horizons") {
  const auto log = tracefold::make_log(test::dice(1).log(20, 3, 6));
  CHECK(tracefold::mk_tails(log, bare_horizons{}) ==
        tracefold::mk_tails(log, tracefold::horizons<char>(1).with(2, 'b')));
}

TEST_CASE("a deadline asks to stop once its time has passed, and the error says so") {
  CHECK_FALSE(tracefold::deadline(std::chrono::hours(1)).stop_requested());
  const auto stopped = tracefold::determinize(
      bare_graph{}, {.control = {tracefold::deadline(std::chrono::seconds(0))}});
  CHECK(stopped.error().code == tracefold::errc::cancelled);
  CHECK_THROWS_AS(stopped.value(), tracefold::error_exception);
}

}  // namespace
