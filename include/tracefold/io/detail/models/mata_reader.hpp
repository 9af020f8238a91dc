#pragma once

#include <cstddef>
#include <iomanip>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/models/exchange.hpp>

namespace tracefold::io::detail {

class mata_reader {
 public:
  /// The cause, if the line is refused.
  std::optional<std::string> take(std::string_view line) {
    pending_ += line;
    if (pending_.ends_with('\\')) {
      pending_.back() = ' ';
      return std::nullopt;
    }
    std::istringstream text(std::exchange(pending_, {}));
    std::vector<std::string> words;
    bool has_formula = false;
    for (std::string word; text >> std::ws && text.peek() != '#';) {
      const bool is_quoted = text.peek() == '"';
      if (text >> std::quoted(word)) {
        has_formula |= !is_quoted && word != "|" &&
                       (word.find_first_of("&|!()") != std::string::npos || word == "\\true" ||
                        word == "\\false");
        words.push_back(word);
      }
    }
    return words.empty() ? std::nullopt
           : has_formula ? std::optional<std::string>("formulas are not supported")
                         : take(words);
  }

  [[nodiscard]] bool has_section() const { return has_section_; }
  [[nodiscard]] nfa<std::string> build() const { return builder_.build(); }

 private:
  std::optional<std::string> take(const std::vector<std::string>& words) {
    if (!std::exchange(has_section_, true)) {
      return words[0] == "@NFA-explicit"
                 ? std::nullopt
                 : std::optional<std::string>("only @NFA-explicit is supported");
    }
    if (words[0].starts_with('@') || words[0] == "%Epsilon") {
      return "only one automaton, without empty moves, is supported";
    }
    if (words[0].starts_with('%')) {
      for (std::size_t i = 1; i < words.size(); ++i) {
        if (words[i] != "|" && words[0] == "%Initial") {
          builder_.add_initial(builder_.state(words[i]));
        } else if (words[i] != "|" && words[0] == "%Final") {
          builder_.add_accepting(builder_.state(words[i]));
        }
      }
      return std::nullopt;
    }
    if (words.size() != 3) {
      return "a transition must be SOURCE SYMBOL TARGET";
    }
    const state_id source = builder_.state(words[0]);
    return builder_.connect(source, unescaped_name(words[1]), builder_.state(words[2]));
  }

  named_states_builder builder_;
  std::string pending_;
  bool has_section_ = false;
};

}  // namespace tracefold::io::detail
