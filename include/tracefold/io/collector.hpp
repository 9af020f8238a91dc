#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/container/vector.hpp>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/detail/hashing.hpp>
#include <tracefold/io/detail/text/not_text.hpp>
#include <tracefold/io/labels.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/source.hpp>
#include <tracefold/io/summary.hpp>
#include <tracefold/io/trace_batch.hpp>
#include <tracefold/traces/label.hpp>

namespace tracefold::io {

/// Takes the traces that a reader finds. It gives each name an id, keeps the summary, and hands the
/// traces to a sink in batches.
class collector {
 public:
  /// A cursor for writing events into the batch. A fast reader gets one from `open`, keeps it in
  /// registers, and hands it back to `close`.
  struct pen {
    event_id* next;
    std::uint64_t trace_hash;
    const std::uint64_t*
        name_hashes;  ///< Invalid after the next `intern`; get it again from `name_hashes()`.

    void write(event_id id) {
      *next++ = id;
      trace_hash = 5 * trace_hash + name_hashes[id];
    }
  };

  explicit collector(batch_sink sink, run_control control = {})
      : sink_(std::move(sink)), control_(std::move(control)) {}

  [[nodiscard]] read_summary& summary() { return summary_; }
  [[nodiscard]] const alphabet<std::string>& names() const { return names_; }
  [[nodiscard]] const std::uint64_t* name_hashes() const { return name_hashes_.data(); }
  /// The current file's place in `trace_batch::files`.
  [[nodiscard]] std::uint32_t file() const { return static_cast<std::uint32_t>(files_.size() - 1); }

  void begin_file(const source& input, const std::string& format) {
    files_.push_back(input.name());
    read_summary::mention(summary_.formats, format);
  }

  /// The id of `name`, which must be text. An error names `line` of the current file.
  result<event_id> intern(std::string_view name, std::uint64_t line) {
    if (const auto known = names_.find(name)) {
      return *known;
    }
    if (const auto valid = detail::check_event_name(name); !valid) {
      return fail(line, valid.error());
    }
    name_hashes_.push_back(detail::scramble(std::hash<std::string_view>{}(name)));
    return names_.intern(name);
  }

  /// `read_label`, which also notes what counted as negative. An error names `line`.
  result<label> take_label(std::string_view text, const std::optional<std::string>& positive,
                           std::uint64_t line) {
    constexpr std::size_t most_noted = 12;
    const auto mark = read_label(text, positive);
    if (positive && *mark == label::negative && summary_.negative_labels.size() < most_noted) {
      read_summary::mention(summary_.negative_labels, std::string(text));
    }
    return mark ? mark : fail(line, mark.error());
  }

  /// An error in the current file.
  [[nodiscard]] error fail(std::uint64_t line, std::string cause) const {
    return {std::move(cause), files_.back(), line};
  }
  /// `problem`, placed at `line` of the current file.
  [[nodiscard]] error fail(std::uint64_t line, const error& problem) const {
    return problem.at(files_.back(), line);
  }
  [[nodiscard]] const std::string& file_name(std::uint32_t number) const { return files_[number]; }

  /// Makes room for `most` more events and trace ends.
  [[nodiscard]] pen open(std::size_t most) {
    if (events_.size() < used_ + most) {
      events_.resize(used_ + most, boost::container::default_init);
    }
    return {events_.data() + used_, trace_hash_, name_hashes_.data()};
  }

  void end_trace(pen& at, const trace_origin& origin) {
    *at.next++ = end_of_trace<>;
    note_trace(std::exchange(at.trace_hash, empty_hash), origin);
  }

  void close(const pen& at) {
    used_ = static_cast<std::size_t>(at.next - events_.data());
    trace_hash_ = at.trace_hash;
  }

  /// Adds a whole trace, and flushes if the batch is full.
  result<> add_trace(std::span<const event_id> ids, const trace_origin& origin,
                     const event_details& details = {}) {
    if (!details.waits.empty()) {
      waits_.resize(used_, unknown_wait);
      waits_.insert(waits_.end(), details.waits.begin(), details.waits.end());
    }
    if (!details.places.empty()) {
      places_.resize(used_);
      places_.insert(places_.end(), details.places.begin(), details.places.end());
    }
    constexpr std::size_t batch_events = 8192;
    pen at = open(ids.size() + 1);
    for (const event_id id : ids) {
      at.write(id);
    }
    end_trace(at, origin);
    close(at);
    return used_ < batch_events ? result<>() : flush();
  }

  /// The same for a format with ids. Flush before changing between the two.
  result<> add_case(std::span<const event_id> ids, const trace_origin& origin, std::string_view id,
                    const event_details& details = {}) {
    case_ids_.emplace_back(id);
    return add_trace(ids, origin, details);
  }

  /// Says that the traces from here on were gathered by case id.
  void begin_joined_cases() { has_joined_cases_ = true; }

  /// Hands what has been written to the sink.
  result<> flush() {
    summary_.traces += origins_.size();
    summary_.events += used_ - origins_.size();
    waits_.resize(waits_.empty() ? 0 : used_, unknown_wait);
    places_.resize(places_.empty() ? 0 : used_);
    auto taken = sink_({names_,
                        {events_.data(), used_},
                        origins_,
                        case_ids_,
                        files_,
                        has_joined_cases_,
                        {waits_, places_}});
    waits_.clear();
    places_.clear();
    used_ = 0;
    origins_.clear();
    case_ids_.clear();
    return taken ? report(summary_.events) : taken;
  }

  /// Reports progress, and gives an error if the run is to stop.
  [[nodiscard]] result<> report(std::uint64_t events) const {
    return control_.proceed({"reading", events}) ? result<>() : detail::cancelled("reading");
  }

 private:
  static constexpr std::uint64_t empty_hash = 1;

  void note_trace(std::uint64_t hash, const trace_origin& origin) {
    origins_.push_back(origin);
    summary_.distinct_traces.add(detail::scramble(hash));
  }

  batch_sink sink_;
  run_control control_;
  alphabet<std::string> names_;
  std::vector<std::uint64_t> name_hashes_;
  boost::container::vector<event_id> events_;
  std::size_t used_ = 0;
  std::uint64_t trace_hash_ = empty_hash;
  std::vector<trace_origin> origins_;
  std::vector<std::string> case_ids_;
  std::vector<double> waits_;
  std::vector<event_place> places_;
  std::vector<std::string> files_;
  bool has_joined_cases_ = false;
  read_summary summary_;
};

}  // namespace tracefold::io
