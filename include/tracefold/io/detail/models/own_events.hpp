#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tracefold/ensemble/ensemble.hpp>
#include <tracefold/io/detail/text/not_text.hpp>
#include <tracefold/io/output_files.hpp>
#include <tracefold/io/saved_table.hpp>

namespace tracefold::io::detail {

/// The name of each of `events`, or an error if one is no name or two are the same.
template <class Events, class Name>
result<alphabet<std::string>> names_of(const Events& events, Name& name) {
  alphabet<std::string> names;
  for (const auto& value : events) {
    const std::string text(std::invoke(name, value));
    if (const auto valid = check_event_name(text); !valid) {
      return valid.error();
    }
    if (names.find(text)) {
      return fault(errc::invalid_input, "two different events have the name " + quote(text));
    }
    names.intern(text);
  }
  return names;
}

/// The event of each of `names`, or an error if `parse` does not know one, or gives one event
/// twice.
template <class Event, class Parse>
result<alphabet<Event>> events_of(const alphabet<std::string>& names, Parse& parse,
                                  const std::string& path) {
  alphabet<Event> events;
  for (const std::string& name : names) {
    const std::optional<Event> value(std::invoke(parse, name));
    if (!value || events.find(*value)) {
      return fault(errc::no_such_event,
                   "the name " + quote(name) +
                       (value ? " gives the same event as another" : " gives no event"))
          .at(path);
    }
    events.intern(*value);
  }
  return events;
}

/// `models` with event i as `events[i]`, and its alphabet sorted.
template <class Event, class Model>
ensemble<nfa<Event>> with_events(const ensemble<Model>& models, const alphabet<Event>& events) {
  alphabet<Event> sorted = events.sorted();
  const std::vector<event_id> renamed = sorted.absorb(events);
  std::vector<nfa<Event>> members;
  for (const Model& member : models.members()) {
    members.emplace_back(sorted, rename_events(member.structure(), renamed));
  }
  return {std::move(members), models.rule()};
}

/// Fills the new table `to` with the counts of `from`, whose event i becomes `events[i]`.
template <class From, class To, class Event>
void copy_tails(const From& from, To& to, const alphabet<Event>& events) {
  for (const Event& value : events) {
    to.intern(value);
  }
  from.for_each_tail(
      [&](std::span<const event_id> tail, count_type count) { to.add_tail(tail, count); });
}

/// Saved horizons over events. A name that `parse` does not know gets no rule.
template <class Event, class Parse>
horizons<Event> horizons_over(const named_horizons& saved, Parse& parse) {
  std::map<std::size_t, std::vector<Event>> events_by_k;
  for (const auto& [name, k] : saved.k_for) {
    if (const std::optional<Event> value(std::invoke(parse, name)); value) {
      events_by_k[k].push_back(*value);
    }
  }
  horizons<Event> policy(saved.k);
  for (const auto& [k, events] : events_by_k) {
    policy = policy.with(k, events);
  }
  return policy;
}

/// `saved` over events, or an error if `policy` is not the one that it was counted under.
template <class Event, class Parse, class Horizons>
result<tail_table<Event, Horizons>> table_over(const saved_table& saved, Parse& parse,
                                               const Horizons& policy, const std::string& path) {
  const tail_table<std::string>& named = saved.counted.table;
  const auto events = events_of<Event>(named.events(), parse, path);
  if (!events) {
    return events.error();
  }
  bool agrees = std::cmp_equal(policy.default_k(), saved.horizons.k);
  for (event_id id = 0; id < events->size(); ++id) {
    agrees &= std::cmp_equal(policy((*events)[id]), named.policy()(named.events()[id]));
  }
  if (!agrees) {
    return error{"was counted with other horizons", path, 0, errc::wrong_file};
  }
  tail_table<Event, Horizons> table(policy);
  copy_tails(named, table, *events);
  return table;
}

/// Writes `text` to `path`, whole or not at all, unless it would be too large to open again.
inline result<> save_text(const std::string& path, const std::string& text) {
  output_files files;
  auto status = check_model_size(text.size());
  status = status ? files.stage(path, text) : status;
  return status ? files.commit() : status;
}

}  // namespace tracefold::io::detail
