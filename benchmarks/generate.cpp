// Writes generated inputs for the comparison scripts to standard output.
#include <cstdint>
#include <iostream>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "abbadingo.hpp"
#include "workloads.hpp"

namespace {

void write_log(std::uint64_t length, std::uint32_t events, std::uint32_t branching,
               std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::set<std::string> distinct;
  while (distinct.size() < events) {
    std::string name(3 + random() % 14, ' ');
    for (char& letter : name) {
      letter = static_cast<char>('a' + random() % 26);
    }
    distinct.insert(name);
  }
  const std::vector<std::string> names(distinct.begin(), distinct.end());
  bench::random_walks walks(events, branching, seed);
  for (std::uint64_t written = 0; written < length;) {
    std::string line;
    for (const std::uint32_t event : walks.next()) {
      line += names[event] + ' ';
      ++written;
    }
    line.back() = '\n';
    std::cout << line;
  }
}

/// The test strings are the 1,800 that are drawn after the training ones.
void write_abbadingo(bool test, std::uint32_t states, std::size_t count, std::uint64_t seed) {
  bench::abbadingo_problem problem(states, seed);
  std::vector<std::string> strings = problem.draw(count);
  if (test) {
    strings = problem.draw(1800);
  }
  std::cout << strings.size() << " 2\n";
  for (const std::string& text : strings) {
    std::string row = (problem.target().accepts(text) ? "1 " : "0 ") + std::to_string(text.size());
    for (const char event : text) {
      row += {' ', event};
    }
    std::cout << row << '\n';
  }
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const auto number = [&](std::size_t i) {
    return static_cast<std::uint32_t>(std::stoul(words[i]));
  };
  if (words.size() == 5 && words[0] == "log") {
    write_log(number(1), number(2), number(3), number(4));
    return 0;
  }
  if (words.size() == 4 && (words[0] == "train" || words[0] == "test")) {
    write_abbadingo(words[0] == "test", number(1), number(2), number(3));
    return 0;
  }
  std::cerr << "usage: generate log EVENTS NAMES BRANCHING SEED\n"
               "       generate train|test STATES STRINGS SEED\n";
  return 2;
}
