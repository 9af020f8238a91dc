#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include <tracefold/io/model_format.hpp>
#include <tracefold/io/openfst.hpp>

namespace tracefold::io::detail {

/// The format in which to read a model file: the one that `head` shows, or else the one of `name`.
inline result<model_format> format_to_read(std::string_view head, std::string name) {
  const auto wrong = [](std::string cause) { return fault(errc::wrong_file, std::move(cause)); };
  if (head.starts_with("\x1F\x8B")) {
    return wrong("is compressed with gzip; expand it first");
  }
  if (head.starts_with("\xD6\xFD\xB2\x7E")) {
    return wrong("is in OpenFst's binary form; turn it into text with fstprint");
  }
  if (const auto shown = model_format_in(head)) {
    return *shown;
  }
  if (const file_content content = content_of(head); content != file_content::other) {
    return wrong(concat("holds ", name_of(content), ", where a model is needed",
                        content == file_content::tail_table ? "; infer the model from it first"
                        : content == file_content::picture  ? "; save the model as .json too"
                                                            : ""));
  }
  name = lower_case(name);
  name.resize(name.size() - (name.ends_with(".gz") ? 3 : 0));
  if (name.ends_with(".txt") || name.ends_with(".fst")) {
    return model_format::openfst;
  }
  const auto named = model_format_of(name);
  if (named && *named < model_format::mermaid) {
    return *named;
  }
  return trimmed(head).starts_with('{') ? result<model_format>(model_format::json)
                                        : wrong("is not a model in any format that can be read");
}

/// Reads OpenFst's text, with the symbol table beside it if there is one.
inline result<nfa<std::string>> read_openfst_file(source& input) {
  for (const char* extension : {".syms", ".isyms", ".sym"}) {
    if (auto symbols =
            open_file(std::filesystem::path(input.name()).replace_extension(extension).string())) {
      return read_openfst(input, *symbols);
    }
  }
  return read_openfst(input);
}

/// The naming of a model whose format does not record it, judged by its names.
inline event_naming naming_shown_by(const alphabet<std::string>& events) {
  const auto has = [&](std::string_view ending) {
    return std::ranges::any_of(
        events, [&](const std::string& name) { return lower_case(name).ends_with(ending); });
  };
  return has("+complete") || has("+start") ? event_naming::lifecycle : event_naming::plain;
}

}  // namespace tracefold::io::detail
