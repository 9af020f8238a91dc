#include "common/inputs.hpp"

#include <fmt/format.h>

#include <tracefold/ensemble/vote_product.hpp>
#include <tracefold/io/model_files.hpp>
#include <tracefold/io/read.hpp>
#include <tracefold/io/templates.hpp>

#include "common/console.hpp"

namespace tool {

namespace io = tracefold::io;

io::read_options reading_options(const options& given) {
  io::read_options reading = given.reading;
  reading.format = named<io::log_format>(io::log_format_names, given.format);
  constexpr std::array<std::string_view, 4> date_orders = {"", "dmy", "mdy", "ymd"};
  reading.dates = *named<io::date_order>(date_orders, given.date_order);
  if (!given.time_columns.empty()) {
    reading.time_column = given.time_columns[0];
    reading.more_time_columns.assign(given.time_columns.begin() + 1, given.time_columns.end());
  }
  reading.shared_ids = given.join_cases       ? io::shared_case_ids::join
                       : given.separate_cases ? io::shared_case_ids::separate
                                              : io::shared_case_ids::automatic;
  if (!given.case_columns.empty()) {
    reading.case_column = given.case_columns[0];
    reading.more_case_columns.assign(given.case_columns.begin() + 1, given.case_columns.end());
  }
  if (const std::size_t equals = given.where.find('=');
      equals != std::string::npos && equals != 0) {
    reading.where_column = given.where.substr(0, equals);
    reading.where_value = given.where.substr(equals + 1);
  } else if (!given.where.empty()) {
    refuse("--where takes COLUMN=VALUE");
  }
  reading.shaping.idle = given.idle.value_or(0);
  reading.shaping.window = given.window.value_or(0);
  if (!given.templates.empty()) {
    io::source input = open_expanded(given.templates);
    reading.templates = io::read_templates(input).value();
  }
  reading.threads = given.threads;
  reading.control = show_progress();
  return reading;
}

options with_naming(options given, io::event_naming naming) {
  given.reading.naming = naming;
  return given;
}

options with_settings_of_model(options given) {
  if (given.like.empty()) {
    return given;
  }
  const io::saved_model model = load_model({}, given.like);
  if (given.method != "auto" || !named<std::size_t>(method_names, model.method)) {
    refuse(given.method != "auto" ? "--method does not apply with --like"
                                  : given.like + ": does not say how it was inferred");
  }
  if (!model.tail_horizons && given.command != infer) {
    refuse(given.like + ": has no horizons");
  }
  given.method = model.method;
  if (model.tail_horizons) {
    given.k = model.tail_horizons->k;
    for (const auto& [name, k] : model.tail_horizons->k_for) {
      given.k_for.push_back(fmt::format("{}:{}", k, name));
    }
  }
  return reading_like(std::move(given), model);
}

options reading_like(options given, const io::saved_model& model) {
  given.reading.saved = model.reading;
  return with_naming(std::move(given), model.naming);
}

options with_waits(options given) {
  given.reading.with_waits = true;
  return given;
}

io::source open_expanded(const std::string& path) {
  io::source input = io::open_file(path).value();
  return io::is_gzip(input.peek(2).value()) ? io::gunzip(std::move(input)) : std::move(input);
}

io::log_files open_inputs(const options& given, const std::vector<std::string>& paths) {
  return io::open_logs(paths.empty() ? given.inputs : paths, reading_options(given)).value();
}

tracefold::trace_log<std::string> positives_of(const io::stored_log& log) {
  auto positives = log.traces.with_label(tracefold::label::positive);
  if (positives.empty()) {
    refuse("no trace is positive, so there is nothing to build a model of");
  }
  return positives;
}

positive_log read_positives(const options& given) {
  const io::stored_log log = open_inputs(given).store().value();
  tell(log.summary);
  return {positives_of(log), log.summary};
}

io::saved_model load_model(const options& given, const std::string& path) {
  io::source input = open_expanded(path);
  return chosen_member(given, io::read_model(input).value());
}

io::saved_model chosen_member(const options& given, io::saved_model model, bool is_optional) {
  const auto members = model.automata.members();
  if (given.member && *given.member >= members.size() && (members.size() > 1 || !is_optional)) {
    refuse(fmt::format("--member: the model has the members 0 to {}", members.size() - 1));
  }
  if (given.member && members.size() > 1) {
    model.automata = tracefold::nfa<std::string>(members[*given.member]);
  }
  return model;
}

tracefold::nfa<std::string> single_automaton(const io::saved_model& model) {
  if (model.automata.members().size() == 1) {
    return model.automata.best_member();
  }
  constexpr std::size_t state_limit = 100'000;
  auto product = tracefold::vote_product(model.automata, {state_limit, show_progress()});
  if (!product) {
    refuse(fmt::format(
        "{}; save the ensemble as .json and take one member of it with --member N (the best is {})",
        product.error().cause, model.automata.rule().best));
  }
  return std::move(*product);
}

void require_positive_label(const options& given, std::uint64_t positives) {
  if (given.reading.positive && positives == 0) {
    refuse("--positive: no trace has the label " + io::quote(*given.reading.positive));
  }
}

void require_event(std::string_view option, const std::string& name,
                   const tracefold::alphabet<std::string>& events) {
  if (const auto known = io::require_event(name, events); !known) {
    refuse(fmt::format("{}: {}", option, known.error().cause));
  }
}

}  // namespace tool
