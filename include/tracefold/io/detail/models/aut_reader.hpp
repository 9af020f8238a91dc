#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <tracefold/io/detail/models/exchange.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>
#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io::detail {

/// "(NUMBER, TEXT, NUMBER)", where the text may hold commas.
struct aut_triple {
  std::uint64_t first;
  std::string_view middle;
  std::uint64_t last;
  bool is_quoted;  ///< Whether `middle` was in quotes.
};

inline std::optional<aut_triple> parse_triple(std::string_view line) {
  const std::size_t left = line.find(',');
  const std::size_t right = line.rfind(',');
  if (!line.starts_with('(') || !line.ends_with(')') || left == right) {
    return std::nullopt;
  }
  const auto first = parse_number(trimmed(line.substr(1, left - 1)));
  const auto last = parse_number(trimmed(line.substr(right + 1, line.size() - right - 2)));
  std::string_view middle = trimmed(line.substr(left + 1, right - left - 1));
  const bool is_quoted = middle.size() >= 2 && middle.starts_with('"') && middle.ends_with('"');
  if (is_quoted) {
    middle = middle.substr(1, middle.size() - 2);
  }
  return first && last ? std::optional(aut_triple{*first, middle, *last, is_quoted}) : std::nullopt;
}

/// Whether mCRL2 or CADP takes `label` for an internal action, which is no event.
inline bool is_internal_action(std::string_view label) { return label == "tau" || label == "i"; }

/// Reads the lines of a file in the Aldebaran format.
class aut_reader {
 public:
  /// A loop with `accept_label` marks a state as accepting.
  aut_reader(source& input, std::string_view accept_label)
      : input_(input), accept_label_(accept_label) {}

  result<nfa<std::string>> run() {
    const auto status = for_each_line(input_, [this](std::string_view line, std::uint64_t number) {
      line = trimmed(line);
      return line.empty()   ? result<>()
             : states_ == 0 ? take_header(line, number)
                            : take_step(line, number);
    });
    if (!status) {
      return status.error();
    }
    if (states_ == 0 || seen_ != declared_) {
      return input_.fail(1, states_ == 0 ? "holds no automaton"
                                         : concat("the header declares ", declared_,
                                                  " transitions but the file has ", seen_));
    }
    for (state_id state = 0; !has_marks_ && state < states_; ++state) {
      builder_.add_accepting(state);
    }
    // Only tracefold marks accepting states, and what it quotes is always an event.
    for (const auto& [source, name, target] : quoted_internal_) {
      has_marks_ ? void(builder_.add_transition(source, name, target))
                 : builder_.add_empty_move(source, target);
    }
    auto model = builder_.finish();
    return model ? std::move(model) : input_.fail(0, model.error());
  }

 private:
  result<> take_header(std::string_view line, std::uint64_t number) {
    const bool is_marked = lower_case(line.substr(0, 3)) == "des";
    const auto [initial, transitions, states, is_quoted] =
        parse_triple(trimmed(line.substr(is_marked ? 3 : line.size()))).value_or(aut_triple{});
    const auto count = parse_number(transitions);
    if (!count || initial >= states || states > max_model_states) {
      return input_.fail(
          number, concat("the header must be des (INITIAL, TRANSITIONS, STATES), with at most ",
                         max_model_states, " states"));
    }
    declared_ = *count;
    states_ = states;
    builder_.add_initial(static_cast<state_id>(initial))
        .add_state(static_cast<state_id>(states_ - 1));
    return {};
  }

  result<> take_step(std::string_view line, std::uint64_t number) {
    const auto step = parse_triple(line);
    if (!step || step->first >= states_ || step->last >= states_) {
      return input_.fail(
          number, concat("a transition must be (FROM, LABEL, TO), with states below ", states_));
    }
    ++seen_;
    const auto source = static_cast<state_id>(step->first);
    const auto target = static_cast<state_id>(step->last);
    if (step->middle == accept_label_) {
      has_marks_ = true;
      builder_.add_accepting(source);
    } else if (is_internal_action(step->middle)) {
      step->is_quoted ? void(quoted_internal_.emplace_back(source, step->middle, target))
                      : builder_.add_empty_move(source, target);
    } else if (const auto cause = builder_.connect(source, unescaped_name(step->middle), target)) {
      return input_.fail(number, *cause);
    }
    return {};
  }

  source& input_;
  std::string_view accept_label_;
  named_states_builder builder_;
  std::vector<std::tuple<state_id, std::string, state_id>> quoted_internal_;
  std::uint64_t states_ = 0;
  std::uint64_t declared_ = 0;
  std::uint64_t seen_ = 0;
  bool has_marks_ = false;
};

}  // namespace tracefold::io::detail
