// Each MISUSE must fail to compile, with a short message that names the concept that it misses.
#include <vector>

#include <tracefold/merge/merge_states.hpp>
#include <tracefold/tails/mk_tails.hpp>

struct opaque {};

struct no_merge {
  using state_data = int;
  [[nodiscard]] static int describe(const tracefold::prefix_node& /*node*/) { return 0; }
};

struct sound {
  using state_data = int;
  [[nodiscard]] static int describe(const tracefold::prefix_node& /*node*/) { return 0; }
  static double merge(int& kept, const int& folded);
};

struct changing_threshold : sound {
  double threshold();
};

struct truth_merge : sound {
  static bool merge(int& kept, const int& folded);
};

struct copying_merge : sound {
  static double merge(int kept, const int& folded);
};

void misuse(const tracefold::sample<int>& sample) {
#if MISUSE == 1
  (void)tracefold::make_log(std::vector<std::vector<opaque>>{});
#elif MISUSE == 2
  (void)tracefold::merge_states(sample, no_merge{}, tracefold::all_blues{});
#elif MISUSE == 3
  (void)tracefold::mk_tails(sample.log(), [](int) { return 2; });
#elif MISUSE == 4
  (void)tracefold::merge_states(sample, changing_threshold{}, tracefold::all_blues{});
#elif MISUSE == 5
  (void)tracefold::merge_states(sample, truth_merge{}, tracefold::all_blues{});
#elif MISUSE == 6
  (void)tracefold::merge_states(sample, copying_merge{}, tracefold::all_blues{});
#endif
}
