#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include <tracefold/automata/automaton_traits.hpp>
#include <tracefold/io/detail/models/own_events.hpp>
#include <tracefold/io/json.hpp>
#include <tracefold/io/tail_file.hpp>

namespace tracefold::io {

/// Saves an ensemble over any event type as tracefold's JSON, which the tool reads too.
/// `name(event)` gives each event's name, as UTF-8 text; it is an error if two events get the same.
/// The file is replaced whole or not at all. Linear.
template <class Model, class Name = std::identity>
[[nodiscard]] result<> save_model(const std::string& path, const ensemble<Model>& models,
                                  Name name = {}) {
  const auto names = detail::names_of(models.events(), name);
  return names ? detail::save_text(path, write_json({detail::with_events(models, *names)}))
               : names.error();
}

/// The same for one automaton.
template <automaton Automaton, class Name = std::identity>
[[nodiscard]] result<> save_model(const std::string& path, const Automaton& model, Name name = {}) {
  return save_model(path, ensemble<nfa_t<Automaton>>(as_nfa(model)), std::move(name));
}

/// Loads what `save_model` or the tool saved as JSON. `parse(name)` takes a `std::string`, and
/// gives its event, or an empty `std::optional` for a name that it does not know, which is an
/// error. Linear.
template <event Event, class Parse = std::identity>
[[nodiscard]] result<ensemble<nfa<Event>>> load_ensemble(const std::string& path,
                                                         Parse parse = {}) {
  auto input = open_file(path);
  const auto saved = input ? read_json(*input) : input.error();
  const auto events =
      saved ? detail::events_of<Event>(saved->automata.events(), parse, path) : saved.error();
  if (!events) {
    return events.error();
  }
  return detail::with_events(saved->automata, *events);
}

/// The same for a file with one automaton. A file with several gives `errc::wrong_file`.
template <event Event, class Parse = std::identity>
[[nodiscard]] result<nfa<Event>> load_model(const std::string& path, Parse parse = {}) {
  const auto models = load_ensemble<Event>(path, std::move(parse));
  if (!models || models->members().size() != 1) {
    return models ? error{"holds an ensemble, which load_ensemble reads", path, 0, errc::wrong_file}
                  : models.error();
  }
  return models->best_member();
}

/// Saves the closed traces of a tail table over any event type, with the k of each event that it
/// has seen. `name` is as for `save_model`. Takes O(m * k) for m tails.
template <class Event, class Horizons, class Name = std::identity>
[[nodiscard]] result<> save_table(const std::string& path, const tail_table<Event, Horizons>& table,
                                  Name name = {}) {
  const auto names = detail::names_of(table.events(), name);
  if (!names) {
    return names.error();
  }
  named_horizons ks{table.policy().default_k()};
  for (event_id id = 0; id < names->size(); ++id) {
    if (const std::size_t k = table.policy()(table.events()[id]); k != ks.k) {
      ks.k_for[(*names)[id]] = k;
    }
  }
  saved_table saved{ks};
  detail::copy_tails(table, saved.counted.table, *names);
  return detail::save_text(path, write_tails(saved));
}

/// Loads what `save_table` or the tool saved, as a table that can go on counting. `parse` is as for
/// `load_model`. `policy` must give the saved events the ks that they were counted with, and is
/// what new events get theirs from. Linear.
template <event Event, class Parse, horizon_policy<Event> Horizons>
[[nodiscard]] result<tail_table<Event, Horizons>> load_table(const std::string& path, Parse parse,
                                                             const Horizons& policy) {
  auto input = open_file(path);
  const auto saved = input ? read_tails(*input) : input.error();
  return saved ? detail::table_over<Event>(*saved, parse, policy, path) : saved.error();
}

/// The same with the horizons that the file records.
template <event Event, class Parse = std::identity>
[[nodiscard]] result<tail_table<Event>> load_table(const std::string& path, Parse parse = {}) {
  auto input = open_file(path);
  const auto saved = input ? read_tails(*input) : input.error();
  return saved ? detail::table_over<Event>(
                     *saved, parse, detail::horizons_over<Event>(saved->horizons, parse), path)
               : saved.error();
}

/// A `parse` function for the loaders, made of all events and the `name` function that saved them:
/// `load_model<api>(path, by_name(all_calls, name))`. Linear in `events`.
template <iterable Events, class Name>
[[nodiscard]] auto by_name(const Events& events, Name name) {
  using value_type = projected_event_t<const Events, std::identity>;
  std::map<std::string, value_type> known;
  for (const auto& value : events) {
    known.emplace(std::invoke(name, value), value);
  }
  return [known = std::move(known)](const std::string& text) {
    const auto found = known.find(text);
    return found == known.end() ? std::nullopt : std::optional(found->second);
  };
}

}  // namespace tracefold::io
