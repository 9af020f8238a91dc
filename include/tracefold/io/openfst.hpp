#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/models/exchange.hpp>
#include <tracefold/io/detail/models/openfst_reader.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

namespace tracefold::io {

/// The automaton as text for `fstcompile --acceptor`. Several initial states become one new one.
/// Linear.
inline std::string write_openfst(const nfa<std::string>& given) {
  const nfa<std::string> model = detail::with_one_start(given);
  const auto names = detail::openfst_names(model);
  const state_id start = model.structure().initial()[0].state;
  std::string out;
  const auto write_state = [&](state_id state) {
    for (const auto& step : model.structure().arcs(state)) {
      detail::append(out, state, '\t', step.target, '\t', names[step.event], '\n');
    }
    // The first line names the initial state, so it must have one.
    if (model.is_accepting(state) || out.empty()) {
      detail::append(out, state, model.is_accepting(state) ? "\n" : "\tInfinity\n");
    }
  };
  write_state(start);
  for (state_id state = 0; state < model.state_count(); ++state) {
    if (state != start) {
      write_state(state);
    }
  }
  return out;
}

/// The symbol table that `fstcompile --isymbols` needs beside it. Linear.
inline std::string write_openfst_symbols(const nfa<std::string>& model) {
  std::string out = "<eps>\t0\n";
  std::size_t number = 0;
  for (const std::string& name : detail::openfst_names(model)) {
    detail::append(out, name, '\t', ++number, '\n');
  }
  return out;
}

/// Reads an acceptor, or a transducer whose labels are equal. Weights only say what is absent.
/// Linear.
inline result<nfa<std::string>> read_openfst(source& input) {
  detail::named_states_builder builder;
  bool has_start = false;
  const auto status =
      detail::for_each_line(input, [&](std::string_view line, std::uint64_t number) -> result<> {
        auto words = detail::openfst_columns(line);
        if (words.empty()) {
          return {};
        }
        if (words.size() >= 4 && words[2] == words[3]) {
          words.erase(words.begin() + 3);
        }
        const bool is_arc = words.size() >= 3;
        const std::string weight(words.size() % 2 == 0 ? words.back() : "0");
        const bool is_weight =
            weight == "Infinity" || weight.find_first_not_of("0123456789.e+-") == std::string::npos;
        if (words.size() > 4 || !is_weight || !detail::parse_number(words[0]) ||
            (is_arc && !detail::parse_number(words[1]))) {
          return input.fail(number,
                            "a line must be FROM TO LABEL [WEIGHT] or STATE [WEIGHT]; a "
                            "transducer's two labels must be equal");
        }
        const state_id from = builder.state(words[0]);
        if (!std::exchange(has_start, true)) {
          builder.add_initial(from);
        }
        if (weight == "Infinity" || !is_arc) {
          weight == "Infinity" ? builder.add_state(from) : builder.add_accepting(from);
          return {};
        }
        const auto cause =
            builder.connect(from, words[2] == "<eps>" ? "" : detail::unescaped_name(words[2]),
                            builder.state(words[1]));
        return cause ? input.fail(number, *cause) : result<>();
      });
  if (!status || !has_start) {
    return status ? input.fail(0, "holds no automaton") : status.error();
  }
  return builder.build();
}

}  // namespace tracefold::io
