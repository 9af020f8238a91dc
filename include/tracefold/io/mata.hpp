#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/models/exchange.hpp>
#include <tracefold/io/detail/models/mata_reader.hpp>
#include <tracefold/io/detail/text/line_reader.hpp>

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
