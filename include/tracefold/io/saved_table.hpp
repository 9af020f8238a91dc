#pragma once

#include <string>

#include <tracefold/io/read_table.hpp>
#include <tracefold/io/saved_model.hpp>
#include <tracefold/tails/tail_table.hpp>

namespace tracefold::io {

/// A tail table with its horizons, as a file holds it. The file also keeps
/// `counted.summary.naming`.
struct saved_table {
  named_horizons horizons;
  read_table counted{tail_table<std::string>(horizons.policy())};
};

}  // namespace tracefold::io
