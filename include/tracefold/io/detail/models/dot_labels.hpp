#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tracefold::io::detail {

/// Whether Graphviz could take the start of `text` for an entity, such as `&lt;`.
inline bool starts_entity(std::string_view text) {
  const std::size_t end = text.find_first_of("; &", 1);
  return text.starts_with('&') && end != std::string_view::npos && text[end] == ';';
}

/// `text` as the inside of a DOT label that Graphviz draws as it is.
inline std::string dot_escape(std::string_view text) {
  std::string out;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char byte = text.front();
    if (byte == '"' || byte == '\\') {
      append(out, '\\', byte);
    } else if (starts_entity(text)) {
      out += "&amp;";
    } else if (static_cast<unsigned char>(byte) < ' ') {
      append(out, "&#", static_cast<unsigned>(byte), ';');
    } else {
      out += byte;
    }
  }
  return out;
}

}  // namespace tracefold::io::detail
