#pragma once

#include <string>
#include <utility>

#include <tracefold/io/summary.hpp>
#include <tracefold/tails/tail_table.hpp>

namespace tracefold::io {

/// A tail table, and what was read into it.
struct read_table {
  tail_table<std::string> table;
  read_summary summary{};

  void merge(read_table&& other) {
    if (summary.traces == 0) {
      table = std::move(other.table);
    } else {
      table.merge(other.table);
    }
    summary.merge(other.summary);
  }
};

}  // namespace tracefold::io
