#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include <range/v3/view/facade.hpp>

namespace tracefold::detail {

/// A lazy, single-pass view of what `source.next()` points to, until that is null. Its copies share
/// one source. Nothing is pulled before it is looked at.
template <class Source>
class pulled_view : public ranges::view_facade<pulled_view<Source>, ranges::unknown> {
  using element = std::remove_pointer_t<decltype(std::declval<Source&>().next())>;

  struct shared_state {
    Source source;
    std::optional<element*> current{};

    element* peek() { return current ? *current : current.emplace(source.next()); }
  };

  struct cursor {
    using single_pass = std::true_type;
    shared_state* state = nullptr;

    [[nodiscard]] element& read() const { return *state->peek(); }
    [[nodiscard]] bool equal(ranges::default_sentinel_t /*end*/) const {
      return state->peek() == nullptr;
    }
    void next() {
      state->peek();
      state->current.reset();
    }
  };

 public:
  pulled_view() = default;
  explicit pulled_view(Source source)
      : state_(std::make_shared<shared_state>(shared_state{std::move(source)})) {}

 private:
  friend ranges::range_access;
  [[nodiscard]] cursor begin_cursor() const { return {state_.get()}; }

  std::shared_ptr<shared_state> state_;
};

}  // namespace tracefold::detail
