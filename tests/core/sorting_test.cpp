#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include <tracefold/detail/sequence_ranks.hpp>
#include <tracefold/detail/word_sort.hpp>

#include "support/random.hpp"

namespace {

TEST_CASE("sorting by word is stable, wherever the keys differ") {
  struct keyed {
    std::uint64_t key;
    std::size_t place;
    auto operator<=>(const keyed&) const = default;
  };
  test::for_seeds(200, [](test::dice& random) {
    std::vector<keyed> values(random.below(1U << random.below(14)));
    const std::uint32_t spread = 1U << random.below(20);
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = {std::uint64_t{random.below(spread)} << random.below(4) * 15U, i};
    }
    std::vector<keyed> expected = values;
    std::ranges::sort(expected);
    tracefold::detail::sort_by_word(values.data(), values.size(),
                                    [](const keyed& one) { return one.key; });
    REQUIRE(values == expected);
  });
}

TEST_CASE("sequences are ranked as a set orders them, also across words") {
  test::for_seeds(200, [](test::dice& random) {
    const unsigned bits = random.between(2, 32);
    std::vector<std::vector<std::uint32_t>> sequences(random.below(120));
    tracefold::detail::sequence_store store;
    for (auto& sequence : sequences) {
      sequence.resize(random.below(200 / bits));
      std::ranges::generate(sequence, [&] { return random.below(20) == 0 ? 3U : 2U; });
      store.push_back(sequence);
    }
    const std::set sorted(sequences.begin(), sequences.end());
    const tracefold::detail::sequence_ranks ranks(store, bits);
    REQUIRE(ranks.examples.size() == sorted.size());
    for (std::size_t i = 0; i < sequences.size(); ++i) {
      REQUIRE(*std::next(sorted.begin(), ranks.of_sequence[i]) == sequences[i]);
      REQUIRE(sequences[ranks.examples[ranks.of_sequence[i]]] == sequences[i]);
    }
  });
}

}  // namespace
