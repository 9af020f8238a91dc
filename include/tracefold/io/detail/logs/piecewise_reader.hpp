#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/read.hpp>
#include <tracefold/io/whole_traces.hpp>

namespace tracefold::io::detail {

/// Reads a growing log as its lines come. Each run of whole lines is read like a file of its own,
/// in the format that the first one has shown.
class piecewise_reader {
 public:
  /// Takes the events that one case has in one piece. Their lines are counted from `lines_before`.
  using taker = std::function<void(const whole_trace&, std::uint64_t lines_before)>;

  piecewise_reader(read_options options, std::string name)
      : options_(std::move(options)), name_(std::move(name)) {}

  /// What the caller has to do to the traces, since a piece does not show where they end.
  [[nodiscard]] const trace_shaping& shaping() const { return shaping_; }

  result<> feed(std::string_view text, const taker& take) {
    const std::size_t whole = text.rfind('\n') + 1;
    const std::string lines =
        whole == 0 ? "" : std::exchange(unfinished_, {}).append(text.substr(0, whole));
    unfinished_ += text.substr(whole);
    if (unfinished_.size() > max_line_bytes) {
      return too_long("the line", max_line_bytes).at(name_, lines_ + 1);
    }
    const std::uint64_t before =
        std::exchange(lines_, lines_ + static_cast<std::uint64_t>(std::ranges::count(lines, '\n')));
    if (trimmed(lines).empty()) {
      return {};
    }
    const std::uint64_t offset = before - (header_.empty() ? 0 : 1);
    const std::string piece = header_ + lines;
    auto status = is_settled_ ? result<>() : settle(lines);
    status = status ? read(piece, offset, take) : status;
    return status ? status
                  : status.error().at(name_,
                                      status.error().line == 0 ? 0 : offset + status.error().line);
  }

 private:
  result<> settle(const std::string& lines) {
    log_files files(options_);
    if (auto added = files.add(open_text(lines, name_)); !added) {
      return added;
    }
    options_ = files.options();
    const log_format format =
        guess_format(std::string_view(lines).substr(0, guessing_bytes), options_).value().format;
    shaping_ = std::exchange(options_.shaping, {});
    if ((format != log_format::lines && format != log_format::csv && format != log_format::jsonl &&
         format != log_format::regex && format != log_format::raw) ||
        shaping_.window != 0 || shaping_.mines || !options_.where_column.empty()) {
      return fault(errc::wrong_file,
                   "only lines, csv, jsonl and raw logs can be checked live, and not by windows, "
                   "mined columns or selected cases",
                   {"format"});
    }
    if (format == log_format::raw && (options_.templates.empty() || options_.case_column.empty())) {
      return fault(
          errc::invalid_input,
          "a raw log can be checked live only with the templates and the case id of its model");
    }
    if (const auto header = format == log_format::csv
                                ? find_named_header(file_head(lines), options_)
                                : std::nullopt) {
      const file_head head(lines);
      header_ =
          concat(std::ranges::find(head.rows, header->line, &file_head::row::line)->text, '\n');
    }
    options_.format = format;
    options_.keep_order = options_.with_places = is_settled_ = true;
    return {};
  }

  result<> read(const std::string& piece, std::uint64_t offset, const taker& take) const {
    log_files files(options_);
    const auto added = files.add(open_text(piece, name_));
    const auto summary =
        added ? files.stream(sink_of_traces([&](const whole_trace& part) { take(part, offset); }))
              : added.error();
    // A piece may well hold no event.
    return summary || summary.error().code == errc::no_traces ? result<>() : summary.error();
  }

  read_options options_;
  trace_shaping shaping_;
  std::string name_;
  std::string header_;  // Of a table, to stand above each later piece.
  std::string unfinished_;
  std::uint64_t lines_ = 0;
  bool is_settled_ = false;
};

}  // namespace tracefold::io::detail
