#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include <tracefold/analysis/precision.hpp>
#include <tracefold/analysis/tune.hpp>
#include <tracefold/io/stored_log.hpp>

#include "common/model_report.hpp"

namespace explorer {

using tool::json;

/// One log, and the answers to the page's questions about it. Each question carries the page's
/// settings, so answers never depend on their order. Any thread may ask.
class session {
 public:
  /// `command` is the tool's words for reading the same log.
  session(tracefold::io::stored_log log, std::string command, const tool::options& given);

  [[nodiscard]] json describe_log() const;
  [[nodiscard]] json describe_model(const json& settings) const;
  [[nodiscard]] json plot(const json& settings) const;
  [[nodiscard]] json picture(const json& settings, const tracefold::stop_signal& stop) const;
  [[nodiscard]] json saved_file(const json& settings) const;
  /// A state's windows, or an arrow's example traces, and the events that a click there affects.
  [[nodiscard]] json inspect(const json& settings) const;
  [[nodiscard]] json follow(const json& settings) const;
  [[nodiscard]] json tune(const json& settings, const tracefold::stop_signal& stop) const;

 private:
  struct view {
    json key;
    tracefold::io::saved_model saved;
    std::optional<tracefold::tail_model<std::string>> unreduced{};
    std::optional<tracefold::partition<>> blocks{};

    [[nodiscard]] const tracefold::nfa<std::string>& model() const {
      return saved.automata.best_member();
    }
  };

  [[nodiscard]] std::shared_ptr<const view> view_for(const json& settings) const;
  [[nodiscard]] tracefold::tune_point point_of(const tracefold::nfa<std::string>& model,
                                               const json& settings) const;
  [[nodiscard]] json unlogged_traces(const tracefold::nfa<std::string>& model) const;

  tracefold::io::stored_log stored_;
  std::string command_;
  tool::options given_;
  std::size_t max_k_;
  tracefold::trace_log<std::string> positives_;
  tracefold::tail_table<std::string> table_;
  tracefold::precision_meter<std::string> meter_;
  mutable std::mutex guard_;
  mutable std::shared_ptr<const view> last_view_;
};

}  // namespace explorer
