#include <exception>
#include <iostream>
#include <new>

#include "console.hpp"
#include "options.hpp"

int main(int count, char** arguments) {
  std::ios::sync_with_stdio(false);
  try {
    const auto [given, done] = cli::parse_arguments(count, arguments);
    const cli::answer answer = done ? *done : given.command(given);
    cli::finish_output();
    return static_cast<int>(answer);
  } catch (const std::bad_alloc&) {
    cli::tell("tracefold: error: out of memory");
  } catch (const std::exception& problem) {
    cli::tell(std::string("tracefold: error: ") + problem.what());
  }
  return static_cast<int>(cli::answer::error);
}
