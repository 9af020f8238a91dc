#pragma once

#include <algorithm>
#include <cstddef>

#include <tracefold/automata/minimize.hpp>
#include <tracefold/traces/sample.hpp>

#include "random.hpp"

namespace test {

using letter_sample = tracefold::sample<char>;

/// The minimal form of a random complete DFA that accepts something, but not the empty trace.
inline tracefold::dfa<char> random_target(dice& random, std::uint32_t states, std::size_t letters) {
  for (;;) {
    tracefold::nfa_builder<char> builder;
    for (std::uint32_t state = 0; state < states; ++state) {
      for (std::size_t letter = 0; letter < letters; ++letter) {
        builder.add_transition(state, static_cast<char>('a' + letter), random.below(states));
      }
      if (state != 0 && random.below(2) == 0) {
        builder.add_accepting(state);
      }
    }
    if (auto made = tracefold::minimize(builder.add_initial(0).build()).value();
        2 * made.state_count() > states) {
      return made;
    }
  }
}

inline letter_sample labelled_by(const letter_nfa& target, const words& traces) {
  letter_sample made;
  for (const word& trace : traces) {
    made.add(trace,
             target.accepts(trace) ? tracefold::label::positive : tracefold::label::negative);
  }
  return made;
}

/// Random traces and the empty one, with repeats, labelled by a random target.
inline words random_traces(dice& random, std::size_t count, std::size_t letters,
                           std::size_t longest) {
  words traces = random.log(count, letters, longest);
  traces.emplace_back();
  return traces;
}

/// The share of the labelled traces that `model` gets right.
template <class Model>
double agreement(const Model& model, const letter_sample& traces) {
  double right = 0;
  double all = 0;
  for (std::size_t i = 0; i < traces.size(); ++i) {
    if (traces.labels()[i] != tracefold::label::none) {
      right += model.accepts(traces.log()[i]) == (traces.labels()[i] == tracefold::label::positive)
                   ? 1
                   : 0;
      ++all;
    }
  }
  return right / all;
}

}  // namespace test
