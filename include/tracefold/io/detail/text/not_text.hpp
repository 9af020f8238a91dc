#pragma once

#include <string_view>

#include <tracefold/io/detail/text/too_long.hpp>
#include <tracefold/io/text.hpp>

namespace tracefold::io::detail {

/// The error for `text` that is not UTF-8.
inline error not_text(std::string_view text) {
  return fault(errc::invalid_input, quote(text) + " is not UTF-8 text", {"encoding"});
}

/// An error unless `name` can be the name of an event.
inline result<> check_event_name(std::string_view name) {
  if (name.empty()) {
    return error{"the event's name is empty"};
  }
  if (name.size() > max_field_bytes) {
    return too_long("a name");
  }
  return is_text(name) ? result<>() : not_text(name);
}

}  // namespace tracefold::io::detail
