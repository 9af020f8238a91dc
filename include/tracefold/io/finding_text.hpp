#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/drawing_options.hpp>
#include <tracefold/io/wording.hpp>
#include <tracefold/stats/finding.hpp>
#include <tracefold/stats/steps.hpp>

namespace tracefold::io {

/// The name of each `change` in reports, in the order of the enumeration.
inline constexpr std::array<std::string_view, 4> change_names = {"new", "missing", "frequency",
                                                                 "duration"};

/// The effect of a finding, such as "10% to 25%". Takes O(1).
inline std::string effect_text(const finding<std::string>& found) {
  const auto text = found.kind == change::duration ? duration_text
                    : found.is_step                ? percent_text
                                                   : rounded_text;
  return text(found.sizes[0]) + " to " + text(found.sizes[1]);
}

/// A finding as a sentence without its full stop. Takes O(1).
inline std::string sentence_of(const finding<std::string>& found) {
  const std::string step = step_text(found.from, found.event);
  if (found.kind == change::duration) {
    return detail::concat(found.example_log == 1 ? "Slower" : "Faster", ": the median wait ", step,
                          " goes from ", effect_text(found));
  }
  const char* word = found.kind == change::added     ? "New"
                     : found.kind == change::missing ? "Missing"
                     : found.example_log == 1        ? "More often"
                                                     : "Less often";
  if (!found.is_step) {
    return detail::concat(word, ": ", quote(*found.event), " goes from ", effect_text(found),
                          " times a case");
  }
  return detail::concat(word, ": the step ", step, " goes from ", effect_text(found),
                        found.from ? " of the steps after " + quote(*found.from) : " of the cases");
}

/// The notes that put `findings` on a map with these `steps`, numbered from 1. One about all uses
/// of an event stands on the busiest step to it. Takes the findings times the steps.
inline std::vector<step_note> notes_of(std::span<const finding<std::string>> findings,
                                       std::span<const log_step<std::string>> steps) {
  std::vector<step_note> notes;
  for (const finding<std::string>& found : findings) {
    const auto busiest =
        std::ranges::max_element(steps, {}, [&](const log_step<std::string>& step) {
          return step.to == found.event && step.from != step.to ? step.count : 0;
        });
    notes.push_back({found.is_step ? found.from : busiest->from, found.event,
                     detail::concat('[', notes.size() + 1, "] ", effect_text(found),
                                    found.is_step ? "" : " a case"),
                     found.example_log == 1 ? "#d55e00" : "#0072b2"});
  }
  return notes;
}

}  // namespace tracefold::io
