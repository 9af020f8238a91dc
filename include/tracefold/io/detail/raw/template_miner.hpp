#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/io/detail/core_helpers.hpp>
#include <tracefold/io/detail/raw/masking.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

inline error too_many_templates() {
  return fault(errc::limit_exceeded,
               concat("the log has more kinds of line than the limit of ", max_templates),
               {"patterns"});
}

/// Joins the shapes of a log's lines that differ only in a word that is a value.
class template_miner {
 public:
  /// Adds a shape. It is false once there are too many.
  bool add(const std::string& shape) {
    shapes_.intern(shape);
    return shapes_.size() <= 10 * max_templates;
  }

  /// The templates, in the order of their texts, each with a distinct name.
  [[nodiscard]] std::vector<line_template> templates() const {
    std::map<std::size_t, std::set<words>> by_length;
    for (const std::string& shape : shapes_) {
      const auto own = words_of(shape);
      by_length[own.size()].emplace(own.begin(), own.end());
    }
    std::set<std::string> texts;
    for (auto& [length, shapes] : by_length) {
      // Joining on one word can leave shapes that differ in just one more.
      constexpr std::size_t longest_joined = 64;
      for (std::size_t before = 0;
           length <= longest_joined && std::exchange(before, shapes.size()) != shapes.size();) {
        for (std::size_t place = 0; place < length && shapes.size() > 1; ++place) {
          shapes = joined_at(shapes, place);
        }
      }
      for (const words& shape : shapes) {
        texts.insert(text_of(shape));
      }
    }
    std::vector<line_template> found;
    std::map<std::string, std::size_t> uses;
    for (const std::string& text : texts) {
      const std::string name = short_name(text);
      const std::size_t use = ++uses[name];
      found.push_back({use == 1 ? name : concat(name, " (", use, ')'), text});
    }
    return found;
  }

  /// `text` without a masked start, and without its middle if it is long.
  static std::string short_name(std::string_view text) {
    constexpr std::size_t longest = 72;
    for (std::string_view rest = text;
         take_word(rest).find(wildcard) != std::string_view::npos && !trimmed(rest).empty();) {
      text = trimmed(rest);
    }
    if (text.size() <= longest) {
      return printable(text);
    }
    // Templates that start alike mostly differ at their ends.
    constexpr std::size_t longest_tail = 20;
    const std::size_t head =
        std::min(text.rfind(' ', longest - longest_tail), longest - longest_tail);
    const std::size_t tail = std::min(text.find(' ', text.size() - longest_tail), text.size());
    return printable(concat(text.substr(0, head), " ...", text.substr(tail)));
  }

 private:
  using words = std::vector<std::string>;

  static std::string text_of(const words& shape) {
    std::string text;
    for (const std::string& word : shape) {
      append(text, text.empty() ? "" : " ", word);
    }
    return text.empty() ? std::string(wildcard) : text;
  }

  /// The `key=` of a word, if it has one.
  static std::string_view key_of(std::string_view word) {
    return word.substr(0, word.find('=') + 1);
  }

  /// Whether `values`, which stand at `place` in shapes that are otherwise equal, are names or
  /// other data. Words that say what has happened must stay apart, so a few different ones are not
  /// enough.
  static bool are_data(const words& shape, std::size_t place,
                       std::span<const std::string_view> values) {
    constexpr std::size_t few = 4;
    constexpr std::size_t many = 12;
    const auto is_fixed = [](std::string_view word) {
      return !word.empty() && word.find(wildcard) == std::string_view::npos;
    };
    const std::string_view key = key_of(values[0]);
    const std::string before = lower_case(!key.empty() ? key.substr(0, key.size() - 1)
                                          : place == 0 ? ""
                                                       : bare(shape[place - 1]));
    const auto fixed = std::ranges::count_if(shape, is_fixed);
    const bool is_first = std::ranges::none_of(std::span(shape).first(place), is_fixed);
    if (values.size() < 2 || (key.empty() && fixed < 2) ||
        is_listed(before,
                  " event action op operation msg message status state result method type ")) {
      return false;
    }
    const auto is_telling = [&](std::string_view word) {
      word = bare(word.substr(key.size()));
      return is_fixed(word) && (word[0] < 'a' || word.ends_with("ed") || word.ends_with("ing"));
    };
    const bool has_masked = !std::ranges::all_of(values, is_fixed);
    const bool tells =
        2 * static_cast<std::size_t>(std::ranges::count_if(values, is_telling)) > values.size();
    if (is_listed(before, " user username host name for from by as ") && !tells) {
      return true;
    }
    return values.size() >= many || (has_masked && !tells && (!is_first || fixed > 3)) ||
           (values.size() >= few && !tells && !is_first);
  }

  static std::set<words> joined_at(const std::set<words>& shapes, std::size_t place) {
    std::map<words, std::vector<std::string_view>> groups;
    for (const words& shape : shapes) {
      words rest = shape;
      rest[place] = concat(key_of(shape[place]), wildcard);
      groups[std::move(rest)].push_back(shape[place]);
    }
    std::set<words> joined;
    for (const auto& [general, values] : groups) {
      if (are_data(general, place, values)) {
        joined.insert(general);
        continue;
      }
      for (const std::string_view value : values) {
        words own = general;
        own[place] = value;
        joined.insert(std::move(own));
      }
    }
    return joined;
  }

  alphabet<std::string> shapes_;
};

}  // namespace tracefold::io::detail
