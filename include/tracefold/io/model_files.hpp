#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include <tracefold/io/dot.hpp>
#include <tracefold/io/json.hpp>

namespace tracefold::io {

enum class model_format : std::uint8_t { json, dot };

/// The format that a file name's extension stands for.
inline result<model_format> model_format_of(const std::string& path) {
  const std::string extension =
      detail::lower_case(std::filesystem::path(path).extension().string());
  if (extension == ".json") {
    return model_format::json;
  }
  if (extension == ".dot" || extension == ".gv") {
    return model_format::dot;
  }
  return error{"the extension must be .json or .dot", path};
}

inline result<std::string> write_model(const saved_model& model, model_format format) {
  return detail::text_result(
      format == model_format::json ? write_json(model) : write_dot(model.automata.best_member()));
}

inline result<saved_model> load_model(const std::string& path) {
  auto input = open_file(path);
  return input ? read_json(*input) : input.error();
}

}  // namespace tracefold::io
