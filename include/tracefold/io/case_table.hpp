#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/detail/block_list.hpp>
#include <tracefold/detail/load_ahead.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/sorting.hpp>
#include <tracefold/detail/tag_table.hpp>
#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/time_parser.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/traces/detail/joined_labels.hpp>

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
    if (record.case_id.empty() || record.case_id.size() > max_field_bytes) {
      return out_.fail(
          line, record.case_id.empty() ? "the case id is empty" : detail::too_long("the case id"));
    }
    event_id id = out_.names().id_of(record.event);
    if (id == no_id) [[unlikely]] {
      const auto fresh = out_.intern(record.event, line);
      if (!fresh) {
        return fresh.error();
      }
      id = *fresh;
    }
    if (events_.size() == max_ids<std::uint32_t>) [[unlikely]] {
      return out_.fail(
          line, detail::concat("interleaved cases have a limit of ", events_.size(), " events"));
    }
    if (events_.empty()) {
      has_times_ = record.time.has_value();
    } else if (has_times_ != record.time.has_value()) {
      return out_.fail(line,
                       "some events have a time and others have none, so they cannot be ordered");
    }
    events_.push_back({0, no_id, id});
    const trace_origin origin{line, record.mark ? label::none : label::positive, out_.file()};
    link_soon(record.case_id, origin);
    if (record.mark) {
      if (auto marked = set_label(cases_[link_waiting(events_.size())], *record.mark, line);
          !marked) {
        return marked;
      }
    }
    if (const auto time = record.time ? times_.parse(*record.time) : std::nullopt;
        record.time && !(time && set_time(*time))) [[unlikely]] {
      return out_.fail(line, time_fault(*record.time, time));
    }
    return events_.size() % 65536 == 0 ? out_.report(events_.size()) : result<>();
  }

  /// Call it once, after the last file. Linear, but for sorting the cases that are out of order.
  result<> finish() {
    std::vector<event_id> ids;
    std::vector<event_id> other_way;
    std::size_t loaded = 0;
    link_waiting(events_.size());
    out_.begin_joined_cases();
    for (std::uint32_t number = 0; number < cases_.size(); ++number) {
      const case_entry& one = cases_[number];
      // Cases start in order, so loading ahead in a straight line serves their scattered events.
      for (; loaded < one.last; loaded += 4) {
        detail::load_ahead(&events_[loaded]);
      }
      const bool doubtful = !list_if_in_order(one, ids) &&
                            sort_case(one, order_ == date_order::month_first, ids) &&
                            order_ == date_order::unknown;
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
  struct waiting_event {
    std::uint32_t tag;
    std::uint32_t name_size;
    trace_origin origin;
  };

  [[nodiscard]] std::string_view name_of(std::uint32_t number) const {
    const std::uint64_t start = number == 0 ? 0 : cases_[number - 1].name_end;
    return {names_.data() + start, cases_[number].name_end - start};
  }

  /// The last event waits with a few others, so that their cases are looked up side by side.
  void link_soon(std::string_view name, const trace_origin& origin) {
    if (waiting_.size() == 64) {
      link_waiting(events_.size() - 1);
    }
    const std::uint32_t tag = detail::tag_table::tag_of(detail::hash_text(name));
    numbers_.prefetch(tag);
    waiting_names_.append(name.data(), name.data() + name.size());
    waiting_.push_back({tag, static_cast<std::uint32_t>(name.size()), origin});
  }

  /// Makes each waiting event, up to before `end`, the last of its case, which may be a new one.
  /// Returns the number of the last such case.
  std::uint32_t link_waiting(std::size_t end) {
    auto event = static_cast<std::uint32_t>(end - waiting_.size());
    const char* text = waiting_names_.data();
    std::uint32_t number = no_id;
    for (const waiting_event& one : waiting_) {
      const std::string_view name(std::exchange(text, text + one.name_size), one.name_size);
      const auto fresh = static_cast<std::uint32_t>(cases_.size());
      number = numbers_.find_or_add(one.tag, fresh, [&](std::uint32_t known) {
        return detail::same_text(name_of(known), name);
      });
      if (number == fresh) {
        names_ += name;
        cases_.push_back({one.origin, names_.size()});
      }
      events_[event].previous = std::exchange(cases_[number].last, event);
      ++event;
    }
    waiting_.clear();
    waiting_names_.clear();
    return number;
  }

  result<> set_label(case_entry& owner, std::string_view text, std::uint64_t line) {
    const auto mark = out_.take_label(text, options_.positive, line);
    if (!mark) {
      return mark.error();
    }
    if (*mark != label::none && owner.origin.mark != label::none && *mark != owner.origin.mark) {
      return out_.fail(line, detail::concat("the case that starts on line ", owner.origin.line,
                                            " has both labels"));
    }
    owner.origin.mark = detail::joined(owner.origin.mark, *mark);
    return {};
  }

  [[nodiscard]] bool mixes_kinds(const timestamp& time) const {
    return events_.size() > 1 && times_are_numbers_ != time.is_number;
  }

  [[nodiscard]] bool swaps_day_and_month(const timestamp& time) const {
    return time.proves != date_order::unknown && order_ != date_order::unknown &&
           time.proves != order_;
  }

  [[nodiscard]] bool may_pass_midnight(const timestamp& time) const {
    return time.has_no_date && events_.size() > 1 &&
           events_[events_.size() - 2].time - time.coarse > detail::microseconds_a_day / 2;
  }

  /// Gives the last event its time, unless that does not fit the earlier ones.
  bool set_time(const timestamp& time) {
    if (mixes_kinds(time) || swaps_day_and_month(time) || may_pass_midnight(time)) {
      return false;
    }
    times_are_numbers_ = time.is_number;
    order_ = order_ == date_order::unknown ? time.proves : order_;
    events_.back().time = time.coarse;
    set_extra(fines_, time.fine);
    set_extra(shifts_, time.month_first_shift);
    return true;
  }

  [[nodiscard]] std::string time_fault(std::string_view text,
                                       const std::optional<timestamp>& time) const {
    if (!time) {
      return text.empty() ? "the time is empty"
                          : quote(text) + " is not a date, time or plain number that can be read";
    }
    if (mixes_kinds(*time)) {
      return "the times mix dates and plain numbers, such as " + quote(text);
    }
    if (swaps_day_and_month(*time)) {
      return quote(text) + " has day and month in another order than " +
             (options_.dates == date_order::unknown ? "earlier dates" : "--date-order says");
    }
    return "the clock jumps back to " + quote(text) +
           ", which may be the next day; add dates, or leave the times out to keep the file's "
           "order";
  }

  /// Lists the case's events if they plainly need no sorting, as in most logs.
  bool list_if_in_order(const case_entry& one, std::vector<event_id>& ids) const {
    bool is_in_order = fines_.empty() && shifts_.empty();
    std::int64_t later = events_[one.last].time;
    ids.clear();
    for (std::uint32_t at = one.last; at != no_id && is_in_order;) {
      const event_entry& entry = events_[at];
      is_in_order = entry.time <= later;
      later = entry.time;
      ids.push_back(entry.event);
      at = entry.previous;
    }
    std::ranges::reverse(ids);
    return is_in_order;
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
      keys_.emplace_back(events_[at].time + (month_first ? shift * detail::microseconds_a_day : 0),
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
  detail::tag_table numbers_;
  detail::scratch<waiting_event> waiting_;
  detail::scratch<char> waiting_names_;
  std::vector<std::pair<std::int64_t, std::uint64_t>> keys_;
};

}  // namespace tracefold::io
