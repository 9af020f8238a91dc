#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "random.hpp"

namespace test {

/// A random Mealy machine with letters as inputs, and three numbers as outputs.
class mealy_machine {
 public:
  using walk = std::vector<std::pair<char, int>>;

  mealy_machine(dice& random, std::size_t states, std::size_t inputs) : inputs_(inputs) {
    for (std::size_t cell = 0; cell < states * inputs; ++cell) {
      steps_.emplace_back(random.below(states), static_cast<int>(random.below(3)));
    }
  }

  [[nodiscard]] walk run(const word& inputs) const {
    walk made;
    std::size_t state = 0;
    for (const char input : inputs) {
      const auto [target, output] = steps_[state * inputs_ + static_cast<std::size_t>(input - 'a')];
      made.emplace_back(input, output);
      state = target;
    }
    return made;
  }

  std::vector<walk> walks(dice& random, std::size_t count, std::size_t longest) const {
    std::vector<walk> made;
    for (const word& inputs : random.log(count, inputs_, longest)) {
      made.push_back(run(inputs));
    }
    return made;
  }

 private:
  std::size_t inputs_;
  std::vector<std::pair<std::size_t, int>> steps_;
};

}  // namespace test
