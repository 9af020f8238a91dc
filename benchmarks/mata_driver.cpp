// Times Mata on .mata files. Prints the seconds, and the size as tracefold counts it or the
// verdict.
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include <mata/nfa/builder.hh>
#include <mata/nfa/nfa.hh>

int main(int count, char** arguments) {
  if (count < 3) {
    std::cerr << "usage: mata_driver forward|reverse FILE | equal FILE FILE\n";
    return 2;
  }
  const std::string job = arguments[1];
  mata::OnTheFlyAlphabet alphabet;
  const auto load = [&](const char* path) {
    std::ifstream file(path);
    return mata::nfa::builder::construct(
        mata::IntermediateAut::parse_from_mf(mata::parser::parse_mf(file))[0], &alphabet);
  };
  const auto first = job == "reverse" ? mata::nfa::revert(load(arguments[2])) : load(arguments[2]);
  const auto second = job == "equal" ? load(arguments[3]) : mata::nfa::Nfa();
  const auto start = std::chrono::steady_clock::now();
  std::size_t outcome = 0;
  if (job == "equal") {
    outcome = mata::nfa::are_equivalent(first, second) ? 1 : 0;
  } else {
    const auto small = mata::nfa::reduce(first).trim();
    outcome = small.num_of_states() + 2 + small.delta.num_of_transitions() + small.initial.size() +
              small.final.size();
  }
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << ' ' << outcome << '\n';
}
