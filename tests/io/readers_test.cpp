#include <array>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <tracefold/io/replaceable.hpp>

#include "support/logs.hpp"
#include "support/reading.hpp"

namespace {

namespace io = tracefold::io;

TEST_CASE("a file is read as what it is, or refused") {
  for (const auto& [text, outcome] : std::vector<std::array<std::string, 2>>{
           {"1 2 3\n1 2 2 3\n1 3\n1 2 2 3\n", "1 2 3; 1 2 2 3; 1 3; 1 2 2 3"},
           {"9 9 9\n7\n1 3\n1 2 1 3\n", "9 9 9; 7; 1 3; 1 2 1 3"},
           {"1 3\n1 2 2 3\n", "refused: format"},
           {"1 2 a b\n0 1 a\n1 3 a b b\n", "refused: format"},
           {"1 open close\n0 open\n1 open read close\n", "refused: format"},
           {"+open read\n- open\n+ open close\n- read\n", "refused:"},
           {"label\tcase\tactivity\n+\tc1\topen\n+\tc1\tclose\n-\tc2\tclose\n",
            "open close; close"},
           {"case activity\n1 open\n1 close\n2 open\n", "open close; open"},
           {"case event\nevent case case\ncase event break\n",
            "case event; event case case; case event break"},
           {"open file,read file\nopen file\nopen file,read file,close file\n", "refused: format"},
           {"134681 node-246 unix.hw state_change 1077804742 1 Component\n350766 node-109 unix.hw "
            "boot 1084680778 1 Go\n",
            "refused: shaping patterns"},
           {"- 1131566461 2005.11.09 dn228 Nov 9 12:01:01 crond\n- 1131566461 2005.11.09 dn228 Nov "
            "9 12:01:01 sshd\n",
            "refused: shaping patterns"},
           {"<!DOCTYPE log>\n<log><trace><event><string key=\"concept:name\" "
            "value=\"a\"/></event></trace></log>",
            "a"},
           {"<x:log xmlns:x=\"u\"><x:trace><x:event><x:string key=\"concept:name\" "
            "value=\"a\"/></x:event></x:trace></x:log>",
            "a"},
           {"digraph g {\n__start0 -> a;\n}\n", "refused:"},
           {"des (0, 1, 2)\n(0, a, 1)\n", "refused:"},
           {"0\t1\topen\n1\t2\tclose\n2\n", "refused: format"}}) {
    CAPTURE(text);
    CHECK(test::outcome_of(text) == outcome);
  }
  CHECK(io::guess_format("3 2\n2 0 1\n0\n3 1 1 0\n").value().format == io::log_format::pautomac);
  CHECK(io::guess_format(R"({"format": "tracefold-tails"})").error().code ==
        tracefold::errc::wrong_file);
  CHECK(test::read_texts({"+open read\n- open\n+ open\n"}).error().line == 1);
}

TEST_CASE("between tabs, a quote is text unless the row's width shows that it quotes a field") {
  const std::string header = "case\tevent\tnote\n";
  CHECK(test::outcome_of(header + "1\ta\t\"Hello\" he said\n1\tb\tx\n1\tc\tsays \"hi\"\n") ==
        "a b c");
  CHECK(test::outcome_of(header + "1\ta\t\"open\n1\tb\tx\n1\tc\tclosed\"\n1\td\t\"last\n") ==
        "a b c d");
  CHECK(test::outcome_of(header + "1\ta\t\"two\nlines\"\n1\t\"b\"\t\"with\ttab\"\n") == "a b");
}

TEST_CASE("several lifecycle values become part of the names") {
  const std::string header = "case,activity,lifecycle:transition\n";
  const std::string several = header + "1,pay,start\n1,pay,complete\n";
  CHECK(test::outcome_of(several) == "pay+start pay+complete");
  CHECK(test::read_texts({several}).value().summary.naming == io::event_naming::lifecycle);
  CHECK(test::outcome_of(several, {.event_columns = {"activity"}}) == "pay pay");
  CHECK(test::outcome_of(several, {.naming = io::event_naming::plain}) == "pay pay");
  CHECK(test::outcome_of(header + "1,pay,complete\n") == "pay");
  CHECK(test::outcome_of(header + "1,pay,complete\n", {.naming = io::event_naming::lifecycle}) ==
        "pay+complete");
}

TEST_CASE("case ids that start again in each file need an option") {
  const std::vector<std::string> days = {"case,event\n1,a\n2,a\n", "case,event\n1,b\n2,c\n"};
  CHECK(test::outcome_of(test::read_texts(days)) == "refused: shared_ids");
  CHECK(test::outcome_of(test::read_texts(days, {.shared_ids = io::shared_case_ids::join})) ==
        "a b; a c");
  CHECK(test::outcome_of(test::read_texts(days, {.shared_ids = io::shared_case_ids::separate})) ==
        "a; a; b; c");
  CHECK(test::read_texts({"case,event\n1,a\n2,a\n", "case,event\n2,b\n3,a\n"})
            .value()
            .summary.cases_across_files == 1);
}

TEST_CASE("a pattern's groups must all have a meaning, and stray bytes matter only in a match") {
  const auto by = [](const std::string& pattern) {
    return io::read_options{.patterns = {pattern}};
  };
  CHECK(test::outcome_of("a b\n", by(R"((?P<event>\w) (?P<event>\w))")) == "refused: patterns");
  CHECK(test::outcome_of("1 b\n", by(R"((?<timestamp>\d) (?P<event>\w))")) == "refused: patterns");
  const auto stray = test::read_texts({"sshd: open \xFF\nftpd: \xFF\xFE\nsshd: close\n"},
                                      by(R"(sshd: (?P<event>\w+))"));
  CHECK(test::outcome_of(stray) == "open close");
  CHECK(stray.value().summary.skipped_lines == 1);
  CHECK(test::outcome_of("x \xFF\n", by("x (?P<event>.+)")) == "refused: encoding");
}

TEST_CASE("other encodings and gzip give the whole text") {
  using namespace std::string_literals;
  CHECK(test::outcome_of("open close", {.encoding = "CP1258"}) == "open close");
  const std::string packed =
      "\x1F\x8B\x08\0\0\0\0\0\0\x03\x4B\x54\x48\xE2\x02\0\xA1\xE9\x8D\x2D\x04\0\0\0"s;
  CHECK(io::is_gzip(packed));
  CHECK(test::outcome_of(packed + std::string(512, '\0')) == "a b");
  CHECK(test::outcome_of(packed.substr(0, 20)) == "refused:");
}

TEST_CASE("each reader works by itself") {
  const test::named_traces wanted = {{"a", "b"}, {"c"}};
  CHECK(test::read_with(io::read_abbadingo, "2 3\n1 2 a b\n0 1 c\n").traces == wanted);
  CHECK(test::read_with(io::read_pautomac, "2 3\n2 a b\n1 c\n").traces == wanted);
  CHECK(test::read_with(io::read_stamina, "+ a b\n- c\n").origins[1].mark ==
        tracefold::label::negative);
  const auto blocks = [](io::source& input, io::collector& out) {
    return io::read_blocks(input, out, "--");
  };
  CHECK(test::read_with(blocks, "a\nb\n--\nc\n").traces == wanted);
  const auto in_cases = [](tracefold::result<> (*reader)(io::source&, io::case_table&),
                           const io::read_options& options) {
    return [=](io::source& input, io::collector& out) {
      io::case_table cases(out, options);
      const auto status = reader(input, cases);
      return status ? cases.finish() : status;
    };
  };
  CHECK(test::read_with(in_cases(io::read_csv, {}), "case;event\n1;a\n2;c\n1;b\n", 3).traces ==
        wanted);
  CHECK(test::read_with(in_cases(io::read_jsonl, {}), "[\"a\", \"b\"]\n[\"c\"]\n").traces ==
        wanted);
  CHECK(test::read_with(in_cases(io::read_regex, {.patterns = {"(?P<case>.)(?P<event>.)"}}),
                        "1a\n2c\n1b\n")
            .traces == wanted);
  CHECK(test::read_with(in_cases(io::read_xes, {}), "<log>\n<trace><event/></trace></log>")
            .error.starts_with("in:2:"));
}

TEST_CASE("files on disk") {
  const test::scratch_folder folder;
  const std::string log = folder.write("log.json", "a b\na c\n");
  CHECK(io::read_lines_table(log, tracefold::horizons<std::string>(1), 2).value().summary.events ==
        4);
  CHECK(io::open_file(log, {4, 7}).value().whole(100).value() == "a c");
  CHECK(io::open_file(folder / "absent").error().code == tracefold::errc::io_failure);
  const std::vector<std::string> twice = {log, folder / "./log.json"};
  CHECK(test::mentions(io::open_logs(twice).error().cause, "twice"));
  CHECK(io::require_distinct_files(twice).has_error());
  CHECK(io::check_replaceable(log).error().code == tracefold::errc::wrong_file);
  CHECK(io::check_replaceable(folder.write("one.json", "[\"a\", \"b\"]\n")).has_error());
  CHECK(io::check_replaceable(folder.write("m.dot", "digraph {\na -> b\n}\n")).has_value());
  CHECK(io::check_replaceable(folder / "absent").has_value());
}

}  // namespace
