#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <tracefold/io/blocks.hpp>
#include <tracefold/io/commas.hpp>
#include <tracefold/io/competition.hpp>
#include <tracefold/io/csv.hpp>
#include <tracefold/io/detail/logs/file_identity.hpp>
#include <tracefold/io/detail/logs/saved_reading.hpp>
#include <tracefold/io/detail/logs/trace_shaper.hpp>
#include <tracefold/io/encoding.hpp>
#include <tracefold/io/file_content.hpp>
#include <tracefold/io/guess_format.hpp>
#include <tracefold/io/gzip.hpp>
#include <tracefold/io/jsonl.hpp>
#include <tracefold/io/lines.hpp>
#include <tracefold/io/parallel_lines.hpp>
#include <tracefold/io/raw.hpp>
#include <tracefold/io/read_table.hpp>
#include <tracefold/io/regex.hpp>
#include <tracefold/io/stored_log.hpp>
#include <tracefold/io/xes.hpp>

namespace tracefold::io {

/// The files of one log, each in any format. A case may go on from one file to the next. Call only
/// one of `stream`, `store` and `count_tails`, and only once, since a file may be a pipe. A file
/// that holds no trace is an error.
class log_files {
 public:
  explicit log_files(read_options options = {}) : options_(std::move(options)) {}

  /// Finds the format of a file. The path `-` is standard input.
  result<> add(const std::string& path) {
    auto input = open_file(path);
    if (!input) {
      return input.error();
    }
    auto added = seen_.add(path);
    added = added ? add(std::move(*input)) : added;
    // A file that can be opened again is closed, so that there may be any number of them.
    if (std::error_code ignored;
        added && path != "-" && std::filesystem::is_regular_file(path, ignored)) {
      files_.back().kept.reset();
    }
    return added;
  }

  /// The same for a source that is already open, such as `open_text(text)`.
  result<> add(source raw) {
    bool is_plain = true;
    auto input = decoded(std::move(raw), is_plain);
    const auto head = input ? input->peek(guessing_bytes) : input.error();
    if (!head) {
      return head.error();
    }
    if (files_.empty() && fits_saved_reading(*head)) {
      const log_format format = *options_.saved->format;
      options_ = detail::filled_in(options_, *options_.saved);
      options_.format = format == log_format::lines ? std::nullopt : std::optional(format);
    }
    auto kind = guess_format(*head, options_);
    if (!kind) {
      return input->fail(kind.error().line, kind.error());
    }
    std::string name = input->name();
    files_.push_back({std::move(name), std::move(*kind), is_plain, std::move(*input)});
    return {};
  }

  /// Whether any trace could be negative or unlabelled. Otherwise all are positive.
  [[nodiscard]] bool has_labels() const {
    return std::ranges::any_of(files_, [](const entry& file) { return file.kind.has_labels; });
  }

  /// Hands the traces to `sink` as they are read. Interleaved cases come last.
  result<read_summary> stream(batch_sink sink) {
    const auto note = has_raw_files() ? choose_case() : detail::text_result("");
    if (!note) {
      return note.error();
    }
    auto summary = is_shaped() ? stream_shaped(std::move(sink)) : stream(files_, std::move(sink));
    if (summary && !note->empty()) {
      summary->advise(summary->notes, *note, "case_column");
    }
    if (summary) {
      add_warnings(*summary);
    }
    return summary;
  }

  /// Keeps the traces, with their labels and origins.
  result<stored_log> store() {
    stored_log_builder builder;
    auto summary = stream(builder.sink());
    if (!summary) {
      return summary.error();
    }
    return std::move(builder).finish(std::move(*summary));
  }

  /// Counts the traces' tails without storing them. Labels are ignored.
  result<read_table> count_tails(const horizons<std::string>& policy) {
    if (has_raw_files() || is_shaped()) {
      read_table all{tail_table<std::string>(policy)};
      auto summary = stream(sink_into(all.table));
      return summary ? result<read_table>(read_table{std::move(all.table), std::move(*summary)})
                     : summary.error();
    }
    detail::sort_falling(files_, needs_one_reader);
    const std::ranges::subrange splittable(std::ranges::find_if_not(files_, needs_one_reader),
                                           files_.end());
    read_table all{tail_table<std::string>(policy)};
    auto summary = stream({files_.begin(), splittable.begin()}, sink_into(all.table));
    if (!summary) {
      return summary.error();
    }
    all.summary = std::move(*summary);
    for (const entry& file : splittable) {
      auto part = read_lines_table(file.name, policy, options_.threads, options_.control);
      if (!part || part->summary.traces == 0) {
        return part ? no_traces(file) : part.error();
      }
      all.merge(std::move(*part));
    }
    add_warnings(all.summary);
    return all;
  }

