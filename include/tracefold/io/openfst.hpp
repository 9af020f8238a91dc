#pragma once

#include <cstddef>
#include <string>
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

/// Reads an acceptor, or a transducer whose labels are equal. A weight of Infinity means that an
/// arc or an end is absent, and other weights are dropped. Empty moves, with the label 0 or
/// `<eps>`, are removed. Linear, apart from that removal, which has a limit.
inline result<nfa<std::string>> read_openfst(source& input) {
  return detail::openfst_reader(input).run();
}

/// The same with a symbol table, in which the name that has the number 0 is the empty move.
inline result<nfa<std::string>> read_openfst(source& input, source& symbols) {
  detail::openfst_reader reader(input);
  const auto status = reader.read_symbols(symbols);
  return status ? reader.run() : status.error();
}

}  // namespace tracefold::io
