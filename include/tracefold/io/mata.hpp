#pragma once

#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/exchange.hpp>
#include <tracefold/io/line_reader.hpp>

namespace tracefold::io {

/// The automaton as Mata's `@NFA-explicit`. Linear.
inline std::string write_mata(const nfa<std::string>& model) {
  const auto names = detail::escaped_names(model, " \"#()@%&|!\\", [](std::string_view name) {
    return name.starts_with('q') && detail::parse_number(name.substr(1));
  });
  std::string out = "@NFA-explicit\n%Alphabet-enum";
  for (const std::string& name : names) {
    detail::append(out, ' ', name);
  }
  for (const auto& [key, points] : {std::pair("\n%Initial", model.structure().initial()),
                                    std::pair("\n%Final", model.structure().accepting())}) {
    out += points.empty() ? "" : key;
    for (const endpoint& point : points) {
      detail::append(out, " q", point.state);
    }
  }
  model.structure().for_each_edge([&](const edge& step) {
    detail::append(out, "\nq", step.source, ' ', names[step.event], " q", step.target);
  });
  return out + '\n';
}

namespace detail {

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

}  // namespace detail

/// Reads one `@NFA-explicit` automaton without formulas or empty moves. Linear.
inline result<nfa<std::string>> read_mata(source& input) {
  detail::mata_reader reader;
  const auto status =
      detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) {
        const auto cause = reader.take(line);
        return cause ? input.fail(number, *cause) : result<>();
      });
  if (!status || !reader.has_section()) {
    return status ? input.fail(0, "holds no automaton") : status.error();
  }
  return reader.build();
}

}  // namespace tracefold::io
