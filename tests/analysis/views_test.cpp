#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include <range/v3/view/take.hpp>

#include <tracefold/tracefold.hpp>

#include "support/random.hpp"

namespace {

template <class Traces>
test::words as_words(Traces&& traces) {
  test::words all;
  for (const auto& trace : traces) {
    all.emplace_back(trace.begin(), trace.end());
  }
  return all;
}

template <class Value>
std::string printed(const Value& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

TEST_CASE("the views of traces agree with trying every word") {
  const test::words all = test::all_words(2, 6);
  test::for_seeds(200, [&](test::dice& random) {
    const auto model = random.automaton(5, 2);
    test::words accepted = all;
    std::erase_if(accepted, [&](const test::word& trace) { return !model.accepts(trace); });
    CHECK(as_words(all | tracefold::views::accepted_by(model)) == accepted);
    CHECK(as_words(all | tracefold::views::rejected_by(model)).size() ==
          all.size() - accepted.size());
    test::words listed = as_words(tracefold::views::accepted_traces(model) |
                                  ranges::views::take(accepted.size() + 1));
    if (listed.size() > accepted.size()) {
      CHECK(listed.back().size() > 6);
      listed.pop_back();
    }
    CHECK(listed == accepted);
    const auto opposite = tracefold::complement(model, {'a', 'b'}).value();
    CHECK(as_words(all | tracefold::views::rejected_by(opposite)) == accepted);
  });
}

using state_path = std::vector<tracefold::state_id>;

/// The states along each accepting path, found by extending every path.
std::multiset<state_path> every_path(const test::letter_nfa& model, const test::word& trace) {
  std::multiset<state_path> paths;
  for (const auto& start : model.structure().initial()) {
    paths.insert({start.state});
  }
  for (const char event : trace) {
    for (const state_path& path : std::exchange(paths, {})) {
      for (const auto step : model.transitions(path.back())) {
        state_path longer = path;
        longer.push_back(step.target);
        step.event == event ? void(paths.insert(longer)) : void();
      }
    }
  }
  std::erase_if(paths, [&](const state_path& path) { return !model.is_accepting(path.back()); });
  return paths;
}

TEST_CASE("the paths of a trace are those that extending every path finds") {
  test::for_seeds(500, [](test::dice& random) {
    const auto model = random.automaton(4, 2);
    const test::word trace = random.trace(2, 4) + 'a';
    std::multiset<state_path> found;
    std::set<std::tuple<std::size_t, tracefold::state_id, tracefold::state_id>> steps;
    for (const auto& path : tracefold::views::paths(model, trace)) {
      state_path states = {path[0].source};
      for (const tracefold::edge& step : path) {
        steps.emplace(states.size(), step.source, step.target);
        states.push_back(step.target);
      }
      found.insert(states);
    }
    REQUIRE(found == every_path(model, trace));
    CHECK((found.empty() || tracefold::paths_of(model, trace).size() == steps.size()));
  });
}

TEST_CASE("a rejected trace has the transitions of its longest prefix") {
  CHECK(tracefold::paths_of(tracefold::k_tails(tracefold::make_log(test::words{"abc"}), 1),
                            std::string("abx"))
            .size() == 2);
}

TEST_CASE("an interleaved stream is grouped by its key") {
  using call = std::pair<int, char>;
  const std::vector<call> calls = {{7, 'a'}, {3, 'x'}, {7, 'b'}, {3, 'y'}, {5, 'z'}};
  const auto wanted = tracefold::make_log(test::words{"ab", "xy", "z"});
  CHECK(tracefold::make_log(calls | tracefold::views::grouped_by(&call::first), &call::second) ==
        wanted);
  auto of_temporary = std::vector(calls) | tracefold::views::grouped_by(&call::first);
  CHECK(tracefold::make_log(of_temporary, &call::second) == wanted);
  CHECK(wanted != tracefold::make_log(test::words{"ab", "xz", "y"}));
}

TEST_CASE("a view of a temporary does not dangle") {
  const auto log = [] { return tracefold::make_log(test::words{"ab", "ac"}); };
  const auto model = [&] { return tracefold::k_tails(log(), 2); };
  std::multiset<char> events;
  for (const auto step : tracefold::reduce(model()).model.transitions()) {
    events.insert(step.event);
  }
  for (const char event : model().events()) {
    events.insert(event);
  }
  CHECK(events == std::multiset{'a', 'a', 'b', 'b', 'c', 'c'});
  auto windows = model().windows();
  CHECK(as_words(windows) == test::words{"", "ab", "ac", "b", "c"});
  auto traces = log().traces();
  CHECK(as_words(traces) == test::words{"ab", "ac"});
  std::size_t states = 0;
  for (const auto block : tracefold::past_equivalence(model()).blocks()) {
    states += block.size();
  }
  CHECK(states == 5);
}

TEST_CASE("without its rare parts a model rejects the odd traces, and it needs counts for that") {
  const auto model = tracefold::k_tails(tracefold::make_log(test::words{"ab", "ab", "ac"}), 1);
  CHECK(as_words(tracefold::views::accepted_traces(tracefold::without_rare(model, 2))) ==
        test::words{"ab"});
  const auto uncounted = tracefold::determinize(model).value();
  CHECK(tracefold::try_without_rare(uncounted, 2).error().code == tracefold::errc::no_counts);
  CHECK_THROWS_AS((void)tracefold::without_rare(uncounted, 2), tracefold::error_exception);
}

TEST_CASE("values print as text") {
  const auto log = tracefold::make_log(test::words{"ab", "ab"});
  const auto model = tracefold::k_tails(log, 1);
  CHECK(printed(log) == "a b\na b\n");
  CHECK(printed(model) == "initial: 1\naccepting: 0\n1 -a-> 2 (2)\n2 -b-> 0 (2)\n");
  CHECK(printed(tracefold::past_equivalence(model)) == "{0} {1} {2}");
  tracefold::monitor watcher(model);
  CHECK(watcher.push(std::pair(1, 'a'), &std::pair<int, char>::second));
  CHECK(printed(watcher.current()) == "rejected: early end at position 1");
}

TEST_CASE("each class has its own scores, and a share of nothing has none") {
  const tracefold::confusion counts{
      .true_positives = 90, .false_negatives = 0, .false_positives = 2, .true_negatives = 8};
  CHECK(counts.of(tracefold::label::negative).recall == 0.8);
  CHECK(counts.of(tracefold::label::negative).precision == 1.0);
  CHECK(counts.of(tracefold::label::positive).precision == 90.0 / 92);
  CHECK_FALSE(tracefold::confusion{.true_positives = 1}.of(tracefold::label::negative).recall);
}

}  // namespace
