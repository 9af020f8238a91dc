#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/core/alphabet.hpp>
#include <tracefold/io/detail/text/strings.hpp>

namespace tracefold::io::detail {

/// Whether `word` is a keyword of C++, or a macro in lower case that compilers or common system
/// headers define.
inline bool is_taken_in_cpp(std::string_view word) {
  constexpr std::string_view taken =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
      "char16_t"
      " char32_t class co_await co_return co_yield compl concept const const_cast consteval "
      "constexpr"
      " constinit continue contract_assert decltype default delete do double dynamic_cast else "
      "enum explicit export"
      " extern false float for friend goto if inline int long mutable namespace new noexcept not"
      " not_eq nullptr operator or or_eq private protected public register reinterpret_cast "
      "requires"
      " return short signed sizeof static static_assert static_cast struct switch template this"
      " thread_local throw true try typedef typeid typename typeof union unsigned using virtual "
      "void"
      " volatile wchar_t while xor xor_eq"
      " defined errno far h_addr h_errno i386 interface linux math_errhandling mips near "
      "sa_handler sa_sigaction"
      " sched_priority si_addr si_pid si_status si_uid si_value small sparc st_atime st_ctime "
      "st_mtime stderr stdin stdout sun unix ";
  return taken.find(concat(' ', word, ' ')) != std::string_view::npos;
}

/// The letters and digits of `name` as an identifier, with one underscore for each run of other
/// bytes.
inline std::string plain_identifier(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::string word;
  for (const char byte : name.substr(0, longest)) {
    if (is_letter(byte) || is_digit(byte)) {
      word += byte;
    } else if (!word.empty() && word.back() != '_') {
      word += '_';
    }
  }
  word.resize(word.size() - (word.ends_with('_') ? 1 : 0));
  return word.empty() || is_digit(word[0]) ? concat(word.empty() ? "n" : "n_", word) : word;
}

/// A distinct enumerator for each name. One that could be a keyword or a macro, as `EOF` is, ends
/// with an underscore. If two names give one word, a name that is spelled like it keeps it, and the
/// other gets a number.
inline std::vector<std::string> enumerators_for(const alphabet<std::string>& names) {
  const auto is_lower = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  const auto finished = [&](const std::string& word) {
    const bool may_be_macro = !is_lower(word[0]) && (word.size() == 1 || !is_lower(word[1]));
    return may_be_macro || is_taken_in_cpp(word) ? word + '_' : word;
  };
  std::vector<std::string> words(names.size());
  std::map<std::string, std::size_t> uses;
  for (const bool is_exact : {true, false}) {
    for (event_id id = 0; id < names.size(); ++id) {
      if (const std::string plain = plain_identifier(names[id]); (plain == names[id]) == is_exact) {
        std::string word = plain;
        while (uses[word]++ != 0) {
          word = concat(plain, '_', uses[plain] += word == plain ? 0U : 1U);
        }
        words[id] = finished(word);
      }
    }
  }
  return words;
}

/// `text` as a string literal. All but letters, digits and a few safe marks are written in octal.
inline std::string cpp_literal(std::string_view text) {
  std::string out = "\"";
  for (const char byte : text) {
    const auto code = static_cast<unsigned>(static_cast<unsigned char>(byte));
    if (is_letter(byte) || is_digit(byte) ||
        std::string_view(" _-+.,:()<>=").find(byte) != std::string_view::npos) {
      out += byte;
    } else {
      append(out, '\\', code / 64, code / 8 % 8, code % 8);
    }
  }
  return out + '"';
}

/// The narrowest unsigned type that holds `largest`.
inline const char* cpp_unsigned_for(std::size_t largest) {
  return largest <= UINT8_MAX    ? "std::uint8_t"
         : largest <= UINT16_MAX ? "std::uint16_t"
                                 : "std::uint32_t";
}

}  // namespace tracefold::io::detail
