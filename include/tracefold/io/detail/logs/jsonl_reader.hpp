#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include <tracefold/io/case_table.hpp>
#include <tracefold/io/detail/logs/columns.hpp>

namespace tracefold::io::detail {

/// The top level of one JSON value, as text, so that the ids 7 and 7.0 stay apart.
class flat_json final : public nlohmann::json::json_sax_t {
 public:
  std::vector<std::string> keys;
  std::vector<std::optional<std::string>> values;  ///< Absent for null and for what is nested.
  error problem;

  bool parse(std::string_view line) {
    keys.clear();
    values.clear();
    depth_ = 0;
    return nlohmann::json::sax_parse(line, this);
  }

  bool null() override { return add(std::nullopt); }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return add(text); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return add(std::nullopt); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return depth_-- != 0; }
  bool end_array() override { return depth_-- != 0; }

  bool key(string_t& name) override {
    if (depth_ == 1) {
      keys.push_back(name);
    }
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*cause*/) override {
    problem = {concat("the line is not one whole JSON value: it goes wrong at byte ", position,
                      "; `jq -c '.[]'` writes a JSON array as one value a line")};
    return false;
  }

 private:
  bool add(std::optional<std::string> value) {
    if (depth_ == 1) {
      values.push_back(std::move(value));
    }
    return true;
  }

  bool open() {
    if (add(std::nullopt) && ++depth_ > max_nesting) {
      problem = too_deep();
    }
    return depth_ <= max_nesting;
  }

  std::size_t depth_ = 0;
};

/// Reads the lines of a JSON Lines file into a `case_table`.
class jsonl_reader {
 public:
  explicit jsonl_reader(case_table& cases) : cases_(cases), out_(cases.out()) {}

  result<> take(std::string_view line, std::uint64_t number) {
    line = trimmed(line);
    if (line.empty()) {
      return {};
    }
    opening_ = opening_ == 0 ? line.front() : opening_;
    if (line.front() != opening_ || (opening_ != '[' && opening_ != '{')) {
      return out_.fail(
          number, "every line must be an object for an event, or every line an array for a trace");
    }
    if (!row_.parse(line)) {
      return out_.fail(number, row_.problem);
    }
    return opening_ == '[' ? take_trace(number) : take_event(number);
  }

 private:
  result<> take_trace(std::uint64_t line) {
    ids_.clear();
    for (const auto& name : row_.values) {
      const auto id = name ? out_.intern(*name, line)
                           : out_.fail(line,
                                       "an array must hold event names; `jq -c '.[]'` writes a "
                                       "JSON array as one value a line");
      if (!id) {
        return id.error();
      }
      ids_.push_back(*id);
    }
    return out_.add_trace(ids_, {line, label::positive, out_.file()});
  }

  /// Chooses the fields by the first object. Until one has a time, later objects may still add it.
  result<> choose_fields(std::uint64_t line) {
    auto chosen = columns::choose(row_.keys, cases_.options());
    if (!chosen && !columns_) {
      return out_.fail(line, chosen.error());
    }
    if (!columns_ || (chosen && chosen->may_have_time() && has_same_roles(*chosen))) {
      columns_ = std::move(*chosen);
      columns_->report(out_.summary());
    }
    last_tried_ = row_.keys;
    return {};
  }

  [[nodiscard]] bool has_same_roles(const columns& other) const {
    for (std::size_t i = 0; i < other.names().size(); ++i) {
      if (other.is_needed(i) && std::ranges::count(columns_->names(), other.names()[i]) == 0) {
        return false;
      }
    }
    return true;
  }

  result<> take_event(std::uint64_t line) {
    if (!columns_ || (!columns_->may_have_time() && row_.keys != last_tried_)) {
      if (auto chosen = choose_fields(line); !chosen) {
        return chosen;
      }
    }
    const std::string* missing = nullptr;
    const event_record record = columns_->record([&](std::size_t column) -> std::string_view {
      const std::string& name = columns_->names()[column];
      const auto at =
          static_cast<std::size_t>(std::ranges::find(row_.keys, name) - row_.keys.begin());
      if (at < row_.values.size() && row_.values[at]) {
        return *row_.values[at];
      }
      missing = columns_->is_needed(column) ? &name : missing;
      return {};
    });
    return missing != nullptr
               ? out_.fail(line, "the object has no text or number for " + quote(*missing))
               : cases_.add(record, line);
  }

  case_table& cases_;
  collector& out_;
  flat_json row_;
  char opening_ = 0;
  std::optional<columns> columns_;
  std::vector<std::string> last_tried_;
  std::vector<event_id> ids_;
};

}  // namespace tracefold::io::detail
