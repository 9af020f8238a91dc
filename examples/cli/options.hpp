#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cli {

/// The exit statuses.
enum class answer : std::uint8_t { yes = 0, no = 1, error = 2 };

/// The command line, as it was given. What is not given is empty.
struct options {
  answer (*command)(const options&) = nullptr;

  std::string model;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::string format;
  bool json = false;
  std::size_t threads = 0;
  std::uint64_t seed = 1;

  std::string method = "auto";
  std::optional<std::size_t> k;
  std::vector<std::string> k_for;
  std::string reduce;
};

/// The options, or the exit status if the command line has already been answered.
struct parsed_arguments {
  options given;
  std::optional<answer> done;
};

parsed_arguments parse_arguments(int count, char** arguments);

answer infer(const options& given);
answer check(const options& given);

}  // namespace cli