  /// Whether any file is in the `raw` format.
  [[nodiscard]] bool has_raw_files() const {
    return std::ranges::any_of(
        files_, [](const entry& file) { return file.kind.format == log_format::raw; });
  }

  /// The options, with what has been mined or taken from a saved model.
  [[nodiscard]] const read_options& options() const { return options_; }

  /// Mines the templates of the raw files, unless the options have them. If `finds_cases`, it gives
  /// the candidates for their case id. Reading does this by itself.
  result<std::vector<case_candidate>> mine(bool finds_cases) {
    std::vector<std::string_view> texts;
    const std::size_t share = std::max(mined_bytes / files_.size(), guessing_bytes);
    for (entry& file : files_) {
      if (file.kind.format == log_format::raw && texts.size() < most_mined_files) {
        auto input = reopen(file);
        const auto text = input ? file.kept.emplace(std::move(*input)).peek(share) : input.error();
        if (!text) {
          return text.error();
        }
        texts.push_back(text->size() < share ? *text : text->substr(0, text->rfind('\n') + 1));
      }
    }
    if (const auto mined = mine_templates(texts, options_); !mined) {
      return mined.error().at(files_[0].name);
    }
    return finds_cases ? find_case_candidates(texts, options_) : std::vector<case_candidate>();
  }

  /// In place of reading traces, calls `visit(file, raw_line)` for each line of the raw files. Call
  /// `mine` first.
  result<> stream_lines(const std::function<void(const std::string&, const raw_line&)>& visit) {
    result<> status;
    for (auto file = files_.begin(); status && file != files_.end(); ++file) {
      auto input = reopen(*file);
      const auto take = [&](const raw_line& line) {
        visit(file->name, line);
        return result<>();
      };
      status = input ? for_each_raw_line(*input, options_, take) : input.error();
    }
    return status;
  }

 private:
  static constexpr std::size_t most_mined_files = 200;

  struct entry {
    std::string name;
    file_kind kind;
    bool is_plain;
    std::optional<source> kept;
  };

  static bool needs_one_reader(const entry& file) {
    return file.kind.format != log_format::lines || file.kept || !file.is_plain;
  }
  static error no_traces(const entry& file) {
    return {"holds no traces", file.name, 0, errc::no_traces};
  }

  [[nodiscard]] bool is_shaped() const { return options_.shaping != trace_shaping{}; }

  /// Whether a file that starts with `head` is of the format that `options_.saved` was used for.
  [[nodiscard]] bool fits_saved_reading(std::string_view head) const {
    if (!options_.saved || options_.format || !options_.patterns.empty()) {
      return false;
    }
    const log_format saved = options_.saved->format.value_or(log_format::lines);
    if (saved == log_format::csv) {
      const detail::file_head rows(head);
      return !rows.rows.empty() &&
             detail::find_named_header(rows, detail::filled_in(options_, *options_.saved));
    }
    const auto kind = guess_format(head);
    const bool is_free_text = !kind || kind->format == log_format::raw ||
                              detail::matches_any(options_.saved->patterns, head);
    const bool has_commas = saved == log_format::commas || saved == log_format::id_commas;
    return has_commas ? head.find(',') != std::string_view::npos &&
                            (!kind || kind->format == log_format::csv)
           : is_free_text ? saved == log_format::raw || saved == log_format::regex
                          : kind->format == saved;
  }

  /// Mines the raw files, picks their case id unless it is given, and says what it has picked.
  result<std::string> choose_case() {
    const bool chooses = options_.case_column.empty() && !options_.shaping.needs_times() &&
                         options_.shaping.end_at.empty();
    const auto found = mine(chooses);
    if (!found || !chooses) {
      return found ? detail::text_result("") : found.error();
    }
    if (!detail::has_clear_winner(*found)) {
      return detail::unclear_case(*found).at(files_[0].name);
    }
    options_.case_column = found->front().key;
    return detail::text_result(detail::concat(
        "Found ", detail::counted(options_.templates.size(), "kind"), " of line, and took ",
        quote(options_.case_column), " for the case id, as in ", quote(found->front().example)));
  }

