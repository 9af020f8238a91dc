#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/logs/line_pattern.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io::detail {

/// Reads the lines of a raw log into a `case_table`, by the first pattern that matches each.
class regex_reader {
 public:
  regex_reader(source& input, case_table& cases) : input_(input), cases_(cases) {}

  result<> run() {
    if (auto compiled = compile(); !compiled) {
      return compiled;
    }
    const std::size_t before = cases_.event_count();
    auto status = for_each_line(
        input_, [this](std::string_view line, std::uint64_t number) { return take(line, number); },
        [this](std::string_view line, std::uint64_t number) { return take_damaged(line, number); });
    if (!status || unmatched_ == 0) {
      return status;
    }
    if (cases_.event_count() == before) {
      return input_.fail(0, fault(errc::no_traces, "no line matches a pattern, such as " + example_,
                                  {"patterns"}));
    }
    cases_.out().summary().skipped_lines += unmatched_;
    cases_.out().summary().notes.push_back(concat(input_.name(), ": no pattern matches ",
                                                  unmatched_, " of the lines, such as ", example_));
    return {};
  }

 private:
  result<> compile() {
    for (const std::string& text : cases_.options().patterns) {
      auto pattern = line_pattern::compile(text);
      if (!pattern) {
        return pattern.error();
      }
      if (patterns_.emplace_back(std::move(*pattern)).has_case() != patterns_.front().has_case()) {
        return wrong_pattern("either all patterns have a group (?P<case>...), or none has");
      }
    }
    return patterns_.empty() ? wrong_pattern("the regex format needs at least one") : result<>();
  }

  std::optional<event_record> match(std::string_view line) {
    for (line_pattern& pattern : patterns_) {
      if (auto record = pattern.match(line, input_.name())) {
        return record;
      }
    }
    return std::nullopt;
  }

  result<> skip(std::string_view line, std::uint64_t number) {
    if (!trimmed(line).empty() && unmatched_++ == 0) {
      example_ = concat("line ", number, ": ", quote(line));
    }
    return {};
  }

  result<> take(std::string_view line, std::uint64_t number) {
    const auto record = match(line);
    return record ? cases_.add(*record, number) : skip(line, number);
  }

  /// Bytes that are not text matter only inside an event's name or a case id. They are matched as
  /// the replacement character.
  result<> take_damaged(std::string_view line, std::uint64_t number) {
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    std::string mended;
    for (std::string_view rest = line; !rest.empty();) {
      const char* start = rest.data();
      const bool is_sound = take_character(rest).value_or(0) != 0;
      mended += is_sound ? std::string_view(start, rest.data()) : replacement;
    }
    const auto record = match(mended);
    if (!record) {
      return skip(line, number);
    }
    const auto is_damaged = [&](std::string_view part) {
      return part.find(replacement) != std::string_view::npos;
    };
    return is_damaged(record->event) || is_damaged(record->case_id)
               ? input_.fail(number, not_text(line))
               : cases_.add(*record, number);
  }

  source& input_;
  case_table& cases_;
  std::vector<line_pattern> patterns_;
  std::uint64_t unmatched_ = 0;
  std::string example_;
};

}  // namespace tracefold::io::detail
