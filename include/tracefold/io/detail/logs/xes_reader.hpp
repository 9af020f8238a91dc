#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <expat.h>

#include <tracefold/detail/id_pairs.hpp>
#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/logs/time_parser.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

/// Follows log, trace and event, and takes only the attributes directly below the last two.
class xes_reader {
 public:
  xes_reader(collector& out, const read_options& options)
      : out_(out),
        options_(options),
        parser_(XML_ParserCreate(options.encoding.empty() ? nullptr : "UTF-8"), XML_ParserFree),
        case_key_(options.case_column.empty() ? "concept:name" : options.case_column) {
    use_keys(options.event_columns.empty() ? std::vector<std::string>{"concept:name"}
                                           : options.event_columns);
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
            line(),
            concat(
                "the XML is damaged: ", XML_ErrorString(code),
                may_be_encoding ? "; if it is not UTF-8, name its encoding with --encoding" : "")));
      }
    }
    read_summary::mention(out_.summary().notes,
                          "Keys: case " + quote(case_key_) + ", event " + quote_all(keys_) + '.');
    return out_.flush();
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
  void fail(const std::string& cause) { stop_if(out_.fail(line(), cause)); }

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
        fail(concat("XML is nested deeper than the limit of ", max_nesting));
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
    time_.clear();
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
    if (!key.empty() && key == options_.time_column) {
      time_ = attribute(attributes, "value").value_or("");
    }
  }

  void take_trace_attribute(const char** attributes) {
    const std::string_view key = attribute(attributes, "key").value_or("");
    const std::string_view value = attribute(attributes, "value").value_or("");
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
        fail("the event has no " + quote(keys_[i]) +
             "; name another key or a classifier with --event");
        return;
      }
      if (i != 0) {
        append(values_[0], '+', values_[i]);
      }
    }
    // Expat counts lines only when asked, so ask only for a new name.
    const auto known = out_.names().find(values_[0]);
    const auto id = known ? *known : out_.intern(values_[0], line());
    id ? ids_.push_back(*id) : stop_if(id.error());
    if (!options_.time_column.empty()) {
      const auto time = times_.parse(time_);
      time && time->month_first_shift == 0
          ? void(order_.emplace_back(
                time->coarse, join_ids(time->fine, static_cast<std::uint32_t>(order_.size()))))
          : fail("the event has no ISO 8601 time under " + quote(options_.time_column));
    }
  }

  void end_trace() {
    ++traces_;
    if (!case_id_ && !options_.case_column.empty()) {
      fail("the trace has no " + quote(case_key_) + "; name another key with --case");
      return;
    }
    std::ranges::sort(order_);
    const std::vector<event_id> unsorted = order_.empty() ? std::vector<event_id>() : ids_;
    std::ranges::transform(order_, ids_.begin(),
                           [&](const auto& key) { return unsorted[low_id(key.second)]; });
    stop_if(out_.add_case(ids_, origin_, case_id_.value_or(std::to_string(traces_))));
    ids_.clear();
    order_.clear();
  }

  collector& out_;
  const read_options& options_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::string case_key_;
  std::vector<std::string> keys_;
  std::vector<std::string> values_;
  std::string time_;
  time_parser times_;
  std::size_t depth_ = 0;
  level level_ = document;
  std::size_t quiet_bytes_ = 0;  // Since the last element began.
  std::uint64_t traces_ = 0;
  trace_origin origin_;
  std::optional<std::string> case_id_;
  std::vector<event_id> ids_;
  std::vector<std::pair<std::int64_t, std::uint64_t>> order_;
  std::optional<error> problem_;
};

}  // namespace tracefold::io::detail
