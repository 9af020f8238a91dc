#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/detail/block_list.hpp>
#include <tracefold/io/detail/logs/case_index.hpp>
#include <tracefold/io/detail/logs/case_order.hpp>
#include <tracefold/io/detail/logs/event_namer.hpp>
#include <tracefold/traces/detail/joined_labels.hpp>

namespace tracefold::io::detail {

/// The work behind `case_table`: names each event, files it under its case, and hands the cases to
/// the collector in the end.
class case_gatherer {
 public:
  case_gatherer(collector& out, const read_options& options)
      : out_(out),
        options_(options),
        names_(out, options.event_columns.empty() ? options.naming : event_naming::plain),
        order_(options) {}

  [[nodiscard]] collector& out() { return out_; }
  [[nodiscard]] const read_options& options() const { return options_; }
  [[nodiscard]] event_namer& names() { return names_; }
  /// The events and whole traces that have been added and not yet handed over.
  [[nodiscard]] std::size_t size() const { return index_.row_count() + held_.size(); }

  result<> add(const event_record& record, std::uint64_t line) {
    if (record.case_id.empty() || record.case_id.size() > max_field_bytes) [[unlikely]] {
      return out_.fail(
          line, record.case_id.empty() ? error{"the case id is empty"} : too_long("the case id"));
    }
    const auto id = names_.id_of(record.event, record.lifecycle, [line] { return line; });
    if (!id) [[unlikely]] {
      return id.error();
    }
    const std::size_t row = index_.row_count();
    if (row == max_ids<std::uint32_t>) [[unlikely]] {
      return out_.fail(line, fault(errc::limit_exceeded,
                                   concat("interleaved cases have a limit of ", row, " events")));
    }
    if (file_ != out_.file()) [[unlikely]] {
      file_ = out_.file();
      index_.begin_file(options_.shared_ids != shared_case_ids::separate);
      files_.push_back(file_);
    }
    if (options_.with_places) {
      lines_.push_back(line);
    }
    index_.add(record.case_id, *id, {line, record.mark ? label::none : label::positive, file_});
    if (record.selects_case) {
      selected_.insert(index_.link_waiting());
    }
    if (record.mark) {
      if (auto marked = set_label(index_.origin_of(index_.link_waiting()), *record.mark, line);
          !marked) {
        return marked;
      }
    }
    if (auto timed = order_.add(row, record); !timed) [[unlikely]] {
      return out_.fail(line, timed.error());
    }
    constexpr std::size_t rows_per_report = 65536;
    return (row + 1) % rows_per_report == 0 ? out_.report(row + 1) : result<>();
  }

  /// Adds a whole trace, whose ids are from `names()`. It is held back while they are provisional.
  result<> add_whole(std::span<const event_id> ids, const trace_origin& origin, std::string case_id,
                     const event_details& details) {
    held_ids_.insert(held_ids_.end(), ids.begin(), ids.end());
    held_.push_back({origin,
                     ids.size(),
                     std::move(case_id),
                     {details.waits.begin(), details.waits.end()},
                     {details.places.begin(), details.places.end()}});
    return names_.is_undecided() ? result<>() : release_held();
  }

  result<> finish() {
    names_.finish();
    index_.link_waiting();
    if (auto ready = held_.empty() ? result<>() : release_held();
        !ready || !(ready = out_.flush())) {
      return ready;
    }
    if (index_.row_count() == 0) {
      return {};
    }
    order_.settle(index_.file_starts(),
                  [this](std::uint32_t row) { return index_.previous_of(row); });
    if (auto ready = check_shared_ids(); !ready || !(ready = order_.check_options_are_used())) {
      return ready;
    }
    return hand_over_cases();
  }

 private:
  struct held_trace {
    trace_origin origin;
    std::size_t length;
    std::string case_id;
    std::vector<double> waits;
    std::vector<event_place> places;
  };

