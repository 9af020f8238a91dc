#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/detail/models/aut_reader.hpp>
#include <tracefold/io/detail/models/exchange.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// In `.aut` every state accepts. Where some do not, those that do have a loop with this label.
inline constexpr std::string_view aut_accept_label = "__accept__";

/// The automaton in the Aldebaran format. Several initial states become one new one. Linear.
inline std::string write_aut(const nfa<std::string>& given) {
  const nfa<std::string> model = detail::with_one_start(given);
  const auto names = detail::escaped_names(
      model, "\"", [](std::string_view name) { return name == aut_accept_label; });
  std::vector<std::size_t> marked;
  for (const endpoint& point : model.structure().accepting()) {
    marked.push_back(point.state);
  }
  std::size_t states = model.state_count();
  if (marked.size() == states) {
    marked.clear();
  } else if (marked.empty()) {
    marked.push_back(states++);
  }
  std::string out = detail::concat("des (", model.structure().initial()[0].state, ", ",
                                   model.transition_count() + marked.size(), ", ", states, ")\n");
  model.structure().for_each_edge([&](const edge& step) {
    detail::append(out, '(', step.source, ", \"", names[step.event], "\", ", step.target, ")\n");
  });
  for (const std::size_t state : marked) {
    detail::append(out, '(', state, ", \"", aut_accept_label, "\", ", state, ")\n");
  }
  return out;
}

/// Reads the Aldebaran format, and `aut_accept_label`. Linear.
inline result<nfa<std::string>> read_aut(source& input) {
  detail::named_states_builder builder;
  std::uint64_t states = 0;
  std::uint64_t declared = 0;
  std::uint64_t seen = 0;
  bool has_marks = false;
  const auto status =
      detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) -> result<> {
        if ((line = detail::trimmed(line)).empty()) {
          return {};
        }
        if (states == 0) {
          const auto header = detail::lower_case(line.substr(0, 3)) == "des"
                                  ? detail::parse_triple(detail::trimmed(line.substr(3)))
                                  : std::nullopt;
          const auto count = header ? detail::parse_number(header->middle) : std::nullopt;
          if (!count || header->first >= header->last || header->last > max_model_states) {
            return input.fail(
                number, detail::concat(
                            "the header must be des (INITIAL, TRANSITIONS, STATES), with at most ",
                            max_model_states, " states"));
          }
          declared = *count;
          states = header->last;
          builder.add_initial(static_cast<state_id>(header->first))
              .add_state(static_cast<state_id>(states - 1));
          return {};
        }
        const auto step = detail::parse_triple(line);
        if (!step || step->first >= states || step->last >= states) {
          return input.fail(
              number,
              detail::concat("a transition must be (FROM, LABEL, TO), with states below ", states));
        }
        ++seen;
        if (step->middle == aut_accept_label) {
          has_marks = true;
          builder.add_accepting(static_cast<state_id>(step->first));
          return {};
        }
        const auto cause = builder.connect(static_cast<state_id>(step->first),
                                           detail::unescaped_name(step->middle),
                                           static_cast<state_id>(step->last));
        return cause ? input.fail(number, *cause) : result<>();
      });
  if (!status || states == 0 || seen != declared) {
    return !status ? status.error()
                   : input.fail(1, states == 0
                                       ? "holds no automaton"
                                       : detail::concat("the header declares ", declared,
                                                        " transitions but the file has ", seen));
  }
  for (state_id state = 0; !has_marks && state < states; ++state) {
    builder.add_accepting(state);
  }
  return builder.build();
}

}  // namespace tracefold::io
