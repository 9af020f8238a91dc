#include "session.hpp"

#include <set>

#include <tracefold/analysis/paths.hpp>
#include <tracefold/analysis/scores.hpp>
#include <tracefold/io/drawing.hpp>
#include <tracefold/io/graphviz.hpp>
#include <tracefold/io/json.hpp>
#include <tracefold/io/model_files.hpp>
#include <tracefold/io/plot.hpp>
#include <tracefold/io/shell.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/learning.hpp"

namespace explorer {
namespace {

namespace io = tracefold::io;
using names = std::vector<std::string>;

tracefold::reduction level_of(const json& settings) {
  return tool::named<tracefold::reduction>(tool::reduction_names,
                                           settings.at("reduce").get<std::string>())
      .value();
}

}  // namespace

session::session(io::stored_log log, std::string command, const tool::options& given)
    : stored_(std::move(log)),
      command_(std::move(command)),
      given_(given),
      max_k_(given.max_k.value_or(6)),
      positives_(tool::positives_of(stored_)),
      table_(tracefold::make_tail_table(positives_, tracefold::horizons<std::string>(max_k_),
                                        {given.threads})),
      meter_(positives_) {}

json session::describe_log() const {
  std::vector<std::size_t> counts(positives_.events().size());
  for (std::size_t i = 0; i < positives_.size(); ++i) {
    for (const tracefold::event_id id : positives_.ids(i)) {
      ++counts[id];
    }
  }
  json events = json::array();
  for (const tracefold::event_id id : positives_.events().sorted_ids()) {
    events.push_back({{"name", positives_.events()[id]}, {"count", counts[id]}});
  }
  return {{"events", events},
          {"summary", tool::summary_lines(stored_.summary)},
          {"max_k", max_k_},
          {"labelled", stored_.traces.count(tracefold::label::negative) != 0}};
}

std::shared_ptr<const session::view> session::view_for(const json& settings) const {
  const json key = json::array(
      {settings.at("method"), settings.at("k"), settings.at("k_for"), settings.at("reduce")});
  if (const std::lock_guard held(guard_); last_view_ && last_view_->key == key) {
    return last_view_;
  }
  const auto made = std::make_shared<view>(view{key, {tracefold::nfa<std::string>()}});
  if (settings.at("method") == "ktails") {
    const io::named_horizons horizons{
        settings.at("k").get<std::size_t>(),
        settings.at("k_for").get<std::map<std::string, std::size_t>>()};
    made->unreduced = table_.model_for(horizons.policy());
    made->saved = {tracefold::nfa<std::string>(), "ktails", horizons, {}, stored_.summary.naming};
    made->blocks = made->saved.hold_reduced(*made->unreduced, {level_of(settings)});
  } else {
    tool::options learning = given_;
    learning.method = settings.at("method");
    if (!tool::named<std::size_t>(tool::method_names, learning.method) ||
        learning.method == "best" || learning.method == "mealy" ||
        learning.method == "predictive") {
      tool::refuse("there is no such single-model method");
    }
    made->saved = tool::learn_model(stored_, learning).saved;
    made->blocks = made->saved.reduce({level_of(settings)});
  }
  const std::lock_guard held(guard_);
  return last_view_ = made;
}

json session::unlogged_traces(const tracefold::nfa<std::string>& model) const {
  std::set<std::pair<std::size_t, names>> shortest;
  tracefold::walker walks(model, {.seed = given_.seed});
  for (int i = 0; i < 200; ++i) {
    const auto trace = walks.next();
    if (!trace) {
      break;
    }
    if (!meter_.contains(*trace)) {
      shortest.emplace(trace->size(), *trace);
    }
  }
  json traces = json::array();
  for (auto one = shortest.begin(); one != shortest.end() && traces.size() < 4; ++one) {
    traces.push_back(one->second);
  }
  return traces;
}

json session::describe_model(const json& settings) const {
  const auto shown = view_for(settings);
  const auto measured =
      meter_.measure(shown->model(), settings.at("around").get<names>(), {.exact_work = 50'000'000})
          .value();
  const std::string method = settings.at("method");
  std::string command =
      "tracefold infer " + command_ + ' ' +
      (shown->saved.tail_horizons ? io::horizon_options(*shown->saved.tail_horizons)
                                  : "--method " + method) +
      " --reduce " + settings.at("reduce").get<std::string>();
  command += settings.at("min_count") > 1 && shown->model().has_counts()
                 ? " --min-count " + settings.at("min_count").dump()
                 : "";
  command += settings.at("focus").is_string()
                 ? " --focus=" + io::shell_word(settings.at("focus").get<std::string>())
                 : "";
  json answer = tool::describe(shown->saved);
  answer.update({{"size", shown->model().size()},
                 {"precision", measured.precision},
                 {"conditional", measured.conditional ? json(measured.conditional->value) : json()},
                 {"merged", shown->saved.merged_states.size()},
                 {"unlogged", unlogged_traces(shown->model())},
                 {"events", names(shown->model().events().begin(), shown->model().events().end())},
                 {"command", command + " --view states --arrows 150 -o model.svg"}});
  if (stored_.traces.count(tracefold::label::negative) != 0) {
    const auto counts = tracefold::score(shown->model(), stored_.traces);
    answer["scores"] = {
        {"accuracy", counts.accuracy()}, {"f1", counts.f1()}, {"bcr", counts.bcr()}};
  }
  return answer;
}

tracefold::tune_point session::point_of(const tracefold::nfa<std::string>& model,
                                        const json& settings) const {
  const auto around = settings.at("around").get<names>();
  const auto measured = meter_.measure(model, around, {.exact_work = 50'000'000}).value();
  return {model.size(), around.empty()
                            ? measured.precision
                            : measured.conditional.value_or(tracefold::estimate{}).value};
}

json session::plot(const json& settings) const {
  std::vector<tracefold::tune_point> plain;
  for (std::size_t k = 1; k <= max_k_ && (plain.empty() || plain.back().size < 20'000); ++k) {
    plain.push_back(
        point_of(tracefold::reduce(table_.model_for(tracefold::horizons<std::string>(k)),
                                   {level_of(settings)})
                     .model,
                 settings));
  }
  return {{"svg",
           io::plot_svg({plain,
                         {},
                         point_of(view_for(settings)->model(), settings),
                         settings.at("around").empty() ? "precision" : "conditional precision"})}};
}

json session::picture(const json& settings, const tracefold::stop_signal& stop) const {
  io::drawing_options drawing{
      .min_count = view_for(settings)->model().has_counts()
                       ? settings.at("min_count").get<tracefold::count_type>()
                       : 0,
      .max_arrows = 150,
      .view = io::picture_view::states};
  if (settings.at("focus").is_string()) {
    drawing.focus = settings.at("focus").get<std::string>();
  }
  const auto shown = view_for(settings);
  drawing.state_colour = [&](tracefold::state_id state) -> std::string {
    return std::ranges::binary_search(shown->saved.merged_states, state) ? "#c8ecd4" : "";
  };
  drawing.legend = shown->saved.merged_states.empty() ? "" : "Green: several states in one.";
  const io::picture drawn = io::make_picture(shown->saved, drawing).value();
  return {{"svg", io::render(drawn.dot, "svg", stop).value()},
          {"partial", !drawn.is_whole && !drawing.focus && drawing.min_count <= 1}};
}

json session::saved_file(const json& settings) const {
  return {{"text", io::write_model(view_for(settings)->saved, io::model_format::json).value()}};
}

json session::inspect(const json& settings) const {
  const auto shown = view_for(settings);
  const auto& model = shown->model();
  const tracefold::state_id source = settings.at("source");
  const tracefold::state_id target = settings.value("target", tracefold::no_id);
  if (source >= model.state_count()) {
    tool::refuse("there is no such state");
  }
  std::set<std::string> events;
  for (const auto step : model.transitions(source)) {
    if (target == tracefold::no_id || step.target == target) {
      events.insert(step.event);
    }
  }
  json answer{{"events", events}, {"traces", json::array()}, {"windows", json::array()}};
  if (target == tracefold::no_id && shown->unreduced && shown->blocks) {
    for (const tracefold::state_id member : shown->blocks->block(source)) {
      const auto window = shown->unreduced->window(member);
      answer["windows"].push_back({{"events", names(window.begin(), window.end())},
                                   {"ends", shown->unreduced->window_ends_trace(member)}});
    }
  }
  const tracefold::deadline patience(std::chrono::milliseconds(500));
  std::set<names> examples;
  for (std::size_t i = 0; target != tracefold::no_id && i < positives_.size() &&
                          examples.size() < 3 && !patience.stop_requested();
       ++i) {
    if (std::ranges::any_of(tracefold::paths_of(model, positives_[i]), [&](const auto& step) {
          return step.source == source && step.target == target;
        })) {
      examples.insert(positives_.events().spell(positives_.ids(i)));
    }
  }
  answer["traces"] = examples;
  return answer;
}

json session::follow(const json& settings) const {
  const auto shown = view_for(settings);
  const auto trace = settings.at("trace").get<names>();
  tracefold::monitor watcher(shown->model());
  const tracefold::verdict verdict = watcher.check(trace);
  json arrows = json::array();
  for (const tracefold::edge& step : tracefold::paths_of(shown->model(), trace)) {
    arrows.push_back({step.source, step.target});
  }
  return {{"accepted", verdict.accepted()},
          {"position", verdict.position},
          {"expected", watcher.expected()},
          {"could_end", watcher.could_end()},
          {"arrows", arrows}};
}

json session::tune(const json& settings, const tracefold::stop_signal& stop) const {
  const auto found = tracefold::tune(table_, meter_,
                                     {.goal = tracefold::reach_precision{settings.at("goal")},
                                      .sensitive = settings.at("around").get<names>(),
                                      .max_k = max_k_,
                                      .level = level_of(settings),
                                      .threads = given_.threads,
                                      .control = {stop}});
  return {{"met", found.is_met},
          {"k", found.k},
          {"k_for", std::map(found.k_for.begin(), found.k_for.end())}};
}

}  // namespace explorer
