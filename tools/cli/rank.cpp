#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <tracefold/io/file_content.hpp>
#include <tracefold/io/oddness_text.hpp>
#include <tracefold/io/whole_traces.hpp>

#include "common/console.hpp"
#include "common/inferring.hpp"
#include "common/inputs.hpp"
#include "common/text_lines.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;

/// Keeps the scores of all traces, and prints them in order.
class ranking {
 public:
  explicit ranking(const options& given) : given_(given) {}

  /// Adds the next trace.
  void add(const tracefold::oddness& found, const io::whole_trace& trace) {
    const std::size_t at = found.position;
    const auto id_at = [&](std::size_t place) {
      return place < trace.ids.size() ? trace.ids[place] : tracefold::no_id;
    };
    order_.emplace_back(-found.score, entries_.size());
    entries_.push_back(
        {found, id_at(at - 1), id_at(at),
         at < trace.details.waits.size() ? trace.details.waits[at] : tracefold::unknown_wait,
         trace.place_of(at)});
    if (trace.case_id) {
      case_ids_.resize(entries_.size());
      case_ids_.back() = *trace.case_id;
    }
    for (auto id = static_cast<tracefold::event_id>(names_.size()); id < trace.batch.names.size();
         ++id) {
      names_.push_back(trace.batch.names[id]);
    }
    while (files_.size() < trace.batch.files.size()) {
      const std::string& file = trace.batch.files[files_.size()];
      files_.push_back(given_.json ? json_text(file) : io::printable(file));
    }
  }

  void print_all(std::span<const tracefold::rule<std::string>> rules,
                 const tracefold::held_out_scores& normal) {
    constexpr std::size_t chunk = 1U << 16U;
    const double threshold =
        given_.false_alarms ? normal.threshold(*given_.false_alarms) : normal.threshold();
    const auto odd = std::ranges::count_if(
        entries_, [&](const entry& one) { return one.found.score > threshold; });
    const auto last = order_.begin() + static_cast<std::ptrdiff_t>(
                                           std::min(order_.size(), given_.top.value_or(SIZE_MAX)));
    std::nth_element(order_.begin(), last, order_.end());
    std::sort(order_.begin(), last);
    std::string out;
    for (auto one = order_.begin(); one != last; ++one) {
      write(out, one->second, rules, threshold);
      if (out.size() > chunk) {
        print(out);
        out.clear();
      }
    }
    print(out);
    tell(fmt::format("{} of {} {} odd, with a score above {:.1f}.", odd,
                     counted(entries_.size(), "trace"), odd == 1 ? "is" : "are", threshold));
  }

 private:
  struct entry {
    tracefold::oddness found;
    tracefold::event_id before;
    tracefold::event_id event;
    double wait;
    io::event_place place;
  };

  /// The reason of `one`, as it is printed. Traces that are next to each other in the order mostly
  /// share it.
  const std::string& reason_of(const entry& one,
                               std::span<const tracefold::rule<std::string>> rules) {
    const auto key = std::tuple(one.found.cause, one.found.chance, one.found.rule, one.before,
                                one.event, one.wait);
    if (reason_.empty() || key != reason_key_) {
      const auto name = [this](tracefold::event_id id) {
        return id == tracefold::no_id ? std::nullopt : std::optional<std::string_view>(names_[id]);
      };
      reason_key_ = key;
      reason_ = io::reason_text(one.found, {name(one.before), name(one.event), one.wait}, rules);
      reason_ = given_.json ? json_text(reason_).substr(1) : reason_;
    }
    return reason_;
  }

