#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/detail/sorting.hpp>
#include <tracefold/io/case_candidate.hpp>
#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/detail/raw/masking.hpp>
#include <tracefold/io/wording.hpp>

namespace tracefold::io::detail {

/// Whether `piece` is seconds since 1970, or starts as 2024-03-01 does. A header may give its time
/// twice.
inline bool looks_like_date(std::string_view piece) {
  constexpr std::size_t digits = 10;
  if (piece.size() < digits || !std::ranges::all_of(piece.substr(0, 4), is_digit)) {
    return false;
  }
  return (piece[0] == '1' && is_time_number(piece)) ||
         (!is_digit(piece[4]) && piece[7] == piece[4] && piece.starts_with("20"));
}

/// Calls `visit(key, value)` for each value in `line` that could be an id. The key is the id's own
/// prefix, as in `req-17`; or `pid` for `name[17]`; or `ip`; or the word before it; or else its
/// place, as in `field3`.
template <class Visit>
void for_each_variable(std::string_view line, std::string_view time, Visit visit) {
  std::string_view before;
  std::size_t field = 1;
  for_each_piece(line, [&](std::string_view gap, std::string_view piece) {
    field += gap.find_first_of(" \t|") != std::string_view::npos &&
                     piece.data() != line.data() + gap.size()
                 ? 1U
                 : 0U;
    const std::string_view name = std::exchange(before, piece);
    const bool is_in_time =
        !time.empty() && piece.data() >= time.data() && piece.data() < time.data() + time.size();
    if (is_in_time || std::ranges::none_of(piece, is_digit) || looks_like_date(piece)) {
      return;
    }
    piece.remove_prefix(piece.rfind('/', piece.size() - 2) + 1);
    piece.remove_suffix(piece.ends_with('.') ? 1 : 0);
    const auto letters =
        static_cast<std::size_t>(std::ranges::find_if_not(piece, is_letter) - piece.begin());
    const std::string_view prefix = piece.substr(0, letters);
    if (letters > 1 && letters < piece.size() && (piece[letters] == '_' || piece[letters] == '-') &&
        prefix.find_first_not_of("abcdef") != std::string_view::npos) {
      visit(prefix, piece);
    } else if (gap == "[" && !name.empty()) {
      visit("pid", piece);
    } else if (std::ranges::count(piece, '.') == 3 && letters == 0) {
      visit("ip", piece);
    } else if (!name.empty() && is_letter(name[0]) && !is_calendar_name(name) &&
               std::ranges::none_of(name, is_digit) && !is_level(name) &&
               gap.find('|') == std::string_view::npos) {
      visit(name, piece);
    } else {
      visit(concat("field", field), piece);
    }
  });
}

/// Looks for the variable whose values each recur over a limited stretch of lines.
class case_finder {
 public:
  void add(std::string_view line, std::string_view time, std::string_view event) {
    ++lines_;
    const std::uint64_t kind = hash_text(event);
    for_each_variable(line, time, [&](std::string_view key, std::string_view text) {
      const event_id id = keys_.intern(key);
      variables_.resize(keys_.size());
      variable& own = variables_[id];
      own.lines += std::exchange(own.last_line, lines_) != lines_ ? 1U : 0U;
      const event_id number = own.texts.intern(text);
      own.values.resize(own.texts.size(), {lines_, 0, 0, kind});
      value& seen = own.values[number];
      seen.lines += std::exchange(seen.last, lines_) != lines_ ? 1U : 0U;
      seen.is_varied |= seen.first_kind != kind;
    });
  }

  /// The best first.
  [[nodiscard]] std::vector<case_candidate> candidates() const {
    constexpr std::size_t most = 6;
    constexpr double least_score = 0.01;
    std::vector<case_candidate> found;
    for (event_id id = 0; id < keys_.size(); ++id) {
      const variable& own = variables_[id];
      const double share = static_cast<double>(own.lines) / static_cast<double>(lines_);
      // An address or a bare column is an id less often than a variable with a name is.
      const double prior = keys_[id] == "ip" || keys_[id].starts_with("field") ? 0.6 : 1;
      if (const double score = prior * share * recurrence_of(own); score >= least_score) {
        found.push_back({keys_[id], own.texts[0], own.values.size(), share, score});
      }
    }
    sort_falling(found, &case_candidate::score);
    found.resize(std::min(found.size(), most));
    return found;
  }

 private:
  struct value {
    std::size_t first;
    std::size_t last;
    std::size_t lines;
    std::uint64_t first_kind;
    bool is_varied = false;  // Whether it stands in several kinds of line.
  };

  struct variable {
    alphabet<std::string> texts;
    std::vector<value> values;
    std::size_t lines = 0;
    std::size_t last_line = 0;
  };

  /// The share of a variable's uses that are in varied values, where a value counts for less the
  /// more of the log it spans. A tiny log says little about spans.
  [[nodiscard]] double recurrence_of(const variable& own) const {
    constexpr double small_log = 20;
    double uses = 0;
    double fitting = 0;
    for (const value& one : own.values) {
      uses += static_cast<double>(one.lines);
      fitting += one.is_varied ? static_cast<double>(one.lines) *
                                     (1 - static_cast<double>(one.last - one.first) /
                                              (static_cast<double>(lines_) + small_log))
                               : 0;
    }
    return own.values.size() < 2 ? 0 : fitting / uses;
  }

  alphabet<std::string> keys_;
  std::vector<variable> variables_;  // By key.
  std::size_t lines_ = 0;
};

/// The error for a log in which no candidate is clearly the case id.
inline error unclear_case(std::span<const case_candidate> candidates) {
  std::string cause = candidates.empty()
                          ? "this is a raw log, and no variable in it looks like a case id"
                          : "this is a raw log, and its case id could be";
  for (const case_candidate& one : candidates) {
    append(cause, &one == candidates.data() ? " " : ", or ", quote(one.key), " (",
           counted(one.values, "value"), " in ", percent_text(one.share), " of the lines)");
  }
  return fault(errc::ambiguous_input, cause,
               candidates.empty() ? std::vector<std::string_view>{"shaping", "patterns"}
                                  : std::vector<std::string_view>{"case_column", "patterns"});
}

/// Whether the first of `candidates` has a name, is in most lines, and is far ahead of the second.
inline bool has_clear_winner(std::span<const case_candidate> candidates) {
  return !candidates.empty() && !candidates[0].key.starts_with("field") &&
         candidates[0].share >= 0.8 && candidates[0].score >= 0.4 &&
         (candidates.size() == 1 || candidates[0].score >= 1.5 * candidates[1].score);
}

}  // namespace tracefold::io::detail
