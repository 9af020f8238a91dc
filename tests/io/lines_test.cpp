#include <array>
#include <set>
#include <string>

#include <tracefold/io/lines.hpp>

#include "support/random.hpp"
#include "support/reading.hpp"

namespace {

TEST_CASE("the vector and portable paths find the same separators") {
  namespace detail = tracefold::io::detail;
  test::for_seeds(300, [](test::dice& random) {
    std::array<char, 64> block{};
    std::uint64_t wanted = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
      block[i] = static_cast<char>(random.below(random.below(2) == 0 ? 256 : 34));
      wanted |=
          (std::string_view(" \t\n\v\f\r").find(block[i]) == std::string_view::npos ? 0ULL : 1ULL)
          << i;
    }
    CHECK(detail::separator_bits(block.data()) == wanted);
    CHECK(detail::portable_separator_bits(block.data()) == wanted);
  });
}

TEST_CASE("lines read the same with any spacing, line ends, name lengths and chunk borders") {
  const std::array<std::string, 5> gaps = {" ", "\t", "  ", " \t ", "\xC2\xA0"};
  const std::array<std::string, 3> ends = {"\n", "\r\n", "\r"};
  test::for_seeds(60, [&](test::dice& random) {
    std::vector<std::string> names = random.log(40, 2, random.between(1, 90));
    std::erase(names, "");
    const std::string& end = ends[random.below(ends.size())];
    test::named_traces wanted;
    std::vector<std::uint64_t> wanted_lines;
    std::string text = random.below(2) == 0 ? "\xEF\xBB\xBF" : "";
    for (std::uint64_t line = 1; line <= 60; ++line) {
      std::vector<std::string> trace(random.below(8));
      for (std::string& name : trace) {
        name = names[random.below(names.size())];
        text += gaps[random.below(gaps.size())] + name;
      }
      text += line < 60 ? end : "";
      if (!trace.empty()) {
        wanted.push_back(trace);
        wanted_lines.push_back(line);
      }
    }
    const auto got = test::read_with(tracefold::io::read_lines, text, random.between(1, 3000));
    REQUIRE(got.traces == wanted);
    CHECK(std::ranges::equal(got.origins, wanted_lines, {}, &tracefold::io::trace_origin::line));
    CHECK(got.summary.distinct_traces.count() == std::set(wanted.begin(), wanted.end()).size());
  });
}

TEST_CASE("bytes that are not text, and endless words, are errors with a line") {
  using namespace std::string_literals;
  CHECK(test::read_with(tracefold::io::read_lines, "a\nb \xE9t\xE9\n")
            .error.starts_with("in:2: '\\xe9t\\xe9' is not UTF-8"));
  CHECK(test::read_with(tracefold::io::read_lines, "a\na\0\n"s).error.starts_with("in:2:"));
  CHECK(test::read_with(tracefold::io::read_lines, "a\n" + std::string(3 << 20, 'x'))
            .error.starts_with("in:2: a word is longer"));
}

TEST_CASE("many distinct traces are estimated closely") {
  tracefold::io::distinct_counter counter;
  for (std::uint64_t i = 0; i < 300'000; ++i) {
    counter.add(tracefold::detail::scramble(i % 200'000));
  }
  CHECK_FALSE(counter.is_exact());
  CHECK(static_cast<double>(counter.count()) == doctest::Approx(200'000).epsilon(0.02));
}

}  // namespace
