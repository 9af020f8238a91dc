#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/logs/file_head.hpp>
#include <tracefold/io/detail/logs/row_reader.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

using head_row = file_head::row;

/// The error for a file that could be read in several ways.
inline error unclear_format(std::string cause, std::vector<std::string_view> options = {"format"},
                            std::uint64_t line = 0) {
  return fault(errc::ambiguous_input, std::move(cause), std::move(options)).at("", line);
}

/// How well some rows fit a layout in which each row declares its length.
struct layout_fit {
  std::size_t rows = 0;             ///< Those that have the length that they declare.
  std::set<std::uint64_t> lengths;  ///< Of those rows.
  bool has_names = false;           ///< Whether some of their events are not numbers.

  layout_fit(std::span<const head_row> all, row_layout layout) {
    const auto bare = [](std::string_view word) { return word.substr(0, word.find(':')); };
    const std::size_t leading = layout.leading_words();
    for (const head_row& row : all) {
      if (row.words.size() < leading || (layout.has_label && !parse_label(bare(row.words[0])))) {
        continue;
      }
      const auto length = parse_number(bare(row.words[leading - 1]));
      const auto events = std::span(row.words).subspan(leading);
      if (length && (row.is_cut ? *length >= events.size() : *length == events.size())) {
        ++rows;
        lengths.insert(*length);
        has_names |= !events.empty() && !parse_number(events[0]);
      }
    }
  }

  /// Whether traces of small numbers would hardly fit this well by chance. Each sign earns points,
  /// and no single one of the weak signs is enough.
  [[nodiscard]] bool is_beyond_chance(bool has_declared_count) const {
    constexpr std::size_t many_rows = 20;
    constexpr std::size_t enough = 4;
    const std::size_t for_rows = rows >= many_rows                        ? 3
                                 : rows >= (has_declared_count ? 2U : 3U) ? 1
                                                                          : 0;
    return lengths.size() + for_rows + (has_declared_count ? 2 : 0) + (has_names ? 2 : 0) >= enough;
  }
};

/// Abbadingo's or PAutomaC's format, neither, or an error if the file may as well be traces of
/// numbers. A damaged file is still recognised, so that its reader can name the bad row.
inline result<std::optional<log_format>> guess_competition(const file_head& head) {
  const std::span<const head_row> rows = head.rows;
  const auto titles = rows.first(std::min<std::size_t>(rows.size(), most_title_lines));
  const auto top = std::ranges::find_if(titles, [](const head_row& row) {
    return parse_counts_header<std::string_view>(row.words).has_value();
  });
  if (top == titles.end()) {
    return std::nullopt;
  }
  const auto below = rows.subspan(static_cast<std::size_t>(top - titles.begin()) + 1);
  const bool has_declared_count =
      head.is_whole && parse_counts_header<std::string_view>(top->words)->traces == below.size();
  const layout_fit labelled(below, abbadingo_rows);
  const layout_fit plain(below, pautomac_rows);
  const layout_fit& better = labelled.rows >= plain.rows ? labelled : plain;
  if (2 * better.rows < below.size() || (below.empty() && !has_declared_count)) {
    return std::nullopt;
  }
  if (better.is_beyond_chance(has_declared_count)) {
    return &better == &labelled ? log_format::abbadingo : log_format::pautomac;
  }
  if (top != titles.begin() && parse_number(rows[0].words[0])) {
    return std::nullopt;
  }
  return unclear_format(concat("this line may be a trace of two events, or the header of the ",
                               &better == &labelled ? "abbadingo" : "pautomac", " format"),
                        {"format"}, top->line);
}

/// Whether most rows start with one of StaMinA's labels.
inline bool looks_like_stamina(const file_head& head) {
  return head.share([](const head_row& row) {
    return row.words[0] == "+" || row.words[0] == "-" || row.words[0] == "?";
  }) > 0.5;
}

/// An error if the rows seem to start with labels, lengths or case ids, which are no events.
inline result<> check_first_words(const file_head& head) {
  const layout_fit headless(head.rows, abbadingo_rows);
  if (headless.rows == head.rows.size() && headless.lengths.size() > 2) {
    return unclear_format(
        "each line seems to start with a label and a length, as in the abbadingo format, but its "
        "header is missing");
  }
  std::set<std::string_view> numbers;
  for (const head_row& row : head.rows) {
    const auto is_number = [](std::string_view word) { return parse_number(word).has_value(); };
    if (!is_number(row.words[0]) ||
        std::ranges::any_of(std::span(row.words).subspan(1), is_number)) {
      return {};
    }
    numbers.insert(row.words[0]);
  }
  if (numbers.size() < 2 || head.rows.size() < 3 ||
      head.share([](const head_row& row) { return row.words.size() > 1; }) <= 0.5) {
    return {};
  }
  return numbers == std::set<std::string_view>{"0", "1"}
             ? unclear_format(
                   "each line starts with 0 or 1, which may be an event, or a label as in the "
                   "stamina format")
             : unclear_format(
                   "each line starts with a number, which may be an event, or a case id in a table "
                   "that lacks its header");
}

}  // namespace tracefold::io::detail
