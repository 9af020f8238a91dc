#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/collector.hpp>
#include <tracefold/io/detail/text/not_text.hpp>
#include <tracefold/io/log_options.hpp>

namespace tracefold::io::detail {

/// Names events as `event_naming` says. Whether a log has several lifecycle values shows only at
/// the second value or at the end, so until then events that have one get provisional ids.
class event_namer {
 public:
  /// `out` must outlive this.
  event_namer(collector& out, event_naming naming) : out_(out), naming_(naming) {
    out.summary().naming = naming == event_naming::lifecycle ? naming : event_naming::plain;
  }

  /// The id of an event, which may be provisional. `line()` is called only for a new name.
  template <class Line>
  result<event_id> id_of(std::string_view name, std::string_view lifecycle, Line line) {
    if (!lifecycle.empty() && !name.empty() && naming_ != event_naming::plain) {
      if (naming_ == event_naming::automatic &&
          (!has_provisional_ids() || lifecycle == only_value_)) {
        return provisional_id(name, lifecycle, line);
      }
      use_lifecycles();
      name = joined_.assign(name).append(1, '+').append(lifecycle);
    }
    const event_id known = out_.names().id_of(name);
    return known != no_id ? known : out_.intern(name, line());
  }

  /// Whether provisional ids have been given out that cannot be replaced yet.
  [[nodiscard]] bool is_undecided() const {
    return naming_ == event_naming::automatic && has_provisional_ids();
  }

  /// Says that the log has ended.
  void finish() { naming_ = naming_ == event_naming::automatic ? event_naming::plain : naming_; }

  /// Replaces the provisional ids in `ids` by the collector's. `is_undecided()` must be false.
  result<> make_final(std::span<event_id> ids) {
    for (auto id = static_cast<event_id>(final_ids_.size()); id < provisional_.size(); ++id) {
      const auto made =
          out_.intern(naming_ == event_naming::plain ? provisional_[id]
                                                     : concat(provisional_[id], '+', only_value_),
                      0);
      if (!made) {
        return made.error();
      }
      final_ids_.push_back(*made);
    }
    for (event_id& id : ids.first(has_provisional_ids() ? ids.size() : 0)) {
      id = id >= first_provisional ? final_ids_[id - first_provisional] : id;
    }
    return {};
  }

 private:
  static constexpr event_id first_provisional = event_id{1} << 31U;

  [[nodiscard]] bool has_provisional_ids() const { return provisional_.size() != 0; }

  template <class Line>
  result<event_id> provisional_id(std::string_view name, std::string_view lifecycle, Line line) {
    if (const event_id known = provisional_.id_of(name); known != no_id) {
      return first_provisional + known;
    }
    if (const auto valid = check_event_name(name); !valid) {
      return out_.fail(line(), valid.error());
    }
    only_value_ = lifecycle;
    return first_provisional + provisional_.intern(name);
  }

  void use_lifecycles() {
    if (naming_ == event_naming::automatic) {
      out_.summary().naming = naming_ = event_naming::lifecycle;
      out_.summary().advise(
          out_.summary().notes,
          "The log has several lifecycle values, so event names include them, as in " +
              quote(concat(provisional_[0], '+', only_value_)),
          "event_columns");
    }
  }

  collector& out_;
  event_naming naming_;
  std::string only_value_;  // The lifecycle value of all events with provisional ids.
  alphabet<std::string> provisional_;
  std::vector<event_id> final_ids_;
  std::string joined_;
};

}  // namespace tracefold::io::detail
