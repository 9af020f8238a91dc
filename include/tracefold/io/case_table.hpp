#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <tracefold/core/block_list.hpp>
#include <tracefold/core/sorting.hpp>
#include <tracefold/io/collector.hpp>
#include <tracefold/io/labels.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/timestamp.hpp>

namespace tracefold::io {

/// One event of a case, as text. A part that the log does not have is absent.
struct event_record {
  std::string_view case_id;
  std::string_view event;
  std::optional<std::string_view> time{};
  std::optional<std::string_view> mark{};
};

/// Gathers the events of interleaved cases, from any number of files, in 16 bytes an event.
/// `finish` hands over each case, sorted stably by time, in the order of their first events.
class case_table {
 public:
  /// Both must outlive the table.
  case_table(collector& out, const read_options& options)
      : out_(out), options_(options), order_(options.dates) {}
  case_table(const case_table&) = delete;
  case_table& operator=(const case_table&) = delete;

  [[nodiscard]] collector& out() { return out_; }
  [[nodiscard]] const read_options& options() const { return options_; }
  [[nodiscard]] std::size_t event_count() const { return events_.size(); }

  /// Adds an event from `line` of the collector's current file.
  result<> add(const event_record& record, std::uint64_t line) {
    if (record.case_id.empty()) {
      return out_.fail(line, "the case id is empty");
    }
    const auto id = out_.intern(record.event, line);
    if (!id) {
      return id.error();
    }
    detail::require_room<std::uint32_t>(events_.size() + 1, "events of interleaved cases");
    case_entry& owner =
        find_case(record.case_id, {line, record.mark ? label::none : label::positive, out_.file()});
    if (auto marked = record.mark ? set_label(owner, *record.mark, line) : result<>(); !marked) {
      return marked;
    }
    if (events_.empty()) {
      has_times_ = record.time.has_value();
    } else if (has_times_ != record.time.has_value()) {
      return out_.fail(line,
                       "some events have a time and others have none, so they cannot be ordered");
    }
    events_.push_back(
        {0, std::exchange(owner.last, static_cast<std::uint32_t>(events_.size())), *id});
    if (auto timed = record.time ? set_time(*record.time, line) : result<>(); !timed) {
      return timed;
    }
    return events_.size() % 65536 == 0 ? out_.report(events_.size()) : result<>();
  }

  result<> finish() {
    std::vector<event_id> ids;
    std::vector<event_id> other_way;
    out_.begin_joined_cases();
    for (std::uint32_t number = 0; number < cases_.size(); ++number) {
      const case_entry& one = cases_[number];
      const bool doubtful =
          sort_case(one, order_ == date_order::month_first, ids) && order_ == date_order::unknown;
      if (doubtful && (sort_case(one, true, other_way), ids != other_way)) {
        return error{"the order of case " + quote(name_of(number)) +
                         " depends on whether dates give the day or the month first; say which "
                         "with --date-order dmy or --date-order mdy",
                     out_.file_name(one.origin.file), one.origin.line};
      }
      if (auto added = out_.add_case(ids, one.origin, name_of(number)); !added) {
        return added;
      }
    }
    return cases_.empty() ? result<>() : out_.flush();
  }

 private:
  template <class T>
  using blocks = detail::block_list<T>;

  struct event_entry {
    std::int64_t time;
    std::uint32_t previous;  // In the same case.
    event_id event;
  };
  struct case_entry {
    trace_origin origin;
    std::uint64_t name_end;
    std::uint32_t last = no_id;
  };
  /// Lets a set of case numbers be searched by name, so that each name is stored once.
  struct by_name {
    using is_transparent = void;
    const case_table* table;

    [[nodiscard]] std::string_view text(std::uint32_t number) const {
      return table->name_of(number);
    }
    [[nodiscard]] static std::string_view text(std::string_view name) { return name; }
    std::size_t operator()(auto key) const {
      return static_cast<std::size_t>(detail::hash_text(text(key)));
    }
    bool operator()(auto left, auto right) const { return text(left) == text(right); }
  };

