// A new evidence policy: agreeing labels count for more the more traces stand behind them, and
// states at odd and even depths never merge.
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <tracefold/tracefold.hpp>

struct backed_evidence {
  struct state_data {
    std::uint32_t ends;
    bool odd;
  };

  void prepare(const tracefold::prefix_tree& tree) {
    odd.resize(tree.size());
    for (tracefold::state_id node = 0; node < tree.size(); ++node) {
      std::fill(odd.begin() + tree.first_child(node), odd.begin() + tree.first_child(node + 1),
                !odd[node]);
    }
  }

  [[nodiscard]] state_data describe(const tracefold::prefix_node& node) const {
    return {node.positive_ends, odd[node.id]};
  }

  static double merge(state_data& kept, const state_data& folded) {
    const double shared = std::min(kept.ends, folded.ends);
    kept.ends += folded.ends;
    return kept.odd == folded.odd ? shared : tracefold::veto;
  }

  std::vector<bool> odd;
};

int main() {
  using runs = std::vector<std::string>;
  const auto sample = tracefold::make_sample(runs{"ab", "abab", "ab", "ababab"}, runs{"aa"});
  const auto learnt = tracefold::merge_states(sample, backed_evidence{}, tracefold::all_blues{});
  return learnt.model.accepts(std::string("abababab")) && !learnt.model.accepts(std::string("aba"))
             ? 0
             : 1;
}
