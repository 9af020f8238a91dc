#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include <tracefold/analysis/compiled_model.hpp>

namespace tracefold {

/// Checks the interleaved traces of many objects, such as files or sessions, against one model. An
/// open trace takes its key and 16 bytes. Each call takes one look-up of the key. One thread at a
/// time may use it.
template <event Key, event Event>
class keyed_monitor {
 public:
  /// It shares the table of `model`.
  explicit keyed_monitor(compiled_model<Event> model) : model_(std::move(model)) {}

  /// Takes the next event of the trace of `key`, which starts if it is not open. Once this is
  /// false, that trace is rejected whatever follows.
  bool push(const Key& key, detail::event_key<Event> value) {
    open_state& trace = open_[key];
    trace.at = model_.next(trace.at, value);
    trace.length += trace.at.has_failed() ? 0U : 1U;
    return !trace.at.has_failed();
  }

  /// The verdict if the trace of `key` ended here.
  [[nodiscard]] verdict current(const Key& key) const { return verdict_of(state_of(key)); }

  /// A lazy view of the events that could come at `current(key).position`.
  [[nodiscard]] auto expected(const Key& key) const { return model_.expected(state_of(key).at); }

  /// Ends the trace of `key`, and gives its verdict. The key may then start another.
  verdict close(const Key& key) {
    const verdict last = current(key);
    open_.erase(key);
    return last;
  }

  /// Ends every open trace, and calls `report(key, verdict)` for each, in no set order. Linear.
  template <std::invocable<const Key&, verdict> Report>
  void close_all(Report report) {
    for (const auto& [key, trace] : open_) {
      report(key, verdict_of(trace));
    }
    open_.clear();
  }

  /// The number of open traces.
  [[nodiscard]] std::size_t size() const { return open_.size(); }

 private:
  struct open_state {
    cursor at;
    std::size_t length = 0;  // Of the events before any fault.
  };

  [[nodiscard]] open_state state_of(const Key& key) const {
    const auto found = open_.find(key);
    return found == open_.end() ? open_state{} : found->second;
  }
  [[nodiscard]] verdict verdict_of(const open_state& trace) const {
    return {model_.verdict_at(trace.at), trace.length};
  }

  compiled_model<Event> model_;
  typename detail::event_index<Key, default_allocator, open_state>::type open_;
};

}  // namespace tracefold
