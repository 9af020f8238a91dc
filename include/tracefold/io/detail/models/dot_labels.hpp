#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io::detail {

/// Whether Graphviz could take the start of `text` for an entity, such as `&lt;`.
inline bool starts_entity(std::string_view text) {
  const std::size_t end =
      text.starts_with('&') ? text.find_first_of("; &", 1) : std::string_view::npos;
  return end != std::string_view::npos && text[end] == ';';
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

/// The character that HTML calls `name`, for the names of ASCII, Latin-1 and a few arrows.
inline std::optional<char32_t> named_character(std::string_view name) {
  // These are the characters from 160 to 255, in order.
  constexpr std::string_view latin_1 =
      " nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg "
      "plusmn"
      " sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave"
      " Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc"
      " Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml "
      "Yacute"
      " THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml"
      " igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave"
      " uacute ucirc uuml yacute thorn yuml ";
  constexpr std::array<std::pair<std::string_view, char32_t>, 9> others = {{{"amp", '&'},
                                                                            {"lt", '<'},
                                                                            {"gt", '>'},
                                                                            {"quot", '"'},
                                                                            {"apos", '\''},
                                                                            {"epsilon", 0x3B5},
                                                                            {"euro", 0x20AC},
                                                                            {"larr", 0x2190},
                                                                            {"rarr", 0x2192}}};
  for (const auto& [known, point] : others) {
    if (name == known) {
      return point;
    }
  }
  const std::size_t at = latin_1.find(concat(' ', name, ' '));
  return at == std::string_view::npos || name.find(' ') != std::string_view::npos
             ? std::nullopt
             : std::optional(
                   static_cast<char32_t>(160 + std::ranges::count(latin_1.substr(0, at), ' ')));
}

/// The character that an entity stands for. `name` is its text between & and the semicolon.
inline std::optional<char32_t> entity_character(std::string_view name) {
  if (!name.starts_with('#')) {
    return named_character(name);
  }
  const bool is_hex = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(is_hex ? 2 : 1);
  std::uint32_t point = 0;
  const char* end = name.data() + name.size();
  const bool is_number = std::from_chars(name.data(), end, point, is_hex ? 16 : 10).ptr == end;
  return is_number && point != 0 && boost::locale::utf::is_valid_codepoint(point)
             ? std::optional<char32_t>(point)
             : std::nullopt;
}

/// The text that Graphviz draws for a label.
inline std::string dot_unescape(std::string_view label) {
  constexpr std::size_t longest_entity = 10;
  std::string text;
  while (!label.empty()) {
    const std::size_t end =
        label.starts_with('&') ? label.substr(0, longest_entity).find(';') : std::string_view::npos;
    if (const auto point = end == std::string_view::npos
                               ? std::nullopt
                               : entity_character(label.substr(1, end - 1))) {
      boost::locale::utf::utf_traits<char>::encode(*point, std::back_inserter(text));
      label.remove_prefix(end + 1);
    } else {
      text += label[0];
      label.remove_prefix(label.starts_with("\\\\") ? 2 : 1);
    }
  }
  return text;
}

}  // namespace tracefold::io::detail
