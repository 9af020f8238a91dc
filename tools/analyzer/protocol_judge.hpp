#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tracefold/analysis/compiled_model.hpp>

#include "observer.hpp"
#include "protocol.hpp"

namespace protocols {

/// Checks each handle against its protocol, with a cursor.
class protocol_judge final : public handle_observer {
 public:
  explicit protocol_judge(std::vector<protocol> all);

  std::optional<progress> begin(const std::string& kind, origin start,
                                const std::string& event) override;
  bool knows(const progress& so_far, const std::string& event) override {
    return tables_[so_far.number].steps.events().find(event).has_value();
  }
  std::optional<fault> vet(const progress& so_far, const std::string& event) override;
  std::optional<progress> advance(const progress& so_far, const std::string& event, signs result,
                                  const std::string& function) override;
  std::optional<fault> finish(const progress& so_far, const std::string& function) override;

  [[nodiscard]] std::size_t support_of(const std::string& message) const override {
    return support_.contains(message) ? support_.at(message) : 0;
  }

 private:
  /// A protocol, compiled for the handles of one origin.
  struct table {
    const protocol* source;
    origin start;
    tracefold::compiled_model<std::string> steps;
    std::set<std::string> releases;  // The calls after which a handle that was held may end.
  };

  /// Completes `message` with the calls that would move the handle on, and with who makes them.
  [[nodiscard]] fault describe(const progress& so_far, rule broken, std::string message,
                               const std::string& proper_call);

  std::vector<protocol> protocols_;
  std::vector<table> tables_;
  std::map<std::string, std::size_t> support_;  // By message.
};

}  // namespace protocols
