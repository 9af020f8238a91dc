#pragma once

#include <cstddef>
#include <map>

#include <tracefold/tails/mk_tails.hpp>

#include "random.hpp"

namespace test {

/// A log with horizons, for both the library and the naive definition.
struct tails_case {
  words log;
  std::size_t k = 1;
  std::map<char, std::size_t> k_for{};

  [[nodiscard]] tracefold::horizons<char> policy() const {
    tracefold::horizons<char> made(k);
    for (const auto& [event, own_k] : k_for) {
      made = made.with(own_k, event);
    }
    return made;
  }

  [[nodiscard]] tracefold::tail_model<char> model() const {
    return tracefold::mk_tails(tracefold::make_log(log), policy());
  }
};

inline tails_case random_case(dice& random, std::size_t most_k, std::size_t longest = 12) {
  const std::size_t letters = random.between(1, 7);
  tails_case made{random.log(random.between(1, 12), letters, longest)};
  made.k = random.between(1, most_k);
  for (std::uint32_t rules = random.below(4); rules > 0; --rules) {
    const char event = random.letter(letters);
    made.k_for[event] = random.between(1, most_k);
  }
  return made;
}

}  // namespace test
