// A selection policy and a horizon policy of one's own.
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

// Tries the three busiest blue states, and makes no merge that has too little evidence.
struct cautious_selection {
  double least_score = 1;

  static std::int64_t rank(tracefold::blue_state blue) { return -std::int64_t{blue.weight}; }
  static std::size_t width(std::size_t /*waiting*/) { return 3; }
  [[nodiscard]] bool promotes(const tracefold::merge_candidate& best) const {
    return best.score < least_score;
  }
  static bool prefers(const tracefold::merge_candidate& one,
                      const tracefold::merge_candidate& other) {
    return one.score > other.score;
  }
};

// Looks three events ahead around capital letters, and otherwise one.
struct capitals_matter {
  std::size_t operator()(char event) const { return event >= 'A' && event <= 'Z' ? 3 : 1; }
  static std::size_t default_k() { return 1; }
  static std::size_t max_k() { return 3; }
};

int main() {
  using runs = std::vector<std::string>;
  const auto sample = tracefold::make_sample(runs{"aX", "abX", "abbX"}, runs{"a", "ab"});

  const auto learnt =
      tracefold::merge_states(sample, tracefold::edsm_evidence{}, cautious_selection{});
  const auto model =
      tracefold::mk_tails(sample.with_label(tracefold::label::positive), capitals_matter{});
  const auto searched = tracefold::learn(sample, tracefold::overlap_evidence{});

  const std::string longer = "abbbX";
  return learnt.model.accepts(longer) && !model.accepts(longer) &&
                 searched.value().model.accepts(runs{"aX"}[0])
             ? 0
             : 1;
}
