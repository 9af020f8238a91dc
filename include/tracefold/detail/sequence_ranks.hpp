#pragma once

#include <cstddef>
#include <cstdint>

#include <tracefold/detail/require.hpp>
#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/sequence_set.hpp>
#include <tracefold/detail/word_sort.hpp>

namespace tracefold::detail {

/// As many ids of `bits` bits as fit in a word, the first one highest. Where no id is 0, words sort
/// as their sequences do.
inline std::uint64_t leading_word(id_span ids, unsigned bits) {
  std::uint64_t word = 0;
  unsigned shift = 64;
  for (std::size_t i = 0; i < ids.size() && shift >= bits; ++i) {
    word |= std::uint64_t{ids[i]} << (shift -= bits);
  }
  return word;
}

/// Numbers the distinct sequences of a store in lexicographic order. It sorts them a word at a
/// time, so it reads only as much of each as tells it from the rest.
class sequence_ranks {
 public:
  /// Each id must be from 1 to below 2^`bits`.
  sequence_ranks(const sequence_store& sequences, unsigned bits) : of_sequence(sequences.size()) {
    require_room<std::uint32_t>(sequences.size(), "sequences");
    auto entries = scratch<entry>::unset(sequences.size());
    for (std::uint32_t i = 0; i < sequences.size(); ++i) {
      entries[i] = {0, i, 0};
    }
    const std::uint64_t last_id = (std::uint64_t{1} << (bits + 64 % bits)) - 1;
    for (std::size_t first = 0; first < sequences.size();) {
      entry* const run = &entries[first];
      std::size_t size = 1;
      while (first + size < sequences.size() && run[size].word == run->word &&
             run[size].depth == run->depth) {
        ++size;
      }
      if (size > 1 && (run->depth == 0 || (run->word & last_id) != 0)) {
        read_on(run, size, sequences, bits);
        continue;
      }
      for (std::size_t i = 0; i < size; ++i) {
        of_sequence[run[i].sequence] = static_cast<std::uint32_t>(examples.size());
      }
      examples.push_back(run->sequence);
      first += size;
    }
  }

  scratch<std::uint32_t> of_sequence;
  scratch<std::uint32_t> examples;  ///< A sequence of each rank.

 private:
  /// Neighbours that tie so far have the same last word read, and the same number of ids read.
  /// Others differ in one of the two, since the runs are read on from the left.
  struct entry {
    std::uint64_t word;
    std::uint32_t sequence;
    std::uint32_t depth;
  };

  static void read_on(entry* run, std::size_t size, const sequence_store& sequences,
                      unsigned bits) {
    for (std::size_t i = 0; i < size; ++i) {
      run[i].word = leading_word(sequences[run[i].sequence].subspan(run[i].depth), bits);
      run[i].depth += 64 / bits;
    }
    sort_by_word(run, size, [](const entry& one) { return one.word; });
  }
};

}  // namespace tracefold::detail
