#include "common/console.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <iterator>
#include <stdexcept>

#include <fmt/format.h>
#include <unistd.h>

#include <tracefold/io/source.hpp>
#include <tracefold/io/text.hpp>

#include "common/advice.hpp"

namespace tool {
namespace {

std::atomic<bool> progress_is_shown = false;

void erase_progress() {
  if (progress_is_shown.exchange(false)) {
    fmt::print(stderr, "\r\x1b[K");
  }
}

[[noreturn]] void refuse_output() {
  refuse("standard output cannot be written: " + std::generic_category().message(errno));
}

}  // namespace

void print(std::string_view text) {
  erase_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    refuse_output();
  }
}

void finish_output() {
  erase_progress();
  if (std::fflush(stdout) != 0) {
    refuse_output();
  }
}

void tell(std::string_view line) {
  erase_progress();
  std::fflush(stdout);
  std::fputs((tracefold::io::printable(line) + '\n').c_str(), stderr);
}

std::vector<std::string> summary_lines(const tracefold::io::read_summary& summary) {
  const auto advised = [&](const std::string& text) {
    const auto option = summary.option_for.find(text);
    return option == summary.option_for.end()
               ? text
               : fmt::format("{}; if that is wrong, {}.", text, advice_for(option->second));
  };
  std::vector<std::string> lines;
  lines.reserve(summary.warnings.size() + 1 + summary.notes.size());
  for (const std::string& warning : summary.warnings) {
    lines.push_back("tracefold: warning: " + advised(warning));
  }
  const auto& distinct = summary.distinct_traces;
  const auto of_them = fmt::format(" ({}{} distinct)", distinct.is_exact() ? "" : "about ",
                                   std::min(distinct.count(), summary.traces));
  lines.push_back(fmt::format("Read {}{} and {} as {}; skipped {}.",
                              counted(summary.traces, "trace"), distinct.is_known() ? of_them : "",
                              counted(summary.events, "event"), fmt::join(summary.formats, " and "),
                              counted(summary.skipped_lines, "line")));
  std::ranges::transform(summary.notes, std::back_inserter(lines), advised);
  if (!summary.negative_labels.empty()) {
    lines.push_back("Labels that count as negative: " +
                    tracefold::io::quote_all(summary.negative_labels) + '.');
  }
  return lines;
}

void tell(const tracefold::io::read_summary& summary) {
  for (const std::string& line : summary_lines(summary)) {
    tell(line);
  }
}

tracefold::run_control show_progress() {
  if (isatty(STDERR_FILENO) == 0) {
    return {};
  }
  return {.on_progress = [next = tracefold::deadline(std::chrono::milliseconds(300))](
                             const tracefold::progress& now) mutable {
    if (next.stop_requested()) {
      next = tracefold::deadline(std::chrono::milliseconds(100));
      progress_is_shown = true;
      fmt::print(stderr, "\r\x1b[K{}: {}{}", now.stage, now.done,
                 now.total == 0 ? "" : fmt::format(" of {}", now.total));
    }
  }};
}

std::string counted(std::uint64_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

void refuse(const std::string& cause) { throw std::runtime_error(cause); }

}  // namespace tool
