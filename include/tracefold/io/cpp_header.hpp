#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <tracefold/automata/map_events.hpp>
#include <tracefold/automata/minimize.hpp>
#include <tracefold/io/detail/models/cpp_checker.hpp>
#include <tracefold/io/limits.hpp>

namespace tracefold::io {

/// The minimal DFA of `model` as a C++17 header of constexpr tables, which needs only the standard
/// library; docs/embedding.md shows its interface. Its namespace is `name`, with an underscore for
/// whatever cannot be in an identifier. It is an error if the DFA is past the limit of `options`,
/// or its table past `max_header_cells`. It takes the time of `minimize`.
inline result<std::string> write_cpp_header(const nfa<std::string>& model, std::string_view name,
                                            const construction_options& options = {}) {
  const auto minimal = minimize(map_events(model, std::identity{}), options);
  if (!minimal) {
    return minimal.error();
  }
  if (minimal->state_count() * minimal->events().size() > max_header_cells) {
    return detail::fault(
        errc::limit_exceeded,
        detail::concat("the header's table would have ", minimal->state_count(), " states by ",
                       minimal->events().size(), " events, which is past the limit of ",
                       max_header_cells, " cells"));
  }
  const std::string word = detail::plain_identifier(name);
  const bool is_taken = detail::is_taken_in_cpp(word) || word == "std" || word == "main";
  return detail::text_result(detail::cpp_checker(*minimal, is_taken ? word + '_' : word));
}

}  // namespace tracefold::io