  result<> set_label(trace_origin& origin, std::string_view text, std::uint64_t line) {
    const auto mark = out_.take_label(text, options_.positive, line);
    if (!mark) {
      return mark.error();
    }
    if (*mark != label::none && origin.mark != label::none && *mark != origin.mark) {
      return out_.fail(line, fault(errc::contradiction, concat("the case that starts on line ",
                                                               origin.line, " has both labels")));
    }
    origin.mark = joined(origin.mark, *mark);
    return {};
  }

  result<> release_held() {
    auto status = names_.make_final(held_ids_);
    std::span<const event_id> rest = held_ids_;
    for (auto trace = held_.begin(); status && trace != held_.end(); ++trace) {
      status = out_.add_case(rest.first(trace->length), trace->origin, trace->case_id,
                             {trace->waits, trace->places});
      rest = rest.subspan(trace->length);
    }
    held_.clear();
    held_ids_.clear();
    return status;
  }

  [[nodiscard]] error at_case(std::uint32_t number, const error& problem) {
    return problem.at(out_.file_name(index_.origin_of(number).file), index_.origin_of(number).line);
  }

  result<> check_shared_ids() {
    const auto& spanning = index_.spanning();
    const std::string share = concat(spanning.size(), " of ", counted(index_.case_count(), "case"));
    if (options_.shared_ids == shared_case_ids::automatic && index_.ids_start_again()) {
      const std::uint32_t first = *std::ranges::min_element(spanning);
      return at_case(
          first,
          fault(errc::ambiguous_input,
                concat(share, ", such as ", quote(index_.name_of(first)),
                       ", have events in several files, so the ids may start again in each file"),
                {"shared_ids"}));
    }
    out_.summary().cases_across_files = spanning.size();
    if (index_.file_starts().size() > 1 && options_.shared_ids != shared_case_ids::separate) {
      out_.summary().notes.push_back(share + " span several files.");
    }
    return {};
  }

  /// What the options ask for of the events in `rows`, until the next call.
  event_details details_of(std::vector<std::uint32_t>& rows) {
    if (!options_.with_waits && !options_.with_places) {
      return {};
    }
    order_.sort_rows(rows);
    places_.clear();
    for (const std::uint32_t row : std::span(rows).first(options_.with_places ? rows.size() : 0)) {
      const auto starts = index_.file_starts();
      places_.push_back(
          {lines_[row],
           files_[static_cast<std::size_t>(std::ranges::upper_bound(starts, row) - starts.begin()) -
                  1]});
    }
    return {order_.waits_of(rows), places_};
  }

  result<> hand_over_cases() {
    std::vector<std::uint32_t> rows;
    std::vector<event_id> events;
    std::uint64_t reordered = 0;
    out_.begin_joined_cases();
    for (std::uint32_t number = 0; number < index_.case_count(); ++number) {
      if (!options_.where_column.empty() && !selected_.contains(number)) {
        continue;
      }
      index_.list(number, rows, events);
      if (auto named = names_.make_final(events); !named) {
        return named;
      }
      const auto changed = order_.sort(index_.name_of(number), rows, events);
      if (!changed) {
        return at_case(number, changed.error());
      }
      reordered += *changed ? 1U : 0U;
      if (auto added = out_.add_case(events, index_.origin_of(number), index_.name_of(number),
                                     details_of(rows));
          !added) {
        return added;
      }
    }
    order_.report_waits(out_.summary());
    order_.report(reordered, index_.case_count(), out_.summary());
    return out_.flush();
  }

  collector& out_;
  const read_options& options_;
  event_namer names_;
  case_index index_;
  case_order order_;
  std::uint32_t file_ = no_id;
  std::vector<std::uint32_t> files_;  // The number of each file that has rows.
  block_list<std::uint64_t> lines_;   // By row, if the options ask for places.
  std::vector<event_place> places_;
  boost::unordered_flat_set<std::uint32_t> selected_;
  std::vector<held_trace> held_;
  std::vector<event_id> held_ids_;
};

}  // namespace tracefold::io::detail
