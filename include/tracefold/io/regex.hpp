#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <re2/re2.h>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/line_reader.hpp>

namespace tracefold::io {
namespace detail {

class line_pattern {
 public:
  static result<line_pattern> compile(const std::string& text) {
    line_pattern pattern(text, "");
    const std::size_t equals = text.find('=');
    if (text.find("<event>") == std::string::npos && equals != std::string::npos && equals != 0 &&
        text.find_first_of("(\\[^") > equals) {
      pattern = line_pattern(text.substr(equals + 1), text.substr(0, equals));
    }
    if (!pattern.regex_->ok()) {
      return error{"--pattern " + quote(text) + ": " + pattern.regex_->error()};
    }
    if (pattern.event_ == 0 && pattern.fixed_event_.empty()) {
      return error{"--pattern " + quote(text) +
                   " needs a group (?P<event>...), or a fixed event as in NAME=REGEX"};
    }
    return pattern;
  }

  [[nodiscard]] bool has_case() const { return case_ != 0; }

  /// A named group that means nothing here, if there is one.
  [[nodiscard]] std::optional<std::string> unknown_group() const {
    for (const auto& [name, number] : regex_->NamedCapturingGroups()) {
      if (name != "case" && name != "event" && name != "time") {
        return name;
      }
    }
    return std::nullopt;
  }

  /// Without a `case` group, the case is `file`.
  std::optional<event_record> match(std::string_view line, std::string_view file) {
    if (!regex_->Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, groups_.data(),
                       static_cast<int>(groups_.size()))) {
      return std::nullopt;
    }
    const auto text = [this](std::size_t group) {
      return std::string_view(groups_[group].data(), groups_[group].size());
    };
    return event_record{case_ != 0 ? text(case_) : file, event_ != 0 ? text(event_) : fixed_event_,
                        time_ != 0 ? std::optional(text(time_)) : std::nullopt};
  }

 private:
  line_pattern(std::string regex, std::string fixed_event) : fixed_event_(std::move(fixed_event)) {
    // Older releases of RE2 know only Python's spelling of a named group.
    for (const char* name : {"(?<case>", "(?<event>", "(?<time>"}) {
      if (const std::size_t at = regex.find(name); at != std::string::npos) {
        regex.insert(at + 2, "P");
      }
    }
    regex_ = std::make_unique<RE2>(regex, RE2::Quiet);
    const auto group = [&groups = regex_->NamedCapturingGroups()](const char* name) {
      return groups.contains(name) ? static_cast<std::size_t>(groups.at(name)) : 0;
    };
    case_ = group("case");
    event_ = group("event");
    time_ = group("time");
    groups_.resize(1 + std::max({case_, event_, time_}));
  }

  std::string fixed_event_;
  std::unique_ptr<RE2> regex_;
  std::size_t case_ = 0;
  std::size_t event_ = 0;
  std::size_t time_ = 0;
  std::vector<re2::StringPiece> groups_;
};

}  // namespace detail

/// Reads a raw log by `cases.options().patterns`. The first that matches a line makes its event.
/// Lines that match none are counted, and it is an error if all do. Linear in the log for each
/// pattern.
inline result<> read_regex(source& input, case_table& cases) {
  cases.out().begin_file(input, "regex");
  std::vector<detail::line_pattern> patterns;
  for (const std::string& text : cases.options().patterns) {
    auto pattern = detail::line_pattern::compile(text);
    if (!pattern) {
      return pattern.error();
    }
    if (const auto group = pattern->unknown_group(); group && !pattern->has_case()) {
      read_summary::mention(cases.out().summary().warnings,
                            "--pattern: each file is one trace, since no group is named 'case'; " +
                                quote(*group) + " is not used");
    }
    if (patterns.emplace_back(std::move(*pattern)).has_case() != patterns.front().has_case()) {
      return error{"--pattern: either all patterns have a group (?P<case>...), or none has"};
    }
  }
  if (patterns.empty()) {
    return error{"the regex format needs --pattern"};
  }
  const std::size_t before = cases.event_count();
  std::uint64_t unmatched = 0;
  std::string example;
  auto status = detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) {
    for (detail::line_pattern& pattern : patterns) {
      if (const auto record = pattern.match(line, input.name())) {
        return cases.add(*record, number);
      }
    }
    if (!detail::trimmed(line).empty() && unmatched++ == 0) {
      example = detail::concat("line ", number, ": ", quote(line));
    }
    return result<>();
  });
  if (status && unmatched != 0) {
    if (cases.event_count() == before) {
      return input.fail(0, "no line matches --pattern, such as " + example);
    }
    cases.out().summary().skipped_lines += unmatched;
    cases.out().summary().notes.push_back(detail::concat(
        input.name(), ": no pattern matches ", unmatched, " of the lines, such as ", example));
  }
  return status;
}

}  // namespace tracefold::io
