#pragma once

#include <string>

#include <tracefold/io/tail_file.hpp>

#include "common/options.hpp"

namespace tool {

/// Whether `path` is a saved tail table, by its name or else by its content.
bool is_table(const std::string& path);

/// One table of all inputs, which may be saved tables and logs without labels.
tracefold::io::saved_table gather_table(const options& given);

}  // namespace tool
