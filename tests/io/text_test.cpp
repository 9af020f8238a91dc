#include <array>
#include <string>

#include <doctest/doctest.h>

#include <tracefold/io/json.hpp>
#include <tracefold/io/labels.hpp>
#include <tracefold/io/shell.hpp>
#include <tracefold/io/text.hpp>

namespace {

namespace io = tracefold::io;

TEST_CASE("a user's text stays text") {
  CHECK(io::is_text("gr\u00F6\u00DFe"));
  CHECK_FALSE(io::is_text("\xE9"));
  CHECK_FALSE(io::is_one_word("a\u00A0b"));
  CHECK(io::printable("\x1B[2J\xFF") == "\\x1b[2J\\xff");
  CHECK(io::quote(std::string(200, 'x')) == '\'' + std::string(100, 'x') + "...'");
  CHECK(io::quote_all(std::array{"a", "b", "c"}, 2) == "'a', 'b' and 1 more");
  CHECK(io::json_string("\"\n") == R"("\"\n")");
  CHECK(io::shell_word("it's $HOME") == R"('it'\''s $HOME')");
  CHECK(io::horizon_options({1, {{"a b", 3}}}) == "-k 1 --k-for '3:a b'");
}

TEST_CASE("an unknown event gets the nearest names") {
  tracefold::alphabet<std::string> names;
  for (const char* name : {"open", "read", "close", "write"}) {
    names.intern(name);
  }
  CHECK(io::near_names("Clsoe", names)[0] == "close");
  CHECK(io::require_event("open", names).has_value());
  CHECK(io::require_event("Open", names).error().code == tracefold::errc::no_such_event);
}

TEST_CASE("labels") {
  CHECK(io::parse_label("TRUE") == tracefold::label::positive);
  CHECK(io::read_label("failed", "OK").value() == tracefold::label::negative);
  CHECK(
      io::read_label("-1", std::nullopt).error().message().ends_with("(see the option positive)"));
}

}  // namespace
