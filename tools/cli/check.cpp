#include <concepts>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <tracefold/analysis/without_rare.hpp>
#include <tracefold/io/check.hpp>
#include <tracefold/io/json.hpp>
#include <tracefold/io/mealy_names.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/options.hpp"
#include "common/text_lines.hpp"
#include "live.hpp"
#include "outputs.hpp"
#include "rejections.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;
/// Appends the line of one verdict, for a program or for a person.
class verdict_writer {
 public:
  verdict_writer(const io::saved_model& model, bool json)
      : events_(model.automata.events()), is_mealy_(model.method == "mealy"), json_(json) {
    for (const std::string& name : events_) {
      spelled_.push_back(spell(name));
    }
  }

  void write(const io::checked_trace& trace) {
    if (trace.file != file_) {
      file_ = trace.file;
      spelled_file_ = json_ ? json_text(trace.file) : io::printable(trace.file);
    }
    json_ ? write_json(trace) : write_text(trace);
  }

  void flush() {
    print(out_);
    out_.clear();
  }

 private:
  [[nodiscard]] std::string spell(std::string_view name) const {
    return json_ ? json_text(name) : io::quote(name);
  }

  void write_name(const io::checked_trace& trace) {
    trace.case_id ? append(out_, spell(*trace.case_id)) : append(out_, trace.number);
  }

  void write_expected(const io::checked_trace& trace, std::size_t most) {
    for (std::size_t i = 0; i < std::min(most, trace.expected.size()); ++i) {
      append(out_, i == 0 ? "" : ", ", spelled_[trace.expected[i]]);
    }
    if (trace.expected.size() > most) {
      append(out_, " or ", trace.expected.size() - most, " others");
    }
  }

  /// The event that a Mealy machine has for the input at fault, if it has one.
  [[nodiscard]] const std::string* expected_response(const io::checked_trace& trace) const {
    if (!is_mealy_) {
      return nullptr;
    }
    const auto found =
        std::ranges::find(trace.expected, io::input_in(trace.event),
                          [this](tracefold::event_id id) { return io::input_in(events_[id]); });
    return found != trace.expected.end() ? &events_[*found] : nullptr;
  }

  void write_json(const io::checked_trace& trace) {
    using enum tracefold::rejection;
    out_ += "{\"trace\": ";
    write_name(trace);
    if (trace.vote_share) {
      out_ += fmt::format(", \"vote_share\": {}", *trace.vote_share);
    }
    if (trace.outcome.accepted()) {
      out_ += ", \"accepted\": true}\n";
      return;
    }
    const auto reason = trace.outcome.reason;
    append(out_, R"(, "accepted": false, "file": )", spelled_file_,
           ", \"line\": ", trace.origin.line, ", \"event_line\": ", trace.place.line,
           ", \"position\": ", trace.outcome.position,
           ", \"event\": ", reason == early_end ? "null" : spell(trace.event), R"(, "reason": ")",
           reason == early_end       ? "early_end"
           : reason == unknown_event ? "unknown_event"
                                     : "unexpected_event",
           R"(", "expected": [)");
    write_expected(trace, trace.expected.size());
    append(out_, "], \"could_end\": ", trace.could_end ? "true" : "false");
    if (const std::string* response = expected_response(trace)) {
      append(out_, ", \"input\": ", spell(io::input_in(*response)),
             ", \"expected_output\": ", spell(io::output_in(*response)));
    }
    out_ += "}\n";
  }

  void write_text(const io::checked_trace& trace) {
    using enum tracefold::rejection;
    const bool is_elsewhere = !trace.outcome.accepted() && trace.place.file != trace.origin.file;
    append(out_, is_elsewhere ? io::printable(trace.place_file) : spelled_file_, ':',
           trace.outcome.accepted() ? trace.origin.line : trace.place.line, ": trace ");
    write_name(trace);
    if (trace.vote_share) {
      out_ += fmt::format(" ({:.0f}% of the vote)", 100 * *trace.vote_share);
    }
    if (trace.outcome.accepted()) {
      out_ += " accepted\n";
      return;
    }
    if (const std::string* response = expected_response(trace)) {
      append(out_, " rejected: after ", counted(trace.outcome.position, "event"), ", on the input ",
             spell(io::input_in(*response)), ", expected the output ",
             spell(io::output_in(*response)), " and not ", spell(io::output_in(trace.event)), '\n');
      return;
    }
    if (trace.outcome.reason == early_end) {
      append(out_, " rejected: it ends early, after ", counted(trace.outcome.position, "event"));
    } else {
      append(out_, " rejected: ", trace.outcome.reason == unknown_event ? "unknown" : "unexpected",
             " event ", spell(trace.event), " after ", counted(trace.outcome.position, "event"));
    }
    out_ +=
        trace.expected.empty() && !trace.could_end ? "; the model accepts nothing" : "; expected ";
    write_expected(trace, 8);
    append(out_, !trace.could_end ? "" : trace.expected.empty() ? "the end" : " or the end", '\n');
  }

  const tracefold::alphabet<std::string>& events_;
  bool is_mealy_;
  bool json_;
  std::vector<std::string> spelled_;
  std::string file_;
  std::string spelled_file_;
  std::string out_;
};

io::saved_model checking_model(const options& given) {
  io::saved_model model = load_model(given, given.model);
  if (given.min_count == 0) {
    return model;
  }
  std::vector<tracefold::nfa<std::string>> members;
  for (const auto& member : model.automata.members()) {
    if (!member.has_counts()) {
      refuse("--min-count: the model has no counts");
    }
    members.push_back(tracefold::without_rare(member, given.min_count));
  }
  if (!model.merged_states.empty()) {
    tell(
        "tracefold: warning: reduction added up some counts, which can hide a rare transition; "
        "infer with --reduce none");
  }
  return {.automata = {std::move(members), model.automata.rule()},
          .method = model.method,
          .naming = model.naming,
          .reading = model.reading};
}

}  // namespace

answer check(const options& given) {
  const io::saved_model model = checking_model(given);
  verdict_writer writer(model, given.json);
  std::uint64_t rejected = 0;
  rejection_groups groups(model.automata.events());
  const bool lists_few = !given.json && !given.live;
  if (!given.junit.empty()) {
    vet_output(given, given.junit);
  }
  std::uint64_t accepted = 0;
  const auto take = [&](const io::checked_trace& trace) {
    ++(trace.outcome.accepted() ? accepted : rejected);
    const bool is_grouped = !trace.outcome.accepted() && (lists_few || !given.junit.empty());
    const bool is_example = !is_grouped || groups.add(trace);
    if (trace.outcome.accepted() ? !given.only_rejected : is_example || !lists_few) {
      writer.write(trace);
    }
  };
  options reading = reading_like(given, model);
  reading.reading.with_places = true;
  if (given.live) {
    check_live(reading, model, [&](const io::checked_trace& trace) {
      take(trace);
      writer.flush();
    });
  } else {
    io::batch_checker checker(model.automata);
    tell(open_inputs(reading)
             .stream([&](const io::trace_batch& batch) {
               checker.check(batch, take);
               writer.flush();
               return tracefold::result<>();
             })
             .value());
  }
  print(lists_few ? groups.summary() : "");
  if (!given.junit.empty()) {
    save_files({{given.junit, groups.junit(accepted)}});
  }
  tell(fmt::format("Accepted {} and rejected {}.", accepted, rejected));
  return rejected == 0 ? answer::yes : answer::no;
}

}  // namespace tool
