#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <tracefold/detail/block_list.hpp>
#include <tracefold/detail/tag_table.hpp>
#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/trace_batch.hpp>

namespace tracefold::io::detail {

/// The rows of interleaved cases, each linked to the row before it in its case.
class case_index {
 public:
  struct case_entry {
    trace_origin origin;
    std::uint64_t name_end;
    std::uint32_t last = no_id;  ///< Its last row.
  };

  /// The cases of one file.
  struct file_entry {
    std::uint32_t cases_before;   ///< Those that began in earlier files.
    std::uint32_t continued = 0;  ///< Those of them that go on in this file.
  };

  /// Starts a file. Unless `joins`, its cases are new ones whatever their ids.
  void begin_file(bool joins) {
    link_waiting();
    file_starts_.push_back(static_cast<std::uint32_t>(rows_.size()));
    files_.push_back({static_cast<std::uint32_t>(cases_.size())});
    if (!joins) {
      numbers_ = {};
    }
  }

  /// Adds a row. It waits with a few others, so that their cases are looked up side by side.
  void add(std::string_view case_id, event_id event, const trace_origin& origin) {
    constexpr std::size_t batch = 64;
    if (waiting_.size() == batch) {
      link_waiting();
    }
    rows_.push_back({no_id, event});
    const std::uint32_t tag = tag_table::tag_of(hash_text(case_id));
    numbers_.prefetch(tag);
    waiting_names_.append(case_id);
    waiting_.push_back({tag, static_cast<std::uint32_t>(case_id.size()), origin});
  }

  /// Makes each waiting row the last of its case, and returns the number of the last such case.
  std::uint32_t link_waiting() {
    auto row = static_cast<std::uint32_t>(rows_.size() - waiting_.size());
    const char* text = waiting_names_.data();
    std::uint32_t number = no_id;
    for (const waiting_row& one : waiting_) {
      const std::string_view name(std::exchange(text, text + one.name_size), one.name_size);
      const auto fresh = static_cast<std::uint32_t>(cases_.size());
      number = numbers_.find_or_add(
          one.tag, fresh, [&](std::uint32_t known) { return same_text(name_of(known), name); });
      if (number == fresh) {
        names_ += name;
        cases_.push_back({one.origin, names_.size()});
      }
      const std::uint32_t previous = std::exchange(cases_[number].last, row);
      rows_[row++].previous = previous;
      if (previous < file_starts_.back()) [[unlikely]] {
        ++files_.back().continued;
        spanning_.insert(number);
      }
    }
    waiting_.clear();
    waiting_names_.clear();
    return number;
  }

  /// Lists the rows of a case in rising order, with their events. Ask for the cases in order.
  void list(std::uint32_t number, std::vector<std::uint32_t>& rows, std::vector<event_id>& events) {
    // Cases start in order, so loading ahead in a straight line serves their scattered rows.
    for (; loaded_ < cases_[number].last; loaded_ += 8) {
      load_ahead(&rows_[loaded_]);
    }
    rows.clear();
    events.clear();
    for (std::uint32_t row = cases_[number].last; row != no_id; row = previous_of(row)) {
      rows.push_back(row);
      events.push_back(rows_[row].event);
    }
    std::ranges::reverse(rows);
    std::ranges::reverse(events);
  }

  [[nodiscard]] std::string_view name_of(std::uint32_t number) const {
    const std::uint64_t start = number == 0 ? 0 : cases_[number - 1].name_end;
    return {names_.data() + start, cases_[number].name_end - start};
  }
  [[nodiscard]] trace_origin& origin_of(std::uint32_t number) { return cases_[number].origin; }
  [[nodiscard]] std::uint32_t previous_of(std::uint32_t row) const { return rows_[row].previous; }
  [[nodiscard]] std::size_t row_count() const { return rows_.size(); }
  [[nodiscard]] std::size_t case_count() const { return cases_.size(); }
  [[nodiscard]] std::span<const std::uint32_t> file_starts() const { return file_starts_; }
  /// The cases that have rows in several files.
  [[nodiscard]] const boost::unordered_flat_set<std::uint32_t>& spanning() const {
    return spanning_;
  }

  /// Whether the ids seem to start again in some file: most cases span files, or most of those of
  /// one file, or of those before it, do. One or two may just have been cut by rotating the log.
  [[nodiscard]] bool ids_start_again() const {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const auto [before, continued] = files_[i];
      const std::size_t own =
          (i + 1 < files_.size() ? files_[i + 1].cases_before : cases_.size()) - before + continued;
      if (continued > 2 && 2 * std::size_t{continued} > std::min<std::size_t>(own, before)) {
        return true;
      }
    }
    return 2 * spanning_.size() > cases_.size();
  }

 private:
  struct row_entry {
    std::uint32_t previous;
    event_id event;
  };
  struct waiting_row {
    std::uint32_t tag;
    std::uint32_t name_size;
    trace_origin origin;
  };

  block_list<row_entry> rows_;
  block_list<case_entry> cases_;
  std::string names_;
  tag_table numbers_;
  std::vector<waiting_row> waiting_;
  std::string waiting_names_;
  std::vector<std::uint32_t> file_starts_;
  std::vector<file_entry> files_;
  boost::unordered_flat_set<std::uint32_t> spanning_;
  std::size_t loaded_ = 0;
};

}  // namespace tracefold::io::detail
