#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <re2/re2.h>

#include <tracefold/io/case_table.hpp>

namespace tracefold::io::detail {

/// The error for a pattern that cannot be used.
inline error wrong_pattern(std::string cause) {
  return fault(errc::invalid_option, std::move(cause), {"patterns"});
}

/// One of `read_options::patterns`, compiled.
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
      return wrong_pattern(quote(text) + ": " + pattern.regex_->error());
    }
    std::set<std::string> seen;
    for (const auto& [number, name] : pattern.regex_->CapturingGroupNames()) {
      if (name != "case" && name != "event" && name != "time") {
        return wrong_pattern(concat(
            quote(text), " has a group named ", quote(name),
            ", but only 'case', 'event' and 'time' have a meaning; rename it, or write (?:...)"));
      }
      if (!seen.insert(name).second) {
        return wrong_pattern(concat(quote(text), " has two groups named ", quote(name),
                                    "; write one group around both, or two patterns"));
      }
    }
    if (pattern.event_ == 0 && pattern.fixed_event_.empty()) {
      return wrong_pattern(quote(text) +
                           " needs a group (?P<event>...), or a fixed event as in NAME=REGEX");
    }
    return pattern;
  }

  [[nodiscard]] bool has_case() const { return case_ != 0; }

  /// Without a `case` group, the case is `file`.
  std::optional<event_record> match(std::string_view line, std::string_view file) {
    if (!regex_->Match({line.data(), line.size()}, 0, line.size(), RE2::UNANCHORED, groups_.data(),
                       static_cast<int>(groups_.size()))) {
      return std::nullopt;
    }
    const auto text = [this](std::size_t group) {
      return std::string_view(groups_[group].data(), groups_[group].size());
    };
    name_.clear();
    for (std::size_t at = 0; at < fixed_event_.size(); ++at) {
      const std::size_t group = group_at(at);
      group != 0 ? append(name_, text(group)) : append(name_, fixed_event_[at]);
      at += group != 0 ? 1 : 0;
    }
    return event_record{case_ != 0 ? text(case_) : file, event_ != 0 ? text(event_) : name_,
                        time_ != 0 ? std::optional(text(time_)) : std::nullopt};
  }

 private:
  line_pattern(std::string regex, std::string fixed_event) : fixed_event_(std::move(fixed_event)) {
    // Older releases of RE2 know only Python's spelling of a named group.
    for (std::size_t at = 0; at < regex.size(); at += regex[at] == '\\' ? 2U : 1U) {
      if (regex.compare(at, 3, "(?<") == 0 && is_letter(regex[at + 3])) {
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
    std::size_t last = std::max({case_, event_, time_});
    for (std::size_t at = 0; at < fixed_event_.size(); ++at) {
      last = std::max(last, group_at(at));
    }
    groups_.resize(1 + last);
  }

  /// The group that `$1` to `$9` at this place of the fixed name stands for, or 0.
  [[nodiscard]] std::size_t group_at(std::size_t at) const {
    const int number =
        fixed_event_[at] == '$' && is_digit(fixed_event_[at + 1]) ? fixed_event_[at + 1] - '0' : 0;
    return number <= regex_->NumberOfCapturingGroups() ? static_cast<std::size_t>(number) : 0;
  }

  std::string fixed_event_;
  std::string name_;  // That of the last match.
  std::unique_ptr<RE2> regex_;
  std::size_t case_ = 0;
  std::size_t event_ = 0;
  std::size_t time_ = 0;
  std::vector<re2::StringPiece> groups_;
};

/// Whether one of `patterns` matches the first line of `text`.
inline bool matches_any(std::span<const std::string> patterns, std::string_view text) {
  return std::ranges::any_of(
      patterns, [line = text.substr(0, text.find_first_of("\r\n"))](const std::string& written) {
        auto pattern = line_pattern::compile(written);
        return pattern && pattern->has_case() && pattern->match(line, "");
      });
}

}  // namespace tracefold::io::detail
