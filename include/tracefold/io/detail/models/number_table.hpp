#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <system_error>

#include <tracefold/detail/scratch.hpp>

namespace tracefold::io::detail {

/// The bulk of a saved file: a JSON list whose entries are whole numbers or nested lists of them.
/// Each entry is kept as one flat row, where a JSON tree would take ten times the time and memory.
class number_table {
 public:
  static constexpr std::uint64_t null = ~std::uint64_t{0};

  /// Takes entries off `text`, which starts inside the list, up to the list's closing bracket.
  /// An entry may have `levels` of lists. Where this is false, `text` starts at the fault.
  bool read(std::string_view& text, std::size_t levels) {
    const char* at = text.data();
    const char* const end = at + text.size();
    std::size_t depth = 0;
    for (token last = token::open; at != end;) {
      const char byte = *at;
      if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t') {
        ++at;
        continue;
      }
      if (last != token::value && byte == '[' && depth < levels) {
        ++depth;
        last = token::open;
        ++at;
        continue;
      }
      if (last == token::value && byte == ',') {
        last = token::comma;
        ++at;
        continue;
      }
      if (last == token::value && byte == ']' && depth != 0) {
        --depth;
        ++at;
      } else if (last == token::value || !take_number(at, end)) {
        text = {at, end};
        return byte == ']' && last != token::comma && depth == 0;
      }
      last = token::value;
      if (depth == 0) {
        starts_.push_back(numbers_.size());
      }
    }
    text = {at, end};
    return false;
  }

  void push_back(std::span<const std::uint64_t> row) {
    numbers_.append(row.data(), row.data() + row.size());
    starts_.push_back(numbers_.size());
  }

  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const std::uint64_t> operator[](std::size_t row) const {
    return {numbers_.data() + starts_[row], numbers_.data() + starts_[row + 1]};
  }

 private:
  enum class token : std::uint8_t { open, comma, value };

  bool take_number(const char*& at, const char* end) {
    constexpr std::string_view null_word = "null";
    std::uint64_t number = null;
    const auto [after, problem] = std::from_chars(at, end, number);
    if (problem == std::errc{} ? *at == '0' && after != at + 1
                               : !std::string_view(at, end).starts_with(null_word)) {
      return false;
    }
    at = problem == std::errc{} ? after : at + null_word.size();
    numbers_.push_back(number);
    return true;
  }

  tracefold::detail::scratch<std::uint64_t> numbers_;
  tracefold::detail::scratch<std::size_t> starts_ = tracefold::detail::scratch<std::size_t>(1);
};

}  // namespace tracefold::io::detail
