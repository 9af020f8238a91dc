#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <tracefold/io/competition.hpp>
#include <tracefold/io/csv.hpp>
#include <tracefold/io/detail/logs/file_head.hpp>
#include <tracefold/io/detail/logs/format_evidence.hpp>
#include <tracefold/io/detail/logs/option_checks.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io {

/// How to read a file that starts with `text`, which is `guessing_bytes` long if the file is.
/// Where it could be misread, the error names the options that settle it. Linear in `text`.
inline result<file_kind> guess_format(std::string_view text, const read_options& options = {}) {
  using enum log_format;
  if (const auto is_log = detail::check_is_log(text, options); !is_log) {
    return is_log.error();
  }
  const detail::file_head head(text);
  const auto implied = !options.patterns.empty()                              ? std::optional(regex)
                       : !options.templates.empty() && !options.shaping.mines ? std::optional(raw)
                       : options.separator ? std::optional(blocks)
                                           : std::nullopt;
  const auto given = options.format ? options.format : implied;
  auto kind = given ? file_kind{*given, options.separator.value_or("")}
                    : detail::guess_unaided(head, options);
  if (!kind) {
    return kind;
  }
  if (given == blocks && !options.separator && !head.rows.empty()) {
    const auto guessed = detail::guess_lines_or_blocks(head);
    kind->separator = guessed ? guessed->separator : "";
  }
  if (const auto used = detail::check_options_apply(kind->format, options); !used) {
    return used.error();
  }
  const bool may_be_typed =
      (kind->format == csv || kind->format == jsonl) &&
      detail::lower_case(text.substr(0, 4096)).find("symb") != std::string::npos;
  kind->has_labels = kind->format == abbadingo || kind->format == stamina ||
                     !options.label_column.empty() || may_be_typed;
  return kind;
}

}  // namespace tracefold::io
