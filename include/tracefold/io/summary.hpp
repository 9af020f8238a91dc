#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <tracefold/io/log_options.hpp>

namespace tracefold::io {

/// Counts distinct 64-bit hashes in bounded memory. Past 65,536 it keeps a sample of them and
/// estimates, to within about 2%.
class distinct_counter {
 public:
  void add(std::uint64_t hash) {
    if (hash <= bound() && kept_.insert(hash).second &&
        kept_.size() > (is_exact() ? capacity : capacity / 4)) {
      thin(std::max(halvings_ + 1, 3U));
    }
  }

  void merge(const distinct_counter& other) {
    is_known_ = is_known_ && other.is_known_;
    thin(std::max(halvings_, other.halvings_));
    for (const std::uint64_t hash : other.kept_) {
      add(hash);
    }
  }

  [[nodiscard]] std::uint64_t count() const { return std::uint64_t{kept_.size()} << halvings_; }
  /// For input that no longer holds whole traces.
  void give_up() { is_known_ = false; }
  [[nodiscard]] bool is_known() const { return is_known_; }
  [[nodiscard]] bool is_exact() const { return halvings_ == 0; }

 private:
  static constexpr std::size_t capacity = std::size_t{1} << 16U;

  [[nodiscard]] std::uint64_t bound() const { return ~std::uint64_t{0} >> halvings_; }

  void thin(unsigned halvings) {
    halvings_ = halvings;
    boost::unordered::erase_if(kept_, [this](std::uint64_t hash) { return hash > bound(); });
  }

  boost::unordered_flat_set<std::uint64_t> kept_;
  unsigned halvings_ = 0;
  bool is_known_ = true;
};

/// What a reader found.
struct read_summary {
  std::vector<std::string> formats;  ///< Each format that was used, once.
  std::vector<std::string> notes;    ///< Choices that were made, such as of columns.
  std::vector<std::string> warnings;
  std::uint64_t traces = 0;
  std::uint64_t events = 0;
  std::uint64_t skipped_lines = 0;  ///< Lines that held something, but no event.
  distinct_counter distinct_traces;
  /// Where the positive label was named, the first few others.
  std::vector<std::string> negative_labels;

  /// For a note or warning that an option of `read_options` would settle, the name of that option.
  std::map<std::string, std::string_view> option_for;
  /// The naming that was used: `plain` or `lifecycle`.
  event_naming naming = event_naming::plain;
  std::uint64_t reordered_cases = 0;  ///< Cases whose events were not in the order of their times.
  std::uint64_t cases_across_files = 0;  ///< Cases that have events in several files.

  /// The options that were given or found, for `saved_model::reading`. It is null if none were
  /// needed.
  std::shared_ptr<const read_options> reading;
  /// Whether the waits depend on how the times are read, and so are not to be used.
  bool has_doubtful_waits = false;

  /// Adds a note or a warning to `list`, with the option that would settle it.
  void advise(std::vector<std::string>& list, const std::string& text, std::string_view option) {
    mention(list, text);
    option_for[text] = option;
  }

  /// Adds `text` to one of the lists unless it is there.
  static void mention(std::vector<std::string>& list, const std::string& text) {
    if (std::ranges::find(list, text) == list.end()) {
      list.push_back(text);
    }
  }

  void merge(const read_summary& other) {
    for (const auto list : {&read_summary::formats, &read_summary::notes, &read_summary::warnings,
                            &read_summary::negative_labels}) {
      for (const std::string& text : other.*list) {
        mention(this->*list, text);
      }
    }
    option_for.insert(other.option_for.begin(), other.option_for.end());
    naming = other.naming == event_naming::lifecycle ? other.naming : naming;
    reordered_cases += other.reordered_cases;
    has_doubtful_waits |= other.has_doubtful_waits;
    reading = reading ? reading : other.reading;
    cases_across_files += other.cases_across_files;
    traces += other.traces;
    events += other.events;
    skipped_lines += other.skipped_lines;
    distinct_traces.merge(other.distinct_traces);
  }
};

}  // namespace tracefold::io
