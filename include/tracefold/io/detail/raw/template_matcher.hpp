#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/io/detail/raw/masking.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// Names the messages of a raw log by templates.
class template_matcher {
 public:
  /// `templates` must outlive this.
  explicit template_matcher(std::span<const line_template> templates) {
    for (const line_template& one : templates) {
      auto words = words_of(one.text);
      const std::size_t length = words.size();
      by_length_[length].push_back({&one, std::move(words)});
    }
  }

  /// The name of the template that fits `message` most closely. If none does, it is the message's
  /// own shape. It lasts as long as this matcher.
  std::string_view name_of(std::string_view message) {
    mask(message, shape_);
    const event_id id = shapes_.intern(shape_.empty() ? wildcard : shape_);
    if (id == names_.size()) {
      names_.push_back(look_up(shapes_[id]));
    }
    return names_[id];
  }

 private:
  struct entry {
    const line_template* whole;
    std::vector<std::string_view> words;
  };

  /// A word of a template that ends in a wildcard fits any word that starts as it does.
  static bool fits(std::string_view general, std::string_view word) {
    return general == word ||
           (general.ends_with(wildcard) &&
            word.starts_with(general.substr(0, general.size() - wildcard.size())));
  }

  [[nodiscard]] std::string look_up(std::string_view shape) {
    const auto words = words_of(shape);
    const line_template* best = nullptr;
    std::size_t most_equal = 0;
    for (const entry& one : by_length_[words.size()]) {
      if (std::ranges::equal(one.words, words, fits)) {
        const std::size_t equal = std::inner_product(words.begin(), words.end(), one.words.begin(),
                                                     std::size_t{1}, std::plus{}, std::equal_to{});
        best = equal > most_equal ? one.whole : best;
        most_equal = std::max(most_equal, equal);
      }
    }
    // The mark keeps it from being taken for the shortened name of a template.
    return best != nullptr ? best->name : "? " + printable(shape.substr(0, longest_unknown));
  }

  static constexpr std::size_t longest_unknown = 200;

  std::map<std::size_t, std::vector<entry>> by_length_;
  alphabet<std::string> shapes_;
  std::deque<std::string> names_;  // By shape.
  std::string shape_;
};

}  // namespace tracefold::io::detail
