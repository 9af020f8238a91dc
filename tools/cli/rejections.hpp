#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <tracefold/io/check.hpp>

namespace tool {

/// Rejections, grouped by their cause: the event at fault, and what was expected in its place.
class rejection_groups {
 public:
  /// `events` are the model's, and must outlive this.
  explicit rejection_groups(const tracefold::alphabet<std::string>& events) : events_(events) {}

  /// Adds a rejected trace, and tells whether it is among the first few of its cause.
  bool add(const tracefold::io::checked_trace& trace);

  /// A line for each cause that has more traces than those few, the most common first.
  [[nodiscard]] std::string summary() const;

  /// JUnit XML, with a failed test for each cause, and a passed one for the `accepted` traces.
  [[nodiscard]] std::string junit(std::uint64_t accepted) const;

 private:
  struct group {
    std::string cause;
    std::uint64_t traces = 0;
    std::string examples{};
  };

  [[nodiscard]] std::vector<const group*> commonest_first() const;

  const tracefold::alphabet<std::string>& events_;
  std::map<std::tuple<std::string, std::vector<tracefold::event_id>, bool>, group> groups_;
};

}  // namespace tool
