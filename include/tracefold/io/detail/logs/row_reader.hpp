#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/text/name_cache.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/detail/text/word_scanner.hpp>
#include <tracefold/io/labels.hpp>

namespace tracefold::io::detail {

struct row_layout {
  const char* name;
  bool has_label;
  bool has_length;  // A header with the counts of traces and events comes with it.

  [[nodiscard]] constexpr std::size_t leading_words() const {
    return (has_label ? 1U : 0U) + (has_length ? 1U : 0U);
  }
};

inline constexpr row_layout abbadingo_rows{"abbadingo", true, true};
inline constexpr row_layout stamina_rows{"stamina", true, false};
inline constexpr row_layout pautomac_rows{"pautomac", false, true};

/// "TRACES EVENTS", where either count may go on with ":" and a declaration of attributes.
struct counts_header {
  std::uint64_t traces;
  std::uint64_t events;
  bool has_attributes;
};

template <class Word>
std::optional<counts_header> parse_counts_header(std::span<const Word> words) {
  if (words.size() != 2) {
    return std::nullopt;
  }
  bool has_attributes = false;
  const auto count = [&](std::string_view word) {
    const std::size_t colon = word.find(':');
    has_attributes |= colon != std::string_view::npos && word.substr(colon) != ":0";
    return parse_number(word.substr(0, colon));
  };
  const auto traces = count(words[0]);
  const auto events = count(words[1]);
  return traces && events ? std::optional(counts_header{*traces, *events, has_attributes})
                          : std::nullopt;
}

/// A title may stand above the header, but not a long one.
inline constexpr std::uint64_t most_title_lines = 8;

/// Reads the competition formats, which have a trace a row.
class row_reader {
 public:
  row_reader(source& input, collector& out, row_layout layout)
      : input_(input), out_(out), layout_(layout), words_(input), in_header_(layout.has_length) {}

  result<> run() {
    out_.begin_file(input_, layout_.name);
    if (auto skipped = input_.skip_byte_order_mark(); !skipped) {
      return skipped;
    }
    for (;;) {
      const auto more = words_.advance();
      if (!more) {
        return more.error();
      }
      if (!*more) {
        break;
      }
      if (!words_.scan([this](std::string_view word) { return take(word); },
                       [this] { return end_row(); })) {
        return problem_;
      }
    }
    if (in_header_ && titles_ != 0) {
      return no_header();
    }
    compare_with_header();
    return out_.flush();
  }

 private:
  bool fail(error problem) {
    problem_ = std::move(problem);
    return false;
  }
  bool fail(const std::string& cause) { return fail(input_.fail(words_.line(), cause)); }

  [[nodiscard]] error no_header() const {
    return input_.fail(1,
                       concat("the ", layout_.name,
                              " format starts with the number of traces and the alphabet's size"));
  }

  bool take(std::string_view word) {
    if (header_.has_attributes) [[unlikely]] {
      word = word.substr(0, word.find_first_of(":/", 1));
    }
    if (in_header_ || leading_.size() < layout_.leading_words()) [[unlikely]] {
      if (leading_.size() < 3) {
        leading_.emplace_back(word);
      }
      return true;
    }
    const event_id id = name_cache<2>::view(names_).find(word);
    if (id == no_id) [[unlikely]] {
      return take_new(word);
    }
    ids_.push_back(id);
    return true;
  }

  [[gnu::noinline]] bool take_new(std::string_view word) {
    for (const std::string_view name : split_words(word)) {
      const auto id = out_.intern(name, words_.line());
      if (!id) {
        return fail(id.error());
      }
      if (name.size() == word.size()) {
        names_.add(word, *id);
      }
      ids_.push_back(*id);
    }
    return true;
  }

  bool end_row() {
    const bool fine = leading_.empty() || (in_header_ ? end_header() : end_trace());
    leading_.clear();
    ids_.clear();
    return fine;
  }

  bool end_header() {
    if (const auto header = parse_counts_header<std::string>(leading_)) {
      header_ = *header;
      header_line_ = words_.line();
      in_header_ = false;
      out_.summary().skipped_lines += titles_;
      return true;
    }
    if (parse_label(leading_[0]) || std::ranges::all_of(leading_, [](const std::string& word) {
          return parse_number(word).has_value();
        })) {
      return fail(
          input_.fail(words_.line(), no_header()));  // It could be a trace, so it is no title.
    }
    return ++titles_ <= most_title_lines || fail(no_header());
  }

  bool end_trace() {
    const auto mark = layout_.has_label ? parse_label(leading_[0]) : label::positive;
    if (!mark) {
      return fail(quote(leading_[0]) +
                  " is not a label: 1 or + is positive, 0 or - negative, and -1 or ? unknown");
    }
    if (layout_.has_length) {
      const auto length =
          leading_.size() == layout_.leading_words() ? parse_number(leading_.back()) : std::nullopt;
      if (!length) {
        return fail("the row does not give its number of events");
      }
      if (*length != ids_.size()) {
        return fail(input_.fail(
            words_.line(), fault(errc::invalid_input,
                                 concat("the row declares the length ", *length, " but has ",
                                        ids_.size(), ", read in the ", layout_.name, " format"),
                                 {"format"})));
      }
    }
    ++rows_;
    const auto added = out_.add_trace(ids_, {words_.line(), *mark, out_.file()});
    return added || fail(added.error());
  }

  void compare_with_header() {
    const auto warn = [this](const std::string& cause) {
      out_.summary().advise(
          out_.summary().warnings,
          input_.fail(header_line_, cause + "; every row below it was read").message(), "format");
    };
    if (header_line_ != 0 && header_.traces != rows_) {
      warn(concat("the header declares ", counted(header_.traces, "trace"), " but the file has ",
                  rows_));
    }
    if (header_line_ != 0 && header_.events < names_.size()) {
      warn(concat("the header declares ", counted(header_.events, "distinct event"),
                  " but the file has more"));
    }
  }

  source& input_;
  collector& out_;
  row_layout layout_;
  word_scanner words_;
  name_cache<2> names_;
  bool in_header_;
  counts_header header_{};
  std::uint64_t header_line_ = 0;
  std::uint64_t titles_ = 0;
  std::uint64_t rows_ = 0;
  std::vector<std::string> leading_;
  std::vector<event_id> ids_;
  error problem_;
};

}  // namespace tracefold::io::detail
