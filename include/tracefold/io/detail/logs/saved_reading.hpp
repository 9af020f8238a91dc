#pragma once

#include <memory>

#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

/// Calls `visit(key, member)` for each member of `read_options` that a model saves.
template <class Visit>
void for_each_saved_option(const Visit& visit) {
  visit("case", &read_options::case_column);
  visit("more_cases", &read_options::more_case_columns);
  visit("event", &read_options::event_columns);
  visit("response", &read_options::response_column);
  visit("time", &read_options::time_column);
  visit("more_times", &read_options::more_time_columns);
  visit("time_format", &read_options::time_format);
  visit("time_zone", &read_options::time_zone);
  visit("date_order", &read_options::dates);
  visit("keep_order", &read_options::keep_order);
  visit("patterns", &read_options::patterns);
  visit("templates", &read_options::templates);
  visit("header", &read_options::header);
  visit("shaping", &read_options::shaping);
}

/// `own`, with the members of `saved` wherever it has their defaults.
inline read_options filled_in(read_options own, const read_options& saved) {
  for_each_saved_option([&, plain = read_options()](const char*, auto member) {
    if (own.*member == plain.*member) {
      own.*member = saved.*member;
    }
  });
  return own;
}

/// What a model saves of `used`, for a log of this format. It is null if that needs no options.
inline std::shared_ptr<const read_options> reading_to_save(const read_options& used,
                                                           log_format format) {
  bool needs_options = format == log_format::commas || format == log_format::id_commas;
  for_each_saved_option([&, plain = read_options()](const char*, auto member) {
    needs_options |= !(used.*member == plain.*member);
  });
  return needs_options ? std::make_shared<const read_options>(filled_in({.format = format}, used))
                       : nullptr;
}

}  // namespace tracefold::io::detail
