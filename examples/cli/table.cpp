#include "table.hpp"

#include <optional>

#include <tracefold/io/shell.hpp>

#include "console.hpp"
#include "files.hpp"
#include "model_report.hpp"

namespace cli {

tracefold::io::saved_table gather_table(const options& given) {
  namespace io = tracefold::io;
  std::optional<io::saved_table> all;
  if (given.k || !given.k_for.empty() || std::ranges::none_of(given.inputs, is_table)) {
    all.emplace(io::saved_table{horizons_of(given)});
  }
  std::vector<std::string> logs;
  for (const std::string& path : given.inputs) {
    if (!is_table(path)) {
      logs.push_back(path);
      continue;
    }
    io::source input = io::open_file(path).value();
    io::saved_table saved = io::read_tails(input).value();
    if (!all) {
      all.emplace(io::saved_table{saved.horizons});
    }
    if (all->horizons != saved.horizons) {
      refuse(path + ": was counted with " + io::horizon_options(saved.horizons) + ", not with " +
             io::horizon_options(all->horizons));
    }
    all->counted.merge(std::move(saved.counted));
  }
  if (!logs.empty()) {
    io::log_files files = open_inputs(given, logs);
    if (files.has_labels()) {
      refuse("a tail table holds no labels, so it cannot take labelled traces");
    }
    all->counted.merge(files.count_tails(all->horizons.policy()).value());
  }
  return std::move(*all);
}

answer table(const options& given) {
  if (given.outputs.size() != 1 || !is_table(given.outputs[0])) {
    refuse("table needs one -o FILE.tails");
  }
  const auto all = gather_table(given);
  tell(all.counted.summary);
  // Today's log may lack an event that a later one has, so this is no error yet.
  for (const auto& [name, k] : all.horizons.k_for) {
    if (const auto known = tracefold::io::require_event(name, all.counted.table.events()); !known) {
      tell("tracefold: warning: --k-for: " + known.error().cause);
    }
  }
  named_contents files;
  files.emplace_back(given.outputs[0], tracefold::io::write_tails(all));
  tracefold::io::check_model_size(files[0].second.size()).value();
  save_files(files);
  if (given.json) {
    print(json{{"traces", all.counted.summary.traces}, {"events", all.counted.summary.events}}
              .dump() +
          '\n');
  }
  return answer::yes;
}

}  // namespace cli
