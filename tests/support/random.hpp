#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <tracefold/automata/nfa.hpp>

namespace test {

/// In most tests an event is a letter, and so a trace is a string.
using word = std::string;
using words = std::vector<word>;
using letter_nfa = tracefold::nfa<char>;

/// Seeded random inputs.
class dice {
 public:
  explicit dice(std::uint64_t seed) : engine_(seed) {}

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(engine_() % bound); }
  std::uint32_t between(std::size_t least, std::size_t most) {
    return static_cast<std::uint32_t>(least) + below(most - least + 1);
  }
  char letter(std::size_t letters) { return static_cast<char>('a' + below(letters)); }

  word trace(std::size_t letters, std::size_t longest) {
    word made(below(longest + 1), ' ');
    for (char& event : made) {
      event = letter(letters);
    }
    return made;
  }

  words log(std::size_t traces, std::size_t letters, std::size_t longest) {
    words made(traces);
    for (word& one : made) {
      one = trace(letters, longest);
    }
    return made;
  }

  /// It may have unreachable and dead states, and any number of initial and accepting ones.
  letter_nfa automaton(std::size_t most_states, std::size_t letters) {
    const std::uint32_t states = between(1, most_states);
    tracefold::nfa_builder<char> builder;
    builder.add_state(states - 1);
    for (std::uint32_t i = below(3 * states + 1); i > 0; --i) {
      const std::uint32_t source = below(states);
      const char event = letter(letters);
      builder.add_transition(source, event, below(states), 1);
    }
    for (std::uint32_t state = 0; state < states; ++state) {
      if (below(3) == 0) {
        builder.add_initial(state);
      }
      if (below(3) == 0) {
        builder.add_accepting(state);
      }
    }
    return builder.build();
  }

 private:
  std::mt19937_64 engine_;
};

/// Runs a property on seeds 0 to `runs` - 1. A failure names its seed.
template <class Property>
void for_seeds(std::uint64_t runs, Property property) {
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    CAPTURE(seed);
    dice random(seed);
    property(random);
  }
}

/// All traces up to a length, in shortlex order.
inline words all_words(std::size_t letters, std::size_t longest) {
  words all{""};
  for (std::size_t i = 0; all[i].size() < longest; ++i) {
    for (std::size_t letter = 0; letter < letters; ++letter) {
      all.push_back(all[i] + static_cast<char>('a' + letter));
    }
  }
  return all;
}

/// A value for `run_control::stop` that has always asked to stop.
struct always_stop {
  [[nodiscard]] static bool stop_requested() { return true; }
};

}  // namespace test
