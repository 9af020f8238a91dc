#include <array>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "support/logs.hpp"

namespace {

/// A case whose events a, b, c and so on have these times.
std::string case_at(const std::vector<std::string>& times,
                    const std::string& column = "timestamp") {
  std::string text = "case,activity," + column + '\n';
  char event = 'a';
  for (const std::string& time : times) {
    text.append("1,").append(1, event++).append(",\"").append(time).append("\"\n");
  }
  return text;
}

using time_pair = std::array<const char*, 2>;

TEST_CASE("each spelling of a time is sorted, and a sorted log stays as it is") {
  for (const auto& [earlier, later] : std::vector<time_pair>{
           // Loghub's samples.
           {"03-17 16:13:38.811", "03-17 16:13:39.002"},
           {"Sun Dec 04 23:47:44 2005", "Mon Dec 05 04:47:44 2005"},
           {"2005-06-03-15.42.50.675872", "2005-06-03-15.42.53.276129"},
           {"081109 203615", "081109 204005"},
           {"1077804742", "1084680778"},
           {"2015-10-18 18:01:47,978", "2015-10-18 18:01:48,063"},
           {"20171223-22:15:29:66", "20171223-22:15:29:606"},
           {"Jun 14 15:16:01", "Jul  1 09:00:55"},
           {"10.30 16:49:06", "10.30 16:49:07"},
           {"17/06/09 20:10:40", "17/06/09 20:10:41"},
           {"2005.11.09 12:01:01", "2005.11.10 02:01:01"},
           // Go, Java, RFC 3339 in lower case, and a narrow space.
           {"2024-03-01 10:30:00.5 +0100 CET", "2024-03-01 09:45:00 +0000 UTC"},
           {"2024-03-01 10:30:00.5 +0100 CET m=+0.001", "2024-03-01 10:30:01 +0100 CET m=+0.501"},
           {"Fri Mar 01 10:30:00 CET 2024", "Fri Mar 01 09:45:00 UTC 2024"},
           {"2024-03-01T10:30+01:00[Europe/Paris]", "2024-03-01T09:45Z[UTC]"},
           {"2024-03-01t10:30:00+02:00", "2024-03-01t09:00:00z"},
           {"Mar 1, 2024, 11:30:00\u202FAM", "Mar 1, 2024, 1:30:00\u202FPM"},
           // Ordinal dates, decimal minutes, grouped digits and compact digits.
           {"2024-099", "2024-100"},
           {"2024-03-01T10:30:20", "2024-03-01T10:30.5"},
           {"999,999", "1,000,000"},
           {"20240229235959", "20240301000000"}}) {
    CAPTURE(earlier);
    CHECK(test::outcome_of(case_at({earlier, later})) == "a b");
    const auto reversed = test::read_texts({case_at({later, earlier})});
    CHECK(test::outcome_of(reversed) == "b a");
    CHECK((reversed && reversed->summary.reordered_cases == 1));
  }
}

TEST_CASE("where plausible readings disagree, the error names an option that settles it") {
  using tracefold::io::read_options;
  struct doubt {
    std::vector<std::string> times;
    std::string refusal;
    read_options settled;
  };
  for (const auto& [times, refusal, settled] : std::vector<doubt>{
           {{"17/06/30 23:59:58", "17/07/01 00:00:03"},
            "dates time_format keep_order",
            {.time_format = "%y/%m/%d %H:%M:%S"}},
           {{"17/06/30", "17/07/01"},
            "dates time_format keep_order",
            {.dates = tracefold::io::date_order::year_first}},
           {{"31012024", "01022024"}, "dates time_format keep_order", {.time_format = "%d%m%Y"}},
           {{"10:00:00.99", "10:00:00.100"},
            "time_format keep_order",
            {.time_format = "%H:%M:%S.%L"}},
           {{"2024-10-27 02:59:58", "2024-10-27 02:00:03"},
            "time_zone keep_order",
            {.time_zone = "Europe/Berlin"}},
           {{"2024-03-01T10:00:00", "2024-03-01T10:00:05+01:00"},
            "time_zone keep_order",
            {.time_zone = "+01:00"}},
           {{"Jul 31 10:00:00", "Jan  1 10:00:00"}, "keep_order", {.keep_order = true}},
           {{"23:59:00", "00:01:00"}, "keep_order", {.keep_order = true}}}) {
    CAPTURE(times[0]);
    const std::string outcome = test::outcome_of(case_at(times));
    CHECK((outcome == "refused: " + refusal || outcome == "a b"));
    CHECK(test::outcome_of(case_at(times), settled) == "a b");
  }
  CHECK(test::outcome_of(case_at({"2024-10-27 02:59:58", "2024-10-27 02:00:03"}),
                         {.time_zone = "UTC"}) == "b a");
  CHECK(test::outcome_of(case_at({"1", "2"}), {.time_zone = "Mars/Olympus"}) ==
        "refused: time_zone");
}

TEST_CASE("a column that may hold the time is used if it is the only one and holds dates") {
  for (const char* name :
       {"time", "Date", "ts", "start", "datetime", "@timestamp", "Complete Timestamp"}) {
    CAPTURE(name);
    CHECK(test::outcome_of(case_at({"2024-01-02", "2024-01-01"}, name)) == "b a");
    CHECK(test::outcome_of(case_at({"9", "5"}, name)) == "refused: time_column keep_order");
    CHECK(test::outcome_of(case_at({"5", "9"}, name)) == "a b");
  }
  const std::string two = "case,activity,date,time\n1,b,2024-01-02,09:00\n1,a,2024-01-01,10:00\n";
  CHECK(test::outcome_of(two) == "refused: time_column keep_order");
  CHECK(test::outcome_of(two, {.time_column = "date", .more_time_columns = {"time"}}) == "a b");
}

TEST_CASE("a row without a time keeps its place only among rows that are in order") {
  CHECK(test::outcome_of(case_at({"2024-01-01", "", "2024-01-02", "NA"})) == "a b c d");
  CHECK(test::outcome_of(case_at({"2024-01-02", "", "2024-01-01"})) == "refused: keep_order");
  CHECK(
      test::outcome_of(
          "{\"case\": 1, \"event\": \"a\"}\n{\"case\": 1, \"event\": \"b\", \"timestamp\": 1}\n") ==
      "a b");
}

TEST_CASE("in a file that runs newest first, so do the ties") {
  CHECK(test::outcome_of(case_at({"2024-03-01 10:01", "2024-03-01 10:00", "2024-03-01 10:00"})) ==
        "c b a");
}

}  // namespace
