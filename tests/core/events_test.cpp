#include <forward_list>
#include <memory_resource>
#include <ranges>
#include <sstream>
#include <string>
#include <vector>

#include <range/v3/view/chunk.hpp>
#include <range/v3/view/getlines.hpp>

#include <tracefold/tracefold.hpp>

#include "support/naive.hpp"

namespace {

enum class verb : std::uint8_t { open, read, close };

struct hash_only {
  int code;
  friend bool operator==(const hash_only&, const hash_only&) = default;
  friend std::size_t hash_value(const hash_only& /*value*/) { return 7; }
};

struct order_only {
  int code;
  friend bool operator<(const order_only& left, const order_only& right) {
    return left.code < right.code;
  }
};

struct neither {};

static_assert(tracefold::event<hash_only> && !tracefold::ordered_event<hash_only>);
static_assert(tracefold::event<order_only> && !tracefold::hashable_event<order_only>);
static_assert(!tracefold::event<neither>);

template <class Event>
Event make_event(int code) {
  if constexpr (std::same_as<Event, std::string>) {
    return std::to_string(code);
  } else if constexpr (std::is_class_v<Event>) {
    return Event{code};
  } else {
    return static_cast<Event>(code);
  }
}

TEST_CASE_TEMPLATE("any kind of event gives the same model", Event, verb, long, std::string,
                   hash_only, order_only) {
  const std::vector<std::forward_list<int>> runs = {{0, 1, 1, 2}, {0, 2}};
  const auto model =
      tracefold::mk_tails(tracefold::make_log(runs, make_event<Event>),
                          tracefold::horizons<Event>(1).with(2, make_event<Event>(2)));
  CHECK(test::sizes_of(model) == test::sizes{6, 5, 2, 1});
  CHECK(model.accepts(std::vector{0, 1, 1, 2}, make_event<Event>));
  CHECK_FALSE(model.accepts(std::vector{0, 1}, make_event<Event>));
}

TEST_CASE("a log owns text that its source only pointed to") {
  std::string buffer = "a name too long for the small string buffer";
  const auto log = tracefold::make_log(std::vector<std::vector<std::string_view>>{{buffer}});
  buffer.assign(buffer.size(), '?');
  CHECK(log[0][0] == "a name too long for the small string buffer");
}

TEST_CASE("single-pass and lazy ranges make logs") {
  std::istringstream lines("ab\n\nabc\n");
  const auto from_stream = tracefold::make_log(ranges::getlines(lines));
  CHECK(from_stream.size() == 3);
  CHECK(from_stream.event_count() == 5);
  CHECK(tracefold::make_log(from_stream.traces()).event_count() == 5);
  CHECK(tracefold::make_log(ranges::views::iota(0, 10) | ranges::views::chunk(4)).size() == 3);
  const auto triangle =
      std::views::iota(0, 4) | std::views::transform([](int n) { return std::views::iota(0, n); });
  CHECK(tracefold::make_log(triangle).event_count() == 6);
}

TEST_CASE("a narrow index gives the same model, and refuses to overflow") {
  const test::words few = {"abcab", "cab"};
  CHECK(naive::spelled_out(tracefold::k_tails(tracefold::make_log<std::uint8_t>(few), 2)) ==
        naive::mk_tails(few, 2));
  const auto many = tracefold::make_log<std::uint8_t>(test::dice(1).log(200, 20, 20));
  CHECK(tracefold::k_tails(many, 3).state_count() > 255);
  CHECK_THROWS_AS((void)tracefold::make_log<std::uint8_t>(std::array{std::views::iota(0, 300)}),
                  std::length_error);
}

TEST_CASE("narrow ids make a transition smaller, and a count that does not fit is refused") {
  using tiny = tracefold::id_widths<std::uint8_t, std::uint8_t, std::uint8_t>;
  static_assert(sizeof(tracefold::graph<>::arc) == 16);
  static_assert(sizeof(tracefold::graph<std::uint8_t>::arc) == 12);
  static_assert(sizeof(tracefold::graph<tiny>::arc) == 3);
  const auto model = tracefold::k_tails(tracefold::make_log<tiny>(test::words(255, "ab")), 1);
  CHECK(tracefold::reduce(model).model.structure().arcs()[0].count == 255);
  CHECK_THROWS_AS((void)tracefold::k_tails(tracefold::make_log<tiny>(test::words(256, "ab")), 1),
                  std::length_error);
}

TEST_CASE("an event type may be local to a function") {
  struct local {
    int code;
    auto operator<=>(const local&) const = default;
  };
  const std::vector<std::vector<local>> runs = {{{1}, {2}}};
  CHECK(tracefold::k_tails(tracefold::make_log(runs), 1).accepts(runs[0]));
}

TEST_CASE("an operation whose result outgrows a narrow index refuses") {
  const auto ring = [](tracefold::state_id states) {
    tracefold::nfa_builder<char, tracefold::id_widths<std::uint8_t, std::uint8_t>> builder;
    for (tracefold::state_id state = 0; state < states; ++state) {
      builder.add_transition(state, 'a', (state + 1) % states);
    }
    return builder.add_initial(0).add_accepting(0).build();
  };
  CHECK(ring(253).state_count() == 253);
  CHECK_THROWS_AS(ring(254), std::length_error);
  CHECK_THROWS_AS((void)tracefold::unite(ring(200), ring(200)), std::length_error);
  CHECK_THROWS_AS((void)tracefold::intersect(ring(17), ring(19)), std::length_error);
  CHECK_THROWS_AS((void)tracefold::determinize(tracefold::unite(ring(17), ring(19))),
                  std::length_error);
  CHECK_THROWS_AS((void)tracefold::nfa_builder<char>().add_state(tracefold::no_id - 1).build(),
                  std::length_error);
}

TEST_CASE("models and partitions live in the user's allocator") {
  std::pmr::monotonic_buffer_resource arena;
  // Anything that falls back to the default resource then throws.
  auto* const usual = std::pmr::set_default_resource(std::pmr::null_memory_resource());
  const auto log = tracefold::make_log<std::uint64_t>(test::words{"abc", "abd"}, std::identity{},
                                                      std::pmr::polymorphic_allocator<>(&arena));
  const auto model = tracefold::k_tails(log, 2);
  const auto small = tracefold::reduce(model).model;
  const auto minimal = tracefold::minimize(tracefold::intersect(model, small)).value();
  std::pmr::set_default_resource(usual);
  CHECK(minimal.get_allocator().resource() == &arena);
  CHECK(minimal.state_count() == 4);
}

}  // namespace