  void write(std::string& out, std::size_t trace,
             std::span<const tracefold::rule<std::string>> rules, double threshold) {
    const entry& one = entries_[trace];
    const bool has_id = trace < case_ids_.size() && !case_ids_[trace].empty();
    const std::string name = !has_id       ? std::to_string(trace + 1)
                             : given_.json ? json_text(case_ids_[trace])
                                           : io::quote(case_ids_[trace]);
    const bool is_odd = one.found.score > threshold;
    if (given_.json) {
      append(out, "{\"trace\": ", name,
             ", \"score\": ", fmt::format(FMT_COMPILE("{}"), static_cast<float>(one.found.score)),
             ", \"odd\": ", is_odd ? "true" : "false",
             ", \"log_probability\": ", fmt::format(FMT_COMPILE("{}"), one.found.log_probability),
             ", \"file\": ", files_[one.place.file], ", \"line\": ", one.place.line,
             ", \"position\": ", one.found.position, R"(, "why": "line )", one.place.line, ": ",
             reason_of(one, rules), "}\n");
    } else {
      append(out, files_[one.place.file], ':', one.place.line, ": trace ", name,
             is_odd ? " is odd, at " : " scores ",
             fmt::format(FMT_COMPILE("{}"), std::round(10 * one.found.score) / 10), ": ",
             reason_of(one, rules), '\n');
    }
  }

  const options& given_;
  std::deque<entry> entries_;
  std::vector<std::pair<double, std::size_t>> order_;
  std::vector<std::string> case_ids_;
  std::vector<std::string> names_;
  std::vector<std::string> files_;
  std::tuple<tracefold::oddity, double, std::size_t, tracefold::event_id, tracefold::event_id,
             double>
      reason_key_;
  std::string reason_;  // In JSON, it has its closing quote.
};

bool holds_model(const std::string& path) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) {
    return false;
  }
  io::source input = open_expanded(path);
  return io::is_model(io::content_of(input.peek(io::guessing_bytes).value()));
}

void rank_by_model(const options& given) {
  const io::saved_model model = load_model(given, given.inputs[0]);
  if (!std::ranges::all_of(model.automata.members(), &tracefold::nfa<std::string>::has_counts)) {
    refuse(
        given.inputs[0] +
        ": has no counts, so it gives no probabilities; save the model as .json when you infer it");
  }
  tracefold::log_profile<std::string> counts_only;
  for (const tracefold::endpoint& start : model.automata.best_member().structure().initial()) {
    counts_only.normal.traces += start.count;
  }
  const tracefold::log_profile<std::string>& profile = model.profile ? *model.profile : counts_only;
  tracefold::oddness_scorer scorer(model.automata, profile);
  ranking scores(given);
  std::vector<tracefold::event_id> model_ids;
  std::vector<tracefold::event_id> ids;
  const auto take = [&](const io::whole_trace& trace) {
    for (auto id = static_cast<tracefold::event_id>(model_ids.size());
         id < trace.batch.names.size(); ++id) {
      model_ids.push_back(scorer.events().id_of(trace.batch.names[id]));
    }
    ids.resize(trace.ids.size());
    std::ranges::transform(trace.ids, ids.begin(),
                           [&](tracefold::event_id id) { return model_ids[id]; });
    scores.add(scorer.score_ids(ids, trace.details.waits), trace);
  };
  tell(open_inputs(reading_like(given, model), {given.inputs.begin() + 1, given.inputs.end()})
           .stream(io::sink_of_traces(take))
           .value());
  scores.print_all(profile.rules, profile.normal);
}

void rank_by_itself(const options& given) {
  const io::stored_log log = open_inputs(given).store().value();
  tell(log.summary);
  const tracefold::log_ranking<std::string> found = rank_itself(log.timed(), given);
  ranking scores(given);
  const io::trace_batch names{log.traces.log().events(), {}, {}, {}, log.files};
  for (std::size_t trace = 0; trace < log.traces.size(); ++trace) {
    const auto id =
        log.case_ids.empty() ? std::nullopt : std::optional<std::string_view>(log.case_ids[trace]);
    scores.add(found.traces[trace],
               {names, log.traces.log().ids(trace), log.origins[trace], id, log.details_of(trace)});
  }
  scores.print_all(found.rules, found.normal);
}

}  // namespace

answer rank(const options& given) {
  options detailed = with_waits(given);
  detailed.reading.with_places = true;
  if (!holds_model(given.inputs[0])) {
    rank_by_itself(detailed);
  } else if (given.inputs.size() == 1) {
    refuse(given.inputs[0] + ": holds a model; name the logs to rank after it");
  } else {
    rank_by_model(detailed);
  }
  return answer::yes;
}

}  // namespace tool
