// Learns a classifier from good and bad runs, and scores it on runs that it has not seen.
#include <iostream>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

int main() {
  using runs = std::vector<std::string>;  // Here an event is a letter: open, read or close.
  const auto sample =
      tracefold::make_sample(runs{"oc", "orc", "orrc"}, runs{"o", "c", "rc", "or", "occ"});

  const auto learnt = tracefold::learn(sample, {.learner = tracefold::method::edsm});
  if (!learnt) {
    std::cerr << learnt.error() << '\n';
    return 2;
  }
  const tracefold::dfa<char>& model = learnt->model.best_member();

  const auto unseen = tracefold::make_sample(runs{"orrrc"}, runs{"orr"});
  const tracefold::confusion counts = tracefold::score(model, unseen);
  std::cout << counts << "; accuracy " << counts.accuracy() << '\n';

  const auto merged =
      tracefold::try_merge_states(sample, tracefold::edsm_evidence{}, tracefold::all_blues{});
  std::cout << merged.value().statistics.merges << " merges\n";
  return counts.accuracy() == 1 && merged->model == model ? 0 : 1;
}
