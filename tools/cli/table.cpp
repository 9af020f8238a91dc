#include "table.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <vector>

#include <strings.h>

#include <tracefold/io/shell.hpp>

#include "common/console.hpp"
#include "common/inputs.hpp"
#include "common/model_report.hpp"
#include "file_lock.hpp"
#include "outputs.hpp"

namespace tool {

namespace {

namespace io = tracefold::io;

bool has_table_name(const std::string& path) {
  return strcasecmp(std::filesystem::path(path).extension().c_str(), ".tails") == 0;
}

/// Adds `part`, which was read from `path`, to `all`, unless the two were counted differently.
void merge_table(io::saved_table& all, io::saved_table part, const std::string& path) {
  if (all.horizons != part.horizons) {
    refuse(path + ": was counted with " + io::horizon_options(part.horizons) + ", not with " +
           io::horizon_options(all.horizons));
  }
  if (all.counted.summary.traces != 0 &&
      all.counted.summary.naming != part.counted.summary.naming) {
    refuse(path +
           ": cannot be merged with the other tables, since only some of them have lifecycle "
           "values in their event names");
  }
  all.counted.merge(std::move(part.counted));
}

/// The saved tables among the inputs, as one. If there are none, it is empty and has the given
/// horizons.
io::saved_table read_tables(const options& given) {
  std::optional<io::saved_table> all;
  if (given.k || !given.k_for.empty()) {
    all.emplace(io::saved_table{horizons_of(given)});
  }
  for (const std::string& path : given.inputs) {
    if (is_table(path)) {
      io::source input = open_expanded(path);
      io::saved_table saved = io::read_tails(input).value();
      if (!all) {
        all.emplace(io::saved_table{saved.horizons});
      }
      merge_table(*all, std::move(saved), path);
    }
  }
  return all ? std::move(*all) : io::saved_table{horizons_of(given)};
}

/// The logs among the inputs, counted as `tables` were. It is absent if there are no logs.
std::optional<io::saved_table> count_logs(const options& given, const io::saved_table& tables) {
  std::vector<std::string> logs = given.inputs;
  if (std::erase_if(logs, is_table) == given.inputs.size()) {
    return std::nullopt;
  }
  const bool has_tables = logs.size() != given.inputs.size();
  io::log_files files =
      open_inputs(has_tables ? with_naming(given, tables.counted.summary.naming) : given, logs);
  if (files.has_labels()) {
    refuse("a tail table holds no labels, so it cannot take labelled traces");
  }
  return io::saved_table{tables.horizons, files.count_tails(tables.horizons.policy()).value()};
}

}  // namespace

bool is_table(const std::string& path) {
  if (std::error_code absent;
      has_table_name(path) || !std::filesystem::is_regular_file(path, absent)) {
    return has_table_name(path);
  }
  constexpr std::size_t enough = 200;
  io::source input = open_expanded(path);
  return io::content_of(input.peek(enough).value()) == io::file_content::tail_table;
}

io::saved_table gather_table(const options& given) {
  io::require_distinct_files(given.inputs).value();
  io::saved_table all = read_tables(given);
  if (auto counted = count_logs(given, all)) {
    merge_table(all, std::move(*counted), "the logs");
  }
  return all;
}

answer table(const options& given) {
  if (given.outputs.size() != 1 || !has_table_name(given.outputs[0])) {
    refuse("table needs one -o FILE.tails");
  }
  const std::string& output = given.outputs[0];
  options only_logs = given;  // The table may rewrite itself.
  std::erase_if(only_logs.inputs, is_table);
  vet_output(only_logs, output);
  io::require_distinct_files(given.inputs).value();

  // Counting takes longest, so other runs may update the table meanwhile. It is then read again.
  const auto version = file_lock::version_of(output);
  io::saved_table all = read_tables(given);
  auto counted = count_logs(given, all);
  const file_lock turn(output);
  if (file_lock::version_of(output) != version) {
    all = read_tables(given);
  }
  if (counted) {
    merge_table(all, std::move(*counted), "the logs");
  }
  tell(all.counted.summary);
  // Today's log may lack an event that a later one has, so this is no error yet.
  for (const auto& [name, k] : all.horizons.k_for) {
    if (const auto known = tracefold::io::require_event(name, all.counted.table.events()); !known) {
      tell("tracefold: warning: --k-for: " + known.error().cause);
    }
  }
  named_contents files;
  files.emplace_back(output, tracefold::io::write_tails(all));
  tracefold::io::check_model_size(files[0].second.size()).value();
  save_files(files);
  if (given.json) {
    print(json{{"traces", all.counted.summary.traces}, {"events", all.counted.summary.events}}
              .dump() +
          '\n');
  }
  return answer::yes;
}

}  // namespace tool
