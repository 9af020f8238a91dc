#pragma once

#include <memory>
#include <utility>

#include <range/v3/view/transform.hpp>

namespace tracefold::detail {

/// The view `make(owner)` over a copy of `owner`, which it keeps alive. A member function returns
/// this for a temporary object, so that a loop over the result does not dangle.
template <class Owner, class Make>
auto owning_view(const Owner& owner, Make make) {
  const auto kept = std::make_shared<const Owner>(owner);
  auto view = make(*kept);
  using element = ranges::range_reference_t<decltype(view)>;
  return std::move(view) | ranges::views::transform([kept](element one) -> element { return one; });
}

}  // namespace tracefold::detail
