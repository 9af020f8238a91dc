#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace protocols {

/// A place in a source file, with what happens there.
struct located_text {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  std::string text;

  friend auto operator<=>(const located_text&, const located_text&) = default;
};

/// A fault, where it is, and the path that leads to it.
struct finding {
  std::string rule_id;
  std::string function;
  std::size_t support = 0;
  located_text place;  ///< In `function`, with the message.
  std::vector<located_text> path;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(located_text, file, line, column, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(finding, rule_id, function, support, place, path)

/// Keeps one finding for each place and rule, and puts the best supported first.
void rank(std::vector<finding>& findings);

/// The findings as SARIF 2.1.0. A file below `root` is given relative to it.
std::string to_sarif(const std::vector<finding>& findings, const std::filesystem::path& root);

}  // namespace protocols
