#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include <tracefold/automata/minimize.hpp>

namespace bench {

/// A problem in the manner of Abbadingo One: a random DFA over 0 and 1 of about `states` states and
/// depth 2 log2(states) - 2, and distinct strings drawn uniformly from those up to 5 longer.
class abbadingo_problem {
 public:
  abbadingo_problem(std::uint32_t states, std::uint64_t seed)
      : random_(seed), depth_(2 * static_cast<std::size_t>(std::bit_width(states) - 1) - 2) {
    do {
      tracefold::nfa_builder<char> builder;
      const std::uint32_t drawn = states * 5 / 4;
      for (std::uint32_t state = 0; state < drawn; ++state) {
        for (const char event : {'0', '1'}) {
          builder.add_transition(state, event, static_cast<std::uint32_t>(random_() % drawn));
        }
        if (random_() % 2 == 0) {
          builder.add_accepting(state);
        }
      }
      target_ = tracefold::minimize(builder.add_initial(0).build()).value();
    } while (depth_of_target() != depth_);
  }

  [[nodiscard]] const tracefold::dfa<char>& target() const { return target_; }

  /// Strings that no earlier call has returned.
  std::vector<std::string> draw(std::size_t count) {
    std::vector<std::string> strings;
    while (strings.size() < count) {
      // The bits below the leading 1 are the string.
      const std::uint64_t number = random_() >> (64 - (depth_ + 6));
      if (number != 0 && drawn_.insert(number).second) {
        std::string& text = strings.emplace_back();
        for (std::uint64_t bits = number; bits > 1; bits /= 2) {
          text += bits % 2 == 0 ? '0' : '1';
        }
      }
    }
    return strings;
  }

 private:
  [[nodiscard]] std::size_t depth_of_target() const {
    // States are numbered breadth first, so the first transition into one is on a shortest path.
    std::vector<std::size_t> depth(1);
    target_.structure().for_each_edge([&](const tracefold::edge& step) {
      if (step.target == depth.size()) {
        depth.push_back(depth[step.source] + 1);
      }
    });
    return depth.back();
  }

  std::mt19937_64 random_;
  std::size_t depth_;
  tracefold::dfa<char> target_;
  std::set<std::uint64_t> drawn_;
};

}  // namespace bench
