#pragma once

#include <string>

#include <tracefold/io/tail_file.hpp>

#include "options.hpp"

namespace cli {

/// Whether a path names a saved tail table.
inline bool is_table(const std::string& path) {
  return tracefold::io::detail::lower_case(path).ends_with(".tails");
}

/// One table of all inputs, saved tables and logs without labels alike. It tells what was read.
tracefold::io::saved_table gather_table(const options& given);

}  // namespace cli