  result<read_summary> stream_shaped(batch_sink sink) {
    collector out(std::move(sink));
    detail::trace_shaper shaper(options_.shaping, options_.templates, out);
    options_.with_waits |= options_.shaping.needs_times();
    options_.with_places = true;
    auto summary =
        stream(files_, sink_of_traces([&](const whole_trace& trace) { shaper.add(trace); }));
    if (const auto shaped = summary ? shaper.finish() : summary.error(); !shaped) {
      return shaped.error();
    }
    summary->traces = out.summary().traces;
    summary->events = out.summary().events;
    summary->distinct_traces = out.summary().distinct_traces;
    return summary->traces != 0
               ? std::move(summary)
               : detail::fault(errc::no_traces, "no event is left once the others are dropped");
  }

  void add_warnings(read_summary& summary) const {
    summary.reading =
        files_.empty() ? nullptr : detail::reading_to_save(options_, files_[0].kind.format);
    for (const entry& file : files_) {
      if (!file.kind.warning.empty()) {
        summary.warnings.push_back(file.name + ": " + file.kind.warning);
      }
    }
    if (!options_.format && summary.formats == std::vector<std::string>{"lines"} &&
        summary.traces > 3 && summary.traces == summary.events) {
      summary.advise(summary.warnings,
                     "every trace has one event, so some line may be meant to separate traces",
                     "separator");
    }
  }

  [[nodiscard]] result<source> decoded(source raw, bool& is_plain) const {
    const auto start = raw.peek(2);
    if (!start) {
      return start.error();
    }
    is_plain = !is_gzip(*start) && options_.encoding.empty();
    source bytes = is_gzip(*start) ? gunzip(std::move(raw)) : std::move(raw);
    return options_.encoding.empty() ? result<source>(std::move(bytes))
                                     : recode(std::move(bytes), options_.encoding);
  }

  [[nodiscard]] result<source> reopen(entry& file) const {
    if (file.kept) {
      return std::move(*file.kept);
    }
    auto raw = open_file(file.name);
    return raw ? decoded(std::move(*raw), file.is_plain) : raw.error();
  }

  result<> read(source& input, const file_kind& kind, case_table& cases) const {
    switch (kind.format) {
      case log_format::abbadingo:
        return read_abbadingo(input, cases.out());
      case log_format::stamina:
        return read_stamina(input, cases.out());
      case log_format::pautomac:
        return read_pautomac(input, cases.out());
      case log_format::csv:
        return read_csv(input, cases);
      case log_format::xes:
        return read_xes(input, cases);
      case log_format::jsonl:
        return read_jsonl(input, cases);
      case log_format::regex:
        return read_regex(input, cases);
      case log_format::commas:
      case log_format::id_commas:
        return read_commas(input, cases.out(), kind.format == log_format::id_commas);
      case log_format::raw:
        return read_raw(input, cases);
      case log_format::blocks:
        return read_blocks(input, cases.out(), kind.separator);
      default:
        return read_lines(input, cases.out());
    }
  }

  result<read_summary> stream(std::span<entry> files, batch_sink sink) const {
    collector out(std::move(sink), options_.control);
    case_table cases(out, options_);
    for (entry& file : files) {
      auto input = reopen(file);
      const auto before = out.summary().traces + cases.event_count();
      if (const auto status = input ? read(*input, file.kind, cases) : input.error(); !status) {
        return status.error();
      }
      if (out.summary().traces + cases.event_count() == before) {
        return no_traces(file);
      }
    }
    if (const auto status = cases.finish(); !status) {
      return status.error();
    }
    if (out.summary().traces == 0 && !options_.where_column.empty()) {
      return detail::fault(errc::no_traces, "no case has " + quote(options_.where_value) + " for " +
                                                quote(options_.where_column));
    }
    return std::move(out.summary());
  }

  read_options options_;
  std::vector<entry> files_;
  detail::seen_files seen_;
};

/// An error if two of `paths` name the same file. `log_files` checks this itself. Takes O(n log n).
inline result<> require_distinct_files(std::span<const std::string> paths) {
  detail::seen_files seen;
  result<> status;
  for (auto path = paths.begin(); status && path != paths.end(); ++path) {
    status = seen.add(*path);
  }
  return status;
}

/// Opens each of `paths`, and finds its format. Takes O(1) for each.
inline result<log_files> open_logs(std::span<const std::string> paths, read_options options = {}) {
  log_files files(std::move(options));
  for (const std::string& path : paths) {
    if (const auto added = files.add(path); !added) {
      return added.error();
    }
  }
  return files;
}

}  // namespace tracefold::io
