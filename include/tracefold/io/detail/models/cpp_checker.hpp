#pragma once

#include <algorithm>
#include <span>
#include <string>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/io/detail/models/cpp_names.hpp>
#include <tracefold/io/detail/models/file_marks.hpp>

namespace tracefold::io::detail {

/// The functions of a generated checker, which are the same for every model.
inline constexpr std::string_view cpp_checker_functions = R"(
/// The state after one more event. It is `dead` if the event is not allowed there.
constexpr state next(state from, event by) {
  return static_cast<state>(tables::targets[static_cast<std::size_t>(from)][static_cast<std::size_t>(by)]);
}

/// The same by the event's name. A name that the model does not know leads to `dead`.
constexpr state next(state from, std::string_view name) {
  std::size_t first = 0;
  for (std::size_t last = event_count; first < last;) {
    const std::size_t middle = first + (last - first) / 2;
    if (tables::names[middle] < name) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return first < event_count && tables::names[first] == name ? next(from, static_cast<event>(first)) : dead;
}

/// Whether a run may end in this state.
constexpr bool is_accepting(state at) { return tables::accepting[static_cast<std::size_t>(at)]; }

/// Whether the run is rejected whatever follows.
constexpr bool is_dead(state at) { return at == dead; }

/// The name of an event, as the model has it.
constexpr std::string_view name_of(event which) { return tables::names[static_cast<std::size_t>(which)]; }
)";

/// The tables of a minimal DFA, with a last row for the dead state. No array may be empty, so a
/// model without events gets one column.
inline std::string cpp_tables(const nfa<std::string>& model) {
  const std::size_t dead = model.state_count();
  const std::size_t columns = std::max<std::size_t>(model.events().size(), 1);
  std::string out =
      concat("namespace tables {\n\ninline constexpr std::string_view names[", columns, "] = {\n");
  for (const std::string& name : model.events()) {
    append(out, "    {", cpp_literal(name), ", ", name.size(), "},\n");
  }
  append(out, "};\n\ninline constexpr bool accepting[", dead + 1, "] = {");
  for (state_id state = 0; state < dead; ++state) {
    append(out, state % 12 == 0 ? "\n    " : " ", model.is_accepting(state) ? "true," : "false,");
  }
  append(out, "\n    false};\n\ninline constexpr ", cpp_unsigned_for(dead), " targets[", dead + 1,
         "][", columns, "] = {\n");
  for (state_id state = 0; state <= dead; ++state) {
    for (event_id event = 0; event < columns; ++event) {
      const auto step =
          state == dead ? std::span<const graph<>::arc>() : model.structure().arcs(state, event);
      append(out, event == 0 ? "    {" : ", ", step.empty() ? dead : step[0].target);
    }
    out += "},\n";
  }
  return out + "};\n\n}  // namespace tables\n";
}

/// The header for a minimal DFA whose alphabet is sorted, in `namespace name`.
inline std::string cpp_checker(const nfa<std::string>& model, const std::string& name) {
  std::string out =
      concat(generated_header_mark, " from a model. Do not edit it.\n#pragma once\n\n",
             "#include <cstddef>\n#include <cstdint>\n#include <string_view>\n\nnamespace ", name,
             " {\n\n", "enum class state : ", cpp_unsigned_for(model.state_count()),
             " {};\n\nenum class event : ", cpp_unsigned_for(model.events().size()), " {\n");
  for (const std::string& word : enumerators_for(model.events())) {
    append(out, "  ", word, ",\n");
  }
  append(out, "};\n\ninline constexpr std::size_t event_count = ", model.events().size(),
         ";\ninline constexpr state start{0};\ninline constexpr state dead{", model.state_count(),
         "};\n\n", cpp_tables(model), cpp_checker_functions, "\n}  // namespace ", name, '\n');
  return out;
}

}  // namespace tracefold::io::detail
