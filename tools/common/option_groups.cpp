#include "common/option_groups.hpp"

#include <optional>
#include <stdexcept>

namespace tool {

options with_reading_options(options given, const std::vector<std::string>& words) {
  given.reading = {};
  given.format = given.date_order = given.templates = "";
  given.idle = given.window = std::nullopt;
  given.time_columns.clear();
  given.case_columns.clear();
  given.where.clear();
  given.join_cases = given.separate_cases = false;
  CLI::App app;
  app.set_help_flag();
  command(app, given).reading();
  app.parse(std::vector(words.rbegin(), words.rend()));
  if (!given.templates.empty()) {
    throw std::runtime_error(
        "the page cannot read files by their paths; give --templates on the command line");
  }
  given.reading_words = reading_words(app);
  return given;
}

}  // namespace tool
