#include <tracefold/io/json.hpp>
#include <tracefold/io/tail_file.hpp>
#include <tracefold/tails/mk_tails.hpp>

#include "support/random.hpp"
#include "support/reading.hpp"

namespace {

tracefold::result<tracefold::io::saved_model> parse_json_model(const std::string& text) {
  auto input = tracefold::io::open_text(text);
  return tracefold::io::read_json(input);
}

TEST_CASE("a saved model comes back whole, and damage never gives another automaton") {
  const test::named_traces runs = {{"say\"hi\"", "\\N", "größe"}, {"\\N", "1", "01"}, {}};
  const tracefold::io::saved_model model{
      tracefold::nfa<std::string>(tracefold::k_tails(tracefold::make_log(runs), 1)),
      "ktails",
      {{1, {{"1", 4}}}},
      {2}};
  const std::string text = tracefold::io::write_json(model);
  CHECK(tracefold::io::write_json(parse_json_model(text).value()) == text);
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    REQUIRE(parse_json_model(text.substr(0, at)).has_error());
    std::string changed = text;
    changed[at] ^= 1;
    if (const auto loaded = parse_json_model(changed)) {
      REQUIRE(loaded->automata.best_member().structure() ==
              model.automata.best_member().structure());
      REQUIRE(std::ranges::equal(loaded->automata.best_member().events(),
                                 model.automata.best_member().events()));
    }
  }
}

TEST_CASE("a saved table comes back whole, and damage never gives another table") {
  tracefold::io::saved_table saved{{1, {{"b", 2}}}};
  for (const auto& trace : test::named_traces{{"a", "b", "c"}, {"b", "b"}, {}}) {
    saved.counted.table.add(trace);
  }
  const std::string text = tracefold::io::write_tails(saved);
  const auto saved_again = [](const std::string& given) {
    auto input = tracefold::io::open_text(given);
    const auto loaded = tracefold::io::read_tails(input);
    return loaded ? tracefold::io::write_tails(*loaded) : "refused";
  };
  CHECK(saved_again(text) == text);
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    REQUIRE(saved_again(text.substr(0, at)) == "refused");
    for (const char byte : std::string("07,] x")) {
      const std::string outcome = saved_again(std::string(text).replace(at, 1, 1, byte));
      REQUIRE((outcome == "refused" || outcome == text));
    }
  }
}

TEST_CASE("a model that is written by hand must be JSON of the right shape") {
  const auto loads = [](const std::string& transition) {
    return parse_json_model(R"({"format": "tracefold-model", "version": 1, "events": ["a"],
        "note": {"initial": ["start"]}, "members": [{"states": 2, "initial": [[0, 0]],
        "accepting": [], "transitions": [)" +
                            transition + "]}]}")
        .has_value();
  };
  CHECK(loads("[0, 0, 1, 5]"));
  for (const char* wrong : {"[0, 0, 01, 5]", "[0, [0, 1], 5]", "[0, 0, 1]", "[0, 0, 1, 5],",
                            "[0, 0, 1, 5,]", "[0, 0, 1, null]", "[0, 0, 2, 5]", "[]"}) {
    CAPTURE(wrong);
    CHECK_FALSE(loads(wrong));
  }
}

TEST_CASE("a model from a later release is refused by its version") {
  CHECK(test::mentions(
      parse_json_model(R"({"format": "tracefold-model", "version": 99})").error().cause,
      "version 99"));
}

}  // namespace
