// mk-Tails keeps the context around a sensitive call, state merging learns what the bad runs have
// in common, and reduction tidies their intersection. All work on the user's own event type.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

#include <tracefold/tracefold.hpp>

enum class api : std::uint8_t { lock, read, write, flush, unlock };

struct call {
  api name;
  int line = 0;
};

int main() {
  using enum api;
  using runs = std::vector<std::vector<call>>;
  const runs good = {{{lock}, {read}, {unlock}},
                     {{lock}, {read}, {read}, {read}, {unlock}},
                     {{lock}, {write}, {flush}, {unlock}},
                     {{lock}, {write}, {read}, {read}, {flush}, {unlock}},
                     {{lock}, {read}, {write}, {flush}, {unlock}}};
  const runs bad = {{{lock}, {write}, {read}, {read}, {unlock}}, {{lock}, {write}, {unlock}}};

  const auto log = tracefold::make_log(good, &call::name);
  const auto model = tracefold::mk_tails(log, tracefold::horizons<api>{1}.with(2, {unlock}));
  const auto sample = tracefold::make_sample(good, bad, &call::name);
  const auto learnt =
      tracefold::merge_states(sample, tracefold::edsm_evidence{}, tracefold::all_blues{});
  const auto strict = tracefold::intersect(model, learnt.model);
  const auto tidy = tracefold::quotient(strict, tracefold::left_invariant(strict));
  std::cout << strict.state_count() << " states, reduced to " << tidy.state_count() << '\n';

  const auto accepted = [&](const auto& run) { return tidy.accepts(run, &call::name); };
  const bool classifies =
      std::ranges::all_of(good, accepted) && std::ranges::none_of(bad, accepted);
  // Neither half would do alone: one lets a bad run pass, and the other forgets what precedes
  // unlock.
  const bool needs_labels = model.accepts(bad[0], &call::name);
  const bool needs_context = learnt.model.accepts({lock, unlock}) && !tidy.accepts({lock, unlock});
  return classifies && needs_labels && needs_context ? 0 : 1;
}
