#pragma once

#include <cstddef>
#include <utility>

#include <range/v3/view/subrange.hpp>
#include <range/v3/view/transform.hpp>

#include <tracefold/automata/nfa.hpp>
#include <tracefold/core/control.hpp>
#include <tracefold/core/detail/owning_view.hpp>
#include <tracefold/core/storage.hpp>
#include <tracefold/reduce/reduce_options.hpp>
#include <tracefold/tails/detail/tail_graph.hpp>

namespace tracefold {

/// An mk-Tails model: an `nfa` whose states know their windows. Its one accepting state has the
/// empty window, and its counts are how often the log took each transition.
template <event Event, index_choice Index = state_id, class Allocator = default_allocator>
class tail_model : public nfa<Event, Index, Allocator> {
 public:
  /// Called by `tail_table`.
  tail_model(const alphabet<Event>& events, detail::tail_graph built, const Allocator& allocator)
      : nfa<Event, Index, Allocator>(events, std::move(built.structure), allocator),
        codes_(built.pool.data(), built.pool.data() + built.pool.size(), allocator),
        extents_(built.windows.data(), built.windows.data() + built.windows.size(), allocator),
        has_one_k_(built.has_one_k) {}

  /// Whether this is a plain k-Tails model, which `reduce` has a faster way for.
  [[nodiscard]] bool has_one_k() const { return has_one_k_; }

  /// A lazy view of the events that follow wherever the log is in `state`.
  [[nodiscard]] auto window(state_id state) const& {
    const auto [offset, length] = extents_[state];
    const detail::code* first = codes_.data() + offset;
    return ranges::make_subrange(first, first + length - (window_ends_trace(state) ? 1 : 0)) |
           ranges::views::transform([this](detail::code value) -> const Event& {
             return this->events()[detail::id_of(value)];
           });
  }

  /// The same for a temporary, of which the view keeps a copy.
  [[nodiscard]] auto window(state_id state) const&& {
    return detail::owning_view(*this, [state](const auto& kept) { return kept.window(state); });
  }

  /// A lazy view of the windows of all states, in the order of the states.
  [[nodiscard]] auto windows() const& {
    return ranges::views::iota(state_id{0}, static_cast<state_id>(this->state_count())) |
           ranges::views::transform([this](state_id state) { return window(state); });
  }

  /// The same for a temporary, of which the view keeps a copy.
  [[nodiscard]] auto windows() const&& {
    return detail::owning_view(*this, [](const auto& kept) { return kept.windows(); });
  }

  /// Whether the state also sees that the trace ends after its window.
  [[nodiscard]] bool window_ends_trace(state_id state) const {
    return codes_[extents_[state].offset + extents_[state].length - 1] == detail::boundary;
  }

  /// How many traces the model was built from.
  [[nodiscard]] count_type trace_count() const {
    const auto accepting = this->structure().accepting();
    return accepting.empty() ? 0 : accepting.front().count;
  }

  /// After a cancelled run, this is the model of the traces that were read.
  [[nodiscard]] stop_reason stopped() const { return stopped_; }
  /// Makes `stopped()` say that the log was not read to its end.
  void mark_cancelled() { stopped_ = stop_reason::cancelled; }

 private:
  detail::storage<detail::code, Allocator> codes_;
  detail::storage<detail::sequence_store::extent, Allocator> extents_;
  bool has_one_k_;
  stop_reason stopped_ = stop_reason::finished;
};

/// Tells `reduce` which models are plain k-Tails models.
template <class Event, class Index, class Allocator>
struct reduction_hints<tail_model<Event, Index, Allocator>> {
  /// See `reduction_hints`.
  static bool is_k_tails(const tail_model<Event, Index, Allocator>& model) {
    return model.has_one_k();
  }
};

}  // namespace tracefold
