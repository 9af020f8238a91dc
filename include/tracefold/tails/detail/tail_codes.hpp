#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tracefold/core/ids.hpp>
#include <tracefold/detail/require.hpp>
#include <tracefold/detail/sequence_set.hpp>

// A log is seen as one run of codes, with a boundary before, between and after its traces.
// A position's *tail* is the shortest run from it that holds both its window and the next one,
// so it stands for one transition. The tail of a boundary stands for an initial state.
namespace tracefold::detail {

using code = std::uint32_t;

/// Code 0 pads a packed tail. Events follow the boundary in the order of their ids.
inline constexpr code boundary = 1;
inline constexpr code first_event_code = 2;

/// Maps `end_of_trace` to `boundary`, by wrapping around.
constexpr code code_of(event_id id) { return id + first_event_code; }
constexpr event_id id_of(code value) { return value - first_event_code; }

/// Writes the code of each id, and tells whether each is `end_of_trace` or below `events`.
template <index_type Index>
bool encode(std::span<const Index> ids, code* codes, std::size_t events) {
  const auto last = static_cast<Index>(events);
  std::array<code, 16> unknown{};
  const auto convert = [&](Index id, std::size_t lane) {
    const auto shifted = static_cast<Index>(id + 1);
    unknown[lane] |= static_cast<code>(shifted > last);
    return static_cast<code>(shifted) + boundary;
  };
  // Blocks of a fixed size are what compilers vectorise even at -O2.
  std::array<code, 16> block{};
  for (; ids.size() >= block.size(); ids = ids.subspan(block.size())) {
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
      block[lane] = convert(ids[lane], lane);
    }
    codes = std::ranges::copy(block, codes).out;
  }
  std::ranges::transform(ids, codes, [&](Index id) { return convert(id, 0); });
  return std::ranges::max(unknown) == 0;
}

/// Copies `run` to `codes`, with event `i` as event `renamed[i]`.
inline void rename_codes(id_span run, std::span<const event_id> renamed, std::vector<code>& codes) {
  codes.resize(run.size());
  std::ranges::transform(run, codes.begin(), [&](code value) {
    return value == boundary ? boundary : code_of(renamed[id_of(value)]);
  });
}

/// The k of each code.
class code_horizons {
 public:
  code_horizons(std::size_t default_k, std::size_t max_k) : max_k_(clamp(max_k)), k_{0} {
    add(default_k);
  }

  /// Gives the next code its k.
  void add(std::size_t k) {
    require(k >= 1 && clamp(k) <= max_k_, "a horizon must lie between 1 and max_k()");
    k_.push_back(clamp(k));
    // Not a `flat_set`, which only for this would add its header to every program.
    const auto place = std::lower_bound(levels_.begin(), levels_.end(), k_.back());
    if (place == levels_.end() || *place != k_.back()) {
      levels_.insert(place, k_.back());
    }
  }

  [[nodiscard]] std::uint32_t operator[](code value) const { return k_[value]; }
  [[nodiscard]] std::size_t code_count() const { return k_.size(); }
  [[nodiscard]] std::uint32_t max_k() const { return max_k_; }
  /// The distinct ks, rising.
  [[nodiscard]] const std::vector<std::uint32_t>& levels() const { return levels_; }
  [[nodiscard]] std::uint32_t top_level() const { return levels_.back(); }
  [[nodiscard]] unsigned bits_per_code() const {
    return static_cast<unsigned>(std::bit_width(k_.size() - 1));
  }

  /// Sets `lengths[i]` to the length of the window at `run[i]`, not yet cut at the end of its
  /// trace. It is the largest k among the codes of that trace that lie within their own k of
  /// position i. `packed_tails` has a bit-parallel form of this rule, which the tests compare with
  /// it.
  void measure_windows(id_span run, std::span<std::size_t> lengths) const {
    const std::size_t least = levels_.front();
    std::ranges::fill(lengths, least);
    std::size_t trace_start = 0;
    for (std::size_t i = 0; levels_.size() > 1 && i < run.size(); ++i) {
      if (const std::size_t k = k_[run[i]]; k > least) {
        for (std::size_t j = i + 1 - std::min(k, i + 1 - trace_start);
             j < std::min(i + 1, lengths.size()); ++j) {
          lengths[j] = std::max(lengths[j], k);
        }
      }
      trace_start = run[i] == boundary ? i + 1 : trace_start;
    }
  }

 private:
  /// No trace that fits in memory can tell a larger k from this one.
  static std::uint32_t clamp(std::size_t k) {
    return static_cast<std::uint32_t>(std::min<std::size_t>(k, no_id / 4));
  }

  std::uint32_t max_k_;
  std::vector<std::uint32_t> k_;
  std::vector<std::uint32_t> levels_;
};

}  // namespace tracefold::detail
