#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <tracefold/automata/nfa.hpp>

#include "trace_files.hpp"

namespace protocols {

/// The functions that make one call properly.
struct witnesses {
  std::size_t count = 0;
  std::vector<std::string> examples;
};

/// How one family of handles is to be used.
struct protocol {
  std::string name;  ///< Of its files.
  std::string kind;  ///< See `handle_trace`.
  tracefold::nfa<std::string> model;
  std::map<std::string, witnesses> by_event;
};

/// A protocol for each family of handles that has habits. The best supported of a kind comes first.
std::vector<protocol> learn_protocols(const std::set<handle_trace>& traces);

/// Writes NAME.json, an ordinary saved model, for each protocol, and `index.json` with the rest.
void save_protocols(const std::filesystem::path& folder, std::span<const protocol> all);

/// Reads what `save_protocols` wrote. It throws if a file is missing or damaged.
std::vector<protocol> load_protocols(const std::filesystem::path& folder);

}  // namespace protocols
