#include <exception>
#include <iostream>

#include "arguments.hpp"
#include "common/advice.hpp"
#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/options.hpp"

int main(int count, char** arguments) {
  std::ios::sync_with_stdio(false);
  try {
    const auto [given, done] = tool::parse_arguments(count, arguments);
    const tool::answer answer = done ? *done : given.command(tool::with_settings_of_model(given));
    tool::finish_output();
    return static_cast<int>(answer);
  } catch (const std::exception& problem) {
    tool::tell("tracefold: error: " + tool::explain(problem));
  }
  return static_cast<int>(tool::answer::error);
}
