#include <string>
#include <vector>

#include <tracefold/io/detail/logs/csv_rows.hpp>
#include <tracefold/io/detail/times/time_reading.hpp>

#include "support/random.hpp"

namespace {

TEST_CASE("the quick way to read a time agrees with the general one") {
  const std::vector<std::string> spellings = {"2024-02-29T23:59:59", "1969-12-31 00:00:07.25Z",
                                              "2023-11-30T10:30:00.1234567891-09:30"};
  test::for_seeds(5000, [&](test::dice& random) {
    std::string text = spellings[random.below(3)];
    text[random.below(text.size())] = std::string("0123456789:-+.TZ /")[random.below(18)];
    CAPTURE(text);
    const auto value_by = [&](auto parse) -> std::optional<tracefold::io::timestamp> {
      tracefold::io::detail::time_parser parser;
      const auto time = (parser.*parse)(text);
      const tracefold::io::detail::time_reading reading{tracefold::io::date_order::year_first};
      return time ? std::optional(reading.value_of(*time, parser.form(time->form))) : std::nullopt;
    };
    CHECK((value_by(&tracefold::io::detail::time_parser::parse) ==
           value_by(&tracefold::io::detail::time_parser::parse_slowly)));
  });
}

TEST_CASE("a row that is cut has the fields that libcsv finds") {
  using tracefold::io::detail::csv_rows;
  test::for_seeds(5000, [](test::dice& random) {
    std::string line = random.trace(4, 9);
    for (char& byte : line) {
      byte = std::string("x, \"")[static_cast<std::size_t>(byte - 'a')];
    }
    CAPTURE(line);
    // A doubled quote sends the rest of its line to libcsv.
    const std::string forced = R"("""",)" + line;
    csv_rows cut(',');
    csv_rows parsed(',');
    const auto outcome = cut.take(line);
    REQUIRE(outcome == parsed.take(forced));
    CHECK((outcome != csv_rows::outcome::row ||
           std::ranges::equal(cut.fields(), parsed.fields().subspan(1))));
  });
}

}  // namespace
