#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/times/timeline.hpp>
#include <tracefold/io/event_record.hpp>
#include <tracefold/io/summary.hpp>

namespace tracefold::io::detail {

/// Decides which column orders the events of a case, and sorts by it.
class case_order {
 public:
  /// `options` must outlive this.
  explicit case_order(const read_options& options)
      : options_(options), zone_(local_zone::named(options.time_zone)) {}
  case_order(const case_order&) = delete;
  case_order& operator=(const case_order&) = delete;

  /// Notes the time of `row`, or what may be its time.
  result<> add(std::size_t row, const event_record& record) {
    if (options_.keep_order) {
      return {};
    }
    if (record.time) {
      has_named_column_ = true;
      return add_to(0, "", row, *record.time);
    }
    for (std::size_t i = 0; i < record.possible_times.size(); ++i) {
      const auto& [name, text] = record.possible_times[i];
      if (auto added = add_to(i, name, row, text); !added) {
        error problem = added.error();
        if (problem.code != errc::invalid_option) {
          problem.cause = concat("in the column ", quote(name), ", ", problem.cause);
          problem.options.insert(problem.options.begin(), "time_column");
        }
        return problem;
      }
    }
    return {};
  }

  /// Call it after the last `add`. The arguments are those of `timeline::settle`.
  void settle(std::span<const std::uint32_t> file_starts,
              const std::function<std::uint32_t(std::uint32_t)>& previous_of) {
    filled_.clear();
    for (column& one : columns_) {
      if (!one.times.empty()) {
        one.times.settle(file_starts, previous_of);
        filled_.push_back(&one);
      }
    }
  }

  /// Forgets the rows, so that the next case can be added and sorted by itself.
  void clear() {
    for (column& one : columns_) {
      one.times.clear();
    }
  }

  /// Whether the events are sorted by time. A column that is only guessed to hold the time must be
  /// the only one, and must not hold plain numbers, which may as well be latencies.
  [[nodiscard]] bool sorts() const {
    return filled_.size() == 1 && (has_named_column_ || !filled_[0]->times.holds_numbers() ||
                                   !options_.time_format.empty());
  }

  /// Sorts the `events` of a case, which stand in `rows`, and tells whether that changed them.
  result<bool> sort(std::string_view case_id, std::span<const std::uint32_t> rows,
                    std::vector<event_id>& events) {
    for (column* one : filled_) {
      auto changed = one->times.may_reorder() ? one->times.sort(rows, events) : false;
      if (changed && !*changed) {
        continue;
      }
      if (changed && sorts()) {
        return true;
      }
      error problem = sorts() ? changed.error() : doubt_about(*one);
      problem.cause = concat("the order of case ", quote(case_id), ' ', problem.cause);
      return problem;
    }
    return false;
  }

  /// Puts the `rows` of a case into the order that `sort` gives their events.
  void sort_rows(std::vector<std::uint32_t>& rows) {
    if (sorts()) {
      filled_[0]->times.sort_rows(rows);
    }
  }

  /// The wait before each of `rows`, until the next call. It is empty without times, or if the
  /// options do not ask for it.
  std::span<const double> waits_of(std::span<const std::uint32_t> rows) {
    if (!options_.with_waits || !sorts()) {
      return {};
    }
    doubtful_waits_ += filled_[0]->times.measure(rows, waits_);
    all_waits_ += rows.size();
    return waits_;
  }

  /// Tells if over 1% of the waits depend on how the times are read.
  void report_waits(read_summary& summary) const {
    if (100 * doubtful_waits_ > all_waits_) {
      summary.has_doubtful_waits = true;
      summary.advise(summary.notes,
                     "Durations are left out, because the times can be read in several ways",
                     "time_format");
    }
  }

  /// Tells what was done about the order of `cases` cases, of which `reordered` have changed.
  void report(std::uint64_t reordered, std::uint64_t cases, read_summary& summary) const {
    summary.reordered_cases += reordered;
    if (sorts()) {
      summary.notes.push_back(
          concat("Sorting by time",
                 has_named_column_ ? "" : ", in the column " + quote(filled_[0]->name) + ",",
                 " changed the order of ", reordered, " of ", counted(cases, "case"), '.'));
    } else if (!filled_.empty()) {
      summary.notes.push_back(
          concat("Events keep the file's order, which agrees with ", names_of_filled(), '.'));
    } else if (cases != 0 && !options_.keep_order) {
      summary.advise(summary.notes, "No time was found, so events keep the file's order",
                     "time_column");
    }
  }

  /// An error if an option about times was given but there were none.
  [[nodiscard]] result<> check_options_are_used() const {
    const char* unused = !options_.time_format.empty() ? "time_format"
                         : !options_.time_zone.empty() ? "time_zone"
                                                       : nullptr;
    if (unused == nullptr || !filled_.empty() || options_.keep_order) {
      return {};
    }
    return fault(errc::invalid_option,
                 "it applies to times, and no column of times was found or named", {unused});
  }

 private:
  struct column {
    column(std::string_view own_name, const read_options& options, local_zone& zone)
        : name(own_name), times(options, zone) {}

    std::string name;  // Empty unless the column is only guessed to hold the time.
    timeline times;
  };

  result<> add_to(std::size_t place, std::string_view name, std::size_t row,
                  std::string_view text) {
    if (place == column_count_) [[unlikely]] {
      if (!zone_) {
        return zone_.error();
      }
      columns_.emplace_back(name, options_, *zone_);
      ++column_count_;
    }
    return (place == 0 ? columns_.front() : columns_[place]).times.add(row, text, !name.empty());
  }

  [[nodiscard]] std::string names_of_filled() const {
    std::vector<std::string_view> names;
    names.reserve(filled_.size());
    for (const column* one : filled_) {
      names.emplace_back(one->name);
    }
    return quote_all(names);
  }

  [[nodiscard]] error doubt_about(const column& one) const {
    return fault(errc::ambiguous_input,
                 filled_.size() == 1 ? concat("depends on whether ", quote(one.name),
                                              ", which holds plain numbers, is its time")
                                     : concat("depends on which of the columns ", names_of_filled(),
                                              " hold its time"),
                 {"time_column", "keep_order"});
  }

  const read_options& options_;
  result<local_zone> zone_;
  std::deque<column> columns_;
  std::size_t column_count_ = 0;
  std::vector<column*> filled_;  // The columns that hold some time.
  bool has_named_column_ = false;
  std::vector<double> waits_;
  std::size_t all_waits_ = 0;
  std::size_t doubtful_waits_ = 0;
};

}  // namespace tracefold::io::detail
