#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <memory>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <expat.h>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/case_gatherer.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/log_options.hpp>
#include <tracefold/io/mealy_names.hpp>

namespace tracefold::io::detail {

/// Follows log, trace and event, and takes only the attributes directly below the last two.
class xes_reader {
 public:
  explicit xes_reader(case_gatherer& cases)
      : cases_(cases),
        out_(cases.out()),
        options_(cases.options()),
        order_(options_),
        parser_(XML_ParserCreate(options_.encoding.empty() ? nullptr : "UTF-8"), XML_ParserFree),
        case_key_(options_.case_column.empty() ? "concept:name" : options_.case_column) {
    use_keys(options_.event_columns.empty() ? std::vector<std::string>{"concept:name"}
                                            : options_.event_columns);
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** attributes) {
          static_cast<xes_reader*>(self)->open(name, attributes);
        },
        [](void* self, const char* /*name*/) { static_cast<xes_reader*>(self)->close(); });
    XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto... /*declaration*/) {
      static_cast<xes_reader*>(self)->fail("XML entities may not be declared");
    });
  }

  result<> run(source& input) {
    constexpr std::size_t chunk = 1U << 16U;
    for (bool ended = false; !ended;) {
      void* buffer = XML_GetBuffer(parser_.get(), chunk);
      if (buffer == nullptr || (quiet_bytes_ += chunk) > 8 * max_field_bytes) {
        return out_.fail(line(), too_long("an element", 8 * max_field_bytes));
      }
      const auto count = input.read({static_cast<char*>(buffer), chunk});
      if (!count) {
        return count.error();
      }
      quiet_bytes_ -= chunk - *count;
      ended = *count == 0;
      if (XML_ParseBuffer(parser_.get(), static_cast<int>(*count), ended ? 1 : 0) !=
          XML_STATUS_OK) {
        const XML_Error code = XML_GetErrorCode(parser_.get());
        const bool may_be_encoding =
            code == XML_ERROR_INVALID_TOKEN || code == XML_ERROR_UNKNOWN_ENCODING;
        return problem_.value_or(out_.fail(
            line(), fault(errc::invalid_input,
                          concat("the XML is damaged: ", XML_ErrorString(code),
                                 may_be_encoding ? ", or it is not UTF-8" : ""),
                          std::vector<std::string_view>(may_be_encoding ? 1 : 0, "encoding"))));
      }
    }
    read_summary::mention(out_.summary().notes,
                          "Keys: case " + quote(case_key_) + ", event " + quote_all(keys_) + '.');
    order_.report_waits(out_.summary());
    if (is_sorted_by_time() && (order_.sorts() || reordered_ != 0)) {
      order_.report(reordered_, traces_, out_.summary());
    }
    if (is_sorted_by_time() && !has_time_ && traces_ != 0) {
      return out_.fail(
          0, fault(errc::invalid_option, "no event has the key " + quote(options_.time_column),
                   {"time_column"}));
    }
    const auto used = options_.time_column.empty() ? order_.check_options_are_used() : result<>();
    return used ? out_.flush() : used;
  }

 private:
  enum level : std::uint8_t { document, in_log, in_trace, in_event };

  static std::optional<std::string_view> attribute(const char** attributes, std::string_view name) {
    for (; *attributes != nullptr; attributes += 2) {
      if (name == *attributes) {
        return attributes[1];
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t line() const { return XML_GetCurrentLineNumber(parser_.get()); }
  [[nodiscard]] bool is_sorted_by_time() const { return !options_.time_column.empty(); }

  void fail(const std::string& cause) { stop_if(out_.fail(line(), cause)); }

  void fail(const error& problem) { stop_if(out_.fail(line(), problem)); }

  void stop_if(const result<>& status) {
    if (!status && !problem_) {
      problem_ = status.error();
      XML_StopParser(parser_.get(), XML_FALSE);
    }
  }

  void use_keys(std::vector<std::string> keys) {
    keys_ = std::move(keys);
    values_.resize(keys_.size());
  }

  void open(std::string_view name, const char** attributes) {
    quiet_bytes_ = 0;
    if (depth_++ != level_) {
      if (depth_ > max_nesting) {
        fail(too_deep());
      }
      return;
    }
    if (level_ == in_event) {
      take_event_attribute(attributes);
      return;
    }
    name.remove_prefix(name.find(':') + 1);
    if (level_ == document) {
      name == "log" ? void(level_ = in_log)
                    : fail("the root element is " + quote(name) + ", where XES has 'log'");
    } else if (name == "event") {
      level_ == in_trace ? begin_event() : fail("an event stands outside any trace");
    } else if (level_ == in_trace) {
      take_trace_attribute(attributes);
    } else if (name == "trace") {
      level_ = in_trace;
      origin_ = {line(), options_.label_column.empty() ? label::positive : label::none,
                 out_.file()};
      case_id_.reset();
      is_selected_ = options_.where_column.empty();
    } else if (name == "classifier" && keys_.size() == 1 &&
               attribute(attributes, "name") == keys_[0]) {
      use_classifier(attribute(attributes, "keys").value_or(""));
    }
  }

  void use_classifier(std::string_view listed) {
    std::vector<std::string> keys;
    std::istringstream words{std::string(listed)};
    for (std::string key; words >> std::quoted(key, '\'');) {
      keys.push_back(key);
    }
    keys.empty() ? fail("the classifier has no keys") : use_keys(std::move(keys));
  }

  void begin_event() {
    level_ = in_event;
    if (options_.with_places) {
      places_.push_back({line(), out_.file()});
    }
    lifecycle_.clear();
    response_.clear();
    for (std::string& part : time_parts_) {
      part.clear();
    }
    for (std::string& value : values_) {
      value.clear();
    }
  }

  void take_event_attribute(const char** attributes) {
    const std::string_view key = attribute(attributes, "key").value_or("");
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (key == keys_[i]) {
        values_[i] = attribute(attributes, "value").value_or("");
      }
    }
    if (!key.empty() && key == options_.response_column) {
      response_ = attribute(attributes, "value").value_or("");
    } else if (key == "lifecycle:transition" && options_.response_column.empty()) {
      lifecycle_ = attribute(attributes, "value").value_or("");
    }
    for (std::size_t i = 0; i < time_parts_.size(); ++i) {
      if (key == (i == 0 ? time_key_ : options_.more_time_columns[i - 1])) {
        time_parts_[i] = attribute(attributes, "value").value_or("");
      }
    }
  }

  void take_trace_attribute(const char** attributes) {
    const std::string_view key = attribute(attributes, "key").value_or("");
    const std::string_view value = attribute(attributes, "value").value_or("");
    is_selected_ |= key == options_.where_column && value == options_.where_value;
    if (key == case_key_) {
      case_id_ = value;
    }
    if (!key.empty() && key == options_.label_column) {
      const auto mark = out_.take_label(value, options_.positive, line());
      mark ? void(origin_.mark = *mark) : stop_if(mark.error());
    }
  }

  void close() {
    if (depth_-- != level_ || problem_) {
      return;
    }
    if (level_ == in_event) {
      end_event();
    } else if (level_ == in_trace) {
      end_trace();
    }
    level_ = static_cast<level>(level_ - 1);
  }

  void end_event() {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (values_[i].empty()) {
        fail(fault(errc::invalid_input, "the event has no " + quote(keys_[i]), {"event_columns"}));
        return;
      }
      if (i != 0) {
        append(values_[0], '+', values_[i]);
      }
    }
    if (!options_.response_column.empty()) {
      values_[0] = concat(escaped_input(values_[0]), '/', response_);
    }
    // Expat counts lines only when asked, and that takes time.
    const auto id = cases_.names().id_of(values_[0], lifecycle_, [this] { return line(); });
    if (!id) {
      stop_if(id.error());
      return;
    }
    if (!time_parts_.empty()) {
      for (const std::string& part : std::span(time_parts_).subspan(1)) {
        append(time_parts_[0], ' ', part);
      }
      const std::string_view time = trimmed(time_parts_[0]);
      has_time_ |= !time.empty();
      rows_.push_back(static_cast<std::uint32_t>(ids_.size()));
      if (const auto timed = order_.add(ids_.size(), {.case_id = {}, .event = {}, .time = time});
          !timed && is_sorted_by_time()) {
        fail(timed.error());
      }
    }
    ids_.push_back(*id);
  }

  void end_trace() {
    ++traces_;
    if (!case_id_ && !options_.case_column.empty()) {
      fail(fault(errc::invalid_input, "the trace has no " + quote(case_key_), {"case_column"}));
      return;
    }
    const std::string case_id = case_id_.value_or(std::to_string(traces_));
    order_.settle({}, {});
    if (!rows_.empty() && is_sorted_by_time()) {
      sort_trace(case_id);
    }
    stop_if(problem_ || !is_selected_
                ? result<>()
                : cases_.add_whole(ids_, origin_, case_id, {order_.waits_of(rows_), places_}));
    order_.clear();
    ids_.clear();
    rows_.clear();
    places_.clear();
  }

  void sort_trace(const std::string& case_id) {
    const auto changed = order_.sort(case_id, rows_, ids_);
    stop_if(changed ? result<>() : out_.fail(origin_.line, changed.error()));
    reordered_ += changed && *changed ? 1U : 0U;
    order_.sort_rows(rows_);
    const std::vector<event_place> unsorted = places_;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      places_[i] = unsorted[rows_[i]];
    }
  }

  case_gatherer& cases_;
  collector& out_;
  const read_options& options_;
  case_order order_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::string case_key_;
  std::vector<std::string> keys_;
  std::vector<std::string> values_;
  std::string lifecycle_;
  std::string response_;
  // Without a key to sort by, the standard one still gives the waits.
  std::string time_key_ = is_sorted_by_time() ? options_.time_column : "time:timestamp";
  std::vector<std::string> time_parts_ = std::vector<std::string>(
      is_sorted_by_time() || options_.with_waits ? 1 + options_.more_time_columns.size() : 0);
  std::vector<event_place> places_;
  bool has_time_ = false;
  bool is_selected_ = true;
  std::uint64_t reordered_ = 0;
  std::size_t depth_ = 0;
  level level_ = document;
  std::size_t quiet_bytes_ = 0;  // Since the last element began.
  std::uint64_t traces_ = 0;
  trace_origin origin_;
  std::optional<std::string> case_id_;
  std::vector<event_id> ids_;
  std::vector<std::uint32_t> rows_;  // 0, 1, 2 and so on, if the events have times.
  std::optional<error> problem_;
};

}  // namespace tracefold::io::detail