  [[nodiscard]] std::string_view name_of(std::uint32_t number) const {
    const std::uint64_t start = number == 0 ? 0 : cases_[number - 1].name_end;
    return {names_.data() + start, cases_[number].name_end - start};
  }

  case_entry& find_case(std::string_view name, const trace_origin& origin) {
    if (const auto found = numbers_.find(name); found != numbers_.end()) {
      return cases_[*found];
    }
    names_ += name;
    cases_.push_back({origin, names_.size()});
    numbers_.insert(static_cast<std::uint32_t>(cases_.size() - 1));
    return cases_.back();
  }

  result<> set_label(case_entry& owner, std::string_view text, std::uint64_t line) {
    const auto mark = read_label(text, options_.positive);
    if (!mark) {
      return out_.fail(line, mark.error().cause);
    }
    if (*mark != label::none && owner.origin.mark != label::none && *mark != owner.origin.mark) {
      return out_.fail(line, detail::concat("the case that starts on line ", owner.origin.line,
                                            " has both labels"));
    }
    owner.origin.mark = detail::joined(owner.origin.mark, *mark);
    return {};
  }

  result<> set_time(std::string_view text, std::uint64_t line) {
    const auto time = times_.parse(text);
    if (!time) {
      return out_.fail(line,
                       text.empty()
                           ? "the time is empty"
                           : quote(text) + " is not a date, time or plain number that can be read");
    }
    if (std::exchange(times_are_numbers_, time->is_number) != time->is_number &&
        events_.size() > 1) {
      return out_.fail(line, "the times mix dates and plain numbers, such as " + quote(text));
    }
    order_ = order_ == date_order::unknown ? time->proves : order_;
    if (time->proves != date_order::unknown && time->proves != order_) {
      return out_.fail(line, quote(text) + " has day and month in another order than " +
                                 (options_.dates == date_order::unknown ? "earlier dates"
                                                                        : "--date-order says"));
    }
    constexpr std::int64_t half_a_day = 43'200'000'000;
    if (time->has_no_date && events_.size() > 1 &&
        events_[events_.size() - 2].time - time->coarse > half_a_day) {
      return out_.fail(line, "the clock jumps back to " + quote(text) +
                                 ", which may be the next day; add dates, or leave the times out "
                                 "to keep the file's order");
    }
    events_.back().time = time->coarse;
    set_extra(fines_, time->fine);
    set_extra(shifts_, time->month_first_shift);
    return {};
  }

  /// Most logs never need these, so they reach only as far as their last value that is not 0.
  template <class T>
  void set_extra(blocks<T>& extras, T value) {
    if (value != 0) {
      while (extras.size() < events_.size()) {
        extras.push_back(0);
      }
      extras.back() = value;
    }
  }

  /// Tells whether any date of the case reads both ways.
  bool sort_case(const case_entry& one, bool month_first, std::vector<event_id>& ids) {
    bool doubtful = false;
    keys_.clear();
    for (std::uint32_t at = one.last; at != no_id; at = events_[at].previous) {
      const std::int64_t shift = at < shifts_.size() ? shifts_[at] : 0;
      doubtful |= shift != 0;
      keys_.emplace_back(events_[at].time + (month_first ? shift * 86'400'000'000 : 0),
                         detail::join_ids(at < fines_.size() ? fines_[at] : 0, at));
    }
    std::ranges::reverse(keys_);
    detail::make_set(keys_);
    ids.resize(keys_.size());
    std::ranges::transform(keys_, ids.begin(), [this](const auto& key) {
      return events_[detail::low_id(key.second)].event;
    });
    return doubtful;
  }

  collector& out_;
  const read_options& options_;
  detail::time_parser times_;
  date_order order_;

  bool has_times_ = false;
  bool times_are_numbers_ = false;
  blocks<event_entry> events_;
  blocks<std::uint32_t> fines_;
  blocks<std::int16_t> shifts_;
  blocks<case_entry> cases_;
  std::string names_;
  boost::unordered_flat_set<std::uint32_t, by_name, by_name> numbers_{0, by_name{this},
                                                                      by_name{this}};
  std::vector<std::pair<std::int64_t, std::uint64_t>> keys_;
};

}  // namespace tracefold::io
