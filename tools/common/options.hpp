#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/io/log_options.hpp>

namespace tool {

/// The exit statuses.
enum class answer : std::uint8_t { yes = 0, no = 1, error = 2 };

// Each list is in the order of the library's enumeration. That has no `mealy` and no `predictive`,
// which are functions of their own.
inline constexpr std::array<std::string_view, 10> method_names = {
    "auto", "edsm", "rpni", "overlap", "alergia", "bayes", "best", "ktails", "mealy", "predictive"};
inline constexpr std::array<std::string_view, 4> reduction_names = {"none", "past", "both", "best"};

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt
                              : std::optional(static_cast<Enum>(found - names.begin()));
}

/// The command line, as it was given. What is not given is empty.
struct options {
  answer (*command)(const options&) = nullptr;
  bool json = false;
  std::size_t threads = 0;
  std::uint64_t seed = 1;

  std::string model;
  std::optional<std::size_t> member;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::string format;
  std::string date_order;
  std::vector<std::string> case_columns;
  std::string where;
  std::vector<std::string> time_columns;
  bool join_cases = false;
  bool separate_cases = false;
  tracefold::io::read_options reading;
  /// The reading options above as a command line has them, each after a space.
  std::string reading_words;

  std::uint64_t min_count = 0;
  std::optional<std::string> focus;
  std::optional<std::size_t> radius;
  std::optional<std::size_t> arrows;
  std::string view;
  std::string show;

  std::string method = "auto";
  std::optional<std::size_t> k;
  std::vector<std::string> k_for;
  std::string like;
  std::string reduce;
  std::string blues;
  std::string ensemble;
  std::optional<std::size_t> members;
  std::optional<double> noise;
  std::string validation;
  std::optional<double> effort;
  std::optional<double> time_limit;
  std::optional<double> wrong_labels;
  bool majority = false;
  bool prefix_closed = false;
  bool determinize = false;

  std::optional<std::size_t> count;
  bool by_frequency = false;
  bool cover = false;
  bool only_rejected = false;
  std::vector<std::string> around;
  std::optional<double> precision;
  std::optional<std::size_t> max_size;
  std::string reject;
  std::optional<std::size_t> max_k;
  std::string plot;
  std::size_t port = 0;

  std::optional<std::size_t> top;
  std::optional<double> false_alarms;
  std::vector<std::size_t> picked_rules;
  std::string split;
  std::string templates;
  std::optional<double> idle;
  std::optional<double> window;
  bool each_line = false;
  std::string junit;
  bool live = false;
};

/// `given` with the reading options in `words` in place of its own. It throws if one is wrong.
options with_reading_options(options given, const std::vector<std::string>& words);

// The commands. The command line and the explorer each define their own.
answer infer(const options& given);
answer check(const options& given);
answer score(const options& given);
answer convert(const options& given);
answer diff(const options& given);
answer sample(const options& given);
answer precision(const options& given);
answer tune(const options& given);
answer events(const options& given);
answer rank(const options& given);
answer rules(const options& given);
answer compare(const options& given);
answer respond(const options& given);
answer table(const options& given);
answer explore(const options& given);

}  // namespace tool
