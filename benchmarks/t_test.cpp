// Prints t and p for the pairs of numbers on standard input.
#include <cstdio>
#include <iostream>
#include <vector>

#include <tracefold/analysis/t_test.hpp>

int main() {
  std::vector<double> first;
  std::vector<double> second;
  for (double one = 0, other = 0; std::cin >> one >> other;) {
    first.push_back(one);
    second.push_back(other);
  }
  const auto [t, p] = tracefold::paired_t_test(first, second);
  std::printf("%.2f, %.4f\n", t, p);
}
