#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include <tracefold/io/detail/models/number_table.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/limits.hpp>

namespace tracefold::io::detail {

/// Thrown inside a reader, and turned into an `error` before it leaves.
struct damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A list that is read as a `number_table`.
struct table_place {
  std::string_view key;
  std::size_t depth;   ///< How many objects and lists hold the key.
  std::size_t levels;  ///< How many an entry may have.
};

/// A parsed file. Some of its lists are number tables, and a tree holds the rest.
class json_document {
 public:
  /// Takes the document off `text`. After an exception, `text` starts at the fault.
  json_document(std::string_view& text, std::span<const table_place> places) {
    builder events{*this, text, places};
    nlohmann::json::sax_parse(cursor{&text}, cursor{}, &events);
  }

  [[nodiscard]] const nlohmann::json& root() const { return root_; }

  [[nodiscard]] const number_table& table_at(const nlohmann::json& object, const char* key) const {
    if (!object.at(key).is_binary()) {
      throw damaged(concat('\'', key, "' is not a list"));
    }
    return tables_[object.at(key).get_binary().subtype()];
  }

 private:
  /// The parser reads through this, so that a table can take its own text from under it.
  struct cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    std::string_view* rest = nullptr;

    reference operator*() const { return rest->front(); }
    cursor& operator++() {
      rest->remove_prefix(1);
      return *this;
    }
    bool operator==(const cursor& /*end*/) const { return rest->empty(); }
  };

  /// Takes the parser's events. Its own way to watch them is quadratic in a list of objects.
  struct builder {
    json_document& document;
    std::string_view& text;
    std::span<const table_place> places;
    std::vector<nlohmann::json*> open{};
    std::string last_key{};

    nlohmann::json* add(nlohmann::json value) {
      nlohmann::json& place = open.empty()              ? document.root_
                              : open.back()->is_array() ? open.back()->emplace_back()
                                                        : (*open.back())[last_key];
      return &(place = std::move(value));
    }

    bool enter(nlohmann::json empty) {
      if (open.size() == max_nesting) {
        throw damaged(concat("it is nested deeper than the limit of ", max_nesting));
      }
      open.push_back(add(std::move(empty)));
      return true;
    }

    bool start_array(std::size_t /*size*/) {
      const auto place = std::ranges::find_if(places, [this](const table_place& one) {
        return one.depth == open.size() && open.back()->is_object() && one.key == last_key;
      });
      if (place == places.end()) {
        return enter(nlohmann::json::array());
      }
      if (!document.tables_.emplace_back().read(text, place->levels)) {
        throw damaged(text.empty() ? "it is cut short" : "a list of whole numbers goes wrong");
      }
      // No JSON text yields a binary value, so this cannot be forged.
      return enter(nlohmann::json::binary({}, document.tables_.size() - 1));
    }

    bool start_object(std::size_t /*size*/) { return enter(nlohmann::json::object()); }
    bool end_array() { return end_object(); }
    bool end_object() {
      open.pop_back();
      return true;
    }
    bool key(std::string& name) {
      last_key = name;
      return true;
    }
    bool null() { return add(nullptr) != nullptr; }
    bool boolean(bool value) { return add(value) != nullptr; }
    bool number_integer(std::int64_t value) { return add(value) != nullptr; }
    bool number_unsigned(std::uint64_t value) { return add(value) != nullptr; }
    bool number_float(double value, const std::string& /*text*/) { return add(value) != nullptr; }
    bool string(std::string& value) { return add(value) != nullptr; }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }

    template <class Problem>
    static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                            const Problem& problem) {
      throw problem;
    }
  };

  nlohmann::json root_;
  std::vector<number_table> tables_;
};

}  // namespace tracefold::io::detail
