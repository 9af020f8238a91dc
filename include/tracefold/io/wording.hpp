#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include <tracefold/io/text.hpp>
#include <tracefold/stats/rule.hpp>

namespace tracefold::io {

/// The name of each `rule_kind` in files and reports, in the order of the enumeration.
inline constexpr std::array<std::string_view, 4> rule_kind_names = {
    "always_followed_by", "never_followed_by", "always_preceded_by", "equation"};

/// One of those. Takes O(1).
constexpr std::string_view name_of(rule_kind kind) {
  return rule_kind_names[static_cast<std::size_t>(kind)];
}

/// `value` with two or three digits, and no exponent from 0.0001 to a million. Takes O(1).
inline std::string rounded_text(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), value >= 10 && value < 1e6 ? "%.0f" : "%.2g", value);
  return text.data();
}

/// A share as "31%". Only all is "100%". Takes O(1).
inline std::string percent_text(double share) {
  return share > 0.995 && share < 1 ? "over 99%" : rounded_text(100 * share) + '%';
}

/// A count as "13,087". Takes O(1).
inline std::string count_text(count_type count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) {
    text.insert(end - 3, 1, ',');
  }
  return text;
}

/// A span of time as "2.5 days" or "40 ms". Takes O(1).
inline std::string duration_text(double seconds) {
  struct unit {
    double from;
    double size;
    const char* name;
  };
  constexpr std::array<unit, 5> units = {{{2 * 86400, 86400, " days"},
                                          {2 * 3600, 3600, " h"},
                                          {120, 60, " min"},
                                          {0.995, 1, " s"},
                                          {0, 1e-3, " ms"}}};
  const unit& best = *std::ranges::find_if(
      units, [seconds](const unit& one) { return seconds >= one.from || one.from == 0; });
  return seconds == 0 ? "0 s" : rounded_text(seconds / best.size) + best.name;
}

/// A rule as a sentence without its full stop, such as "'open' is always followed by 'close'".
/// Linear.
inline std::string sentence_of(const rule<std::string>& one) {
  if (one.kind != rule_kind::equation) {
    std::string verb(name_of(one.kind));
    std::ranges::replace(verb, '_', ' ');
    return detail::concat(quote(one.events[0]), " is ", verb, ' ', quote(one.events[1]));
  }
  std::array<std::string, 2> sides;
  const auto add_term = [&](std::int64_t factor, const std::string& name) {
    const auto size = static_cast<std::uint64_t>(std::abs(factor));
    std::string& side = sides[factor > 0 ? 0 : 1];
    detail::append(side, side.empty() ? "" : " + ",
                   name.empty() ? std::to_string(size)
                   : size == 1  ? ""
                                : detail::concat(size, " * "),
                   name);
  };
  for (std::size_t i = 0; i < one.events.size(); ++i) {
    add_term(one.factors[i], "count(" + quote(one.events[i]) + ')');
  }
  if (one.constant != 0 || sides[1].empty()) {
    add_term(-one.constant, "");
  }
  return sides[0] + " = " + sides[1];
}

/// A step as "from 'a' to 'b'", where an absent event is the start or the end. Takes O(1).
inline std::string step_text(const std::optional<std::string>& from,
                             const std::optional<std::string>& to) {
  return "from " + (from ? quote(*from) : "the start") + " to " + (to ? quote(*to) : "the end");
}

}  // namespace tracefold::io
