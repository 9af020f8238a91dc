#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <tracefold/io/templates.hpp>
#include <tracefold/io/whole_traces.hpp>
#include <tracefold/io/wording.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"
#include "common/text_lines.hpp"
#include "outputs.hpp"

namespace tool {
namespace {

namespace io = tracefold::io;
using event_counts = std::map<std::string, std::uint64_t, std::less<>>;

void print_each_line(io::log_files& files, const options& given) {
  constexpr std::size_t chunk = 1U << 16U;
  std::map<std::string, std::string, std::less<>> spelled;
  std::string out;
  const auto write = [&](const std::string& file, const io::raw_line& line) {
    auto name = spelled.find(line.event);
    if (name == spelled.end()) {
      name = spelled
                 .emplace(line.event, !given.json          ? io::printable(line.event)
                                      : line.event.empty() ? "null"
                                                           : json_text(line.event))
                 .first;
    }
    const std::string of_file = given.inputs.size() == 1 ? ""
                                : given.json             ? "\"file\": " + json_text(file) + ", "
                                                         : io::printable(file) + ':';
    given.json
        ? append(out, '{', of_file, "\"line\": ", line.number, ", \"event\": ", name->second, "}\n")
        : append(out, of_file, line.number, ": ", name->second, '\n');
    if (out.size() > chunk) {
      print(std::exchange(out, {}));
    }
  };
  files.stream_lines(write).value();
  print(out);
}

event_counts count_events(io::log_files& files) {
  event_counts counts;
  const auto count = [&](std::string_view event) {
    const auto known = counts.find(event);
    ++(known != counts.end() ? known : counts.emplace(event, 0).first)->second;
  };
  if (files.has_raw_files()) {
    files
        .stream_lines([&](const std::string&, const io::raw_line& line) {
          line.is_continuation ? void() : count(line.event);
        })
        .value();
  } else {
    tell(files
             .stream(io::sink_of_traces([&](const io::whole_trace& trace) {
               std::ranges::for_each(trace.ids,
                                     [&](tracefold::event_id id) { count(trace.batch.names[id]); });
             }))
             .value());
  }
  return counts;
}

void print_found(const event_counts& counts, std::span<const io::case_candidate> candidates,
                 const options& given) {
  std::vector<std::pair<std::string, std::uint64_t>> listed(counts.begin(), counts.end());
  std::ranges::sort(listed, [](const auto& one, const auto& other) {
    return std::tie(other.second, one.first) < std::tie(one.second, other.first);
  });
  json report{{"events", json::array()}, {"case_candidates", json::array()}};
  std::string text;
  for (const auto& [name, count] : listed) {
    report["events"].push_back({{"event", name}, {"count", count}});
    text += fmt::format("{:>9}  {}\n", count, io::printable(name));
  }
  text += candidates.empty() ? "" : "\nThe case id could be, the likeliest first:\n";
  for (const io::case_candidate& one : candidates) {
    const std::string option = "--case " + io::shell_word(one.key);
    report["case_candidates"].push_back({{"option", option},
                                         {"example", io::printable(one.example)},
                                         {"values", one.values},
                                         {"share", one.share}});
    text += fmt::format("  {}: {} in {} of the lines, such as {}\n", option,
                        counted(one.values, "value"), io::percent_text(one.share),
                        io::quote(one.example));
  }
  print(given.json ? report.dump() + '\n' : text);
}

}  // namespace

answer events(const options& given) {
  options reading = given;
  reading.format = given.each_line && given.format.empty() ? "raw" : given.format;
  io::log_files files = open_inputs(reading);
  if (!files.has_raw_files() && (given.each_line || !given.outputs.empty())) {
    refuse("--lines and -o apply to a raw log; give --format raw if this is one");
  }
  const auto candidates = files.has_raw_files() ? files.mine(!given.each_line).value()
                                                : std::vector<io::case_candidate>();
  named_contents saved;
  for (const std::string& path : given.outputs) {
    vet_output(given, path);
    saved.emplace_back(path, io::write_templates(files.options().templates));
  }
  save_files(saved);
  given.each_line ? print_each_line(files, given)
                  : print_found(count_events(files), candidates, given);
  return answer::yes;
}

}  // namespace tool
