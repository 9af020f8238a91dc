#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/detail/models/exchange.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io::detail {

/// Each event's name, escaped so that none is taken for the empty move.
inline std::vector<std::string> openfst_names(const nfa<std::string>& model) {
  return escaped_names(model, " ", [](std::string_view name) {
    return name == "<eps>" || name == "<epsilon>" || name == "0";
  });
}

inline std::vector<std::string_view> openfst_columns(std::string_view line) {
  std::vector<std::string_view> words;
  while (!(line = trimmed(line)).empty()) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
    line.remove_prefix(words.back().size());
  }
  return words;
}

/// Reads OpenFst's text for an acceptor, or for a transducer whose two labels are equal.
class openfst_reader {
 public:
  explicit openfst_reader(source& input) : input_(input) {}

  /// Learns from a symbol table which name has the number 0, and so is the empty move.
  result<> read_symbols(source& symbols) {
    return for_each_line(symbols, [&](std::string_view line, std::uint64_t number) -> result<> {
      const auto words = openfst_columns(line);
      if (!words.empty() && (words.size() != 2 || !parse_number(words[1]))) {
        return symbols.fail(number, "a line of a symbol table must be NAME NUMBER");
      }
      if (!words.empty()) {
        parse_number(words[1]) == 0U ? void(empty_names_.emplace(words[0]))
                                     : void(empty_names_.erase(std::string(words[0])));
      }
      return {};
    });
  }

  result<nfa<std::string>> run() {
    const auto status = for_each_line(input_, [this](std::string_view line, std::uint64_t number) {
      return take(openfst_columns(line), number);
    });
    if (!status || !has_start_) {
      return status ? input_.fail(0, "holds no automaton") : status.error();
    }
    if (doubtful_line_ != 0 && !is_acceptor_) {
      return input_.fail(
          doubtful_line_,
          fault(
              errc::ambiguous_input,
              "the fourth column may be a weight, or an output label that differs from the input; "
              "keep one side with fstproject, or drop the weights with fstmap "
              "--map_type=rmweight"));
    }
    auto model = builder_.finish();
    return model ? std::move(model) : input_.fail(0, model.error());
  }

 private:
  result<> take(std::vector<std::string_view> words, std::uint64_t number) {
    if (words.empty()) {
      return {};
    }
    const std::size_t columns = words.size();
    if (columns >= 4 && words[2] == words[3]) {
      words.erase(words.begin() + 3);
    } else if (columns == 4 && parse_number(words[3])) {
      doubtful_line_ = doubtful_line_ == 0 ? number : doubtful_line_;
    } else {
      is_acceptor_ |= columns == 3 || columns == 4;
    }
    const bool is_arc = words.size() >= 3;
    const std::string_view weight = words.size() % 2 == 0 ? words.back() : "0";
    const bool is_absent = weight == "Infinity";
    if (words.size() > 4 || !parse_number(words[0]) || (is_arc && !parse_number(words[1])) ||
        (!is_absent && weight.find_first_not_of("0123456789.e+-") != std::string_view::npos)) {
      return input_.fail(number,
                         "a line must be FROM TO LABEL [WEIGHT] or STATE [WEIGHT]; a transducer's "
                         "two labels must be equal");
    }
    const state_id from = builder_.state(words[0]);
    if (!std::exchange(has_start_, true)) {
      builder_.add_initial(from);
    }
    if (is_absent || !is_arc) {
      is_absent ? builder_.add_state(from) : builder_.add_accepting(from);
    } else if (empty_names_.contains(words[2])) {
      builder_.add_empty_move(from, builder_.state(words[1]));
    } else if (const auto cause =
                   builder_.connect(from, unescaped_name(words[2]), builder_.state(words[1]))) {
      return input_.fail(number, *cause);
    }
    return {};
  }

  source& input_;
  named_states_builder builder_;
  std::set<std::string, std::less<>> empty_names_ = {"0", "<eps>", "<epsilon>"};
  bool has_start_ = false;
  bool is_acceptor_ = false;         // Whether some line can only be an acceptor's.
  std::uint64_t doubtful_line_ = 0;  // The first whose fourth column could be a label.
};

}  // namespace tracefold::io::detail
