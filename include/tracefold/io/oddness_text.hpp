#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <tracefold/io/wording.hpp>
#include <tracefold/stats/oddness.hpp>

namespace tracefold::io {

/// What a sentence about one trace's `oddness` needs of that trace.
struct odd_place {
  std::optional<std::string_view> before;  ///< The event before the one at fault, if there is one.
  std::optional<std::string_view> event;   ///< The one at fault, or none for the end of the trace.
  double wait = unknown_wait;              ///< Before it.
};

/// Why a trace has its score, without a full stop. `rules` are those that `found.rule` refers to.
/// Takes O(1).
inline std::string reason_text(const oddness& found, const odd_place& at,
                               std::span<const rule<std::string>> rules) {
  if (found.cause == oddity::broken_rule) {
    const rule<std::string>& broken = rules[found.rule];
    return detail::concat("it breaks a rule that ", count_text(broken.support),
                          " traces keep: ", sentence_of(broken));
  }
  const std::string subject = at.event ? quote(*at.event) : "the end";
  if (found.cause == oddity::unknown_event || found.cause == oddity::rare_event) {
    return subject + (found.cause == oddity::unknown_event
                          ? " is an unknown event"
                          : " comes less than once in 1,000 traces");
  }
  const std::string context = at.before ? " after " + quote(*at.before) : " at the start";
  if (found.cause == oddity::slow_step) {
    return detail::concat(subject, " comes ", duration_text(at.wait), context,
                          ", where the median is ", duration_text(found.usual_wait));
  }
  constexpr double largest_odds = 1e18;
  return detail::concat(
      subject, context, " has a chance of 1 in ",
      count_text(static_cast<count_type>(std::min(1 / found.chance + 0.5, largest_odds))),
      " there");
}

}  // namespace tracefold::io
