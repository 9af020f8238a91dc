#pragma once

#include <nlohmann/json.hpp>

#include <tracefold/io/saved_model.hpp>
#include <tracefold/io/summary.hpp>
#include <tracefold/reduce/reduce.hpp>
#include <tracefold/tails/tail_model.hpp>

#include "common/options.hpp"

namespace tool {

using json = nlohmann::ordered_json;

/// `-k` and `--k-for`.
tracefold::io::named_horizons horizons_of(const options& given);

/// Applies `--reduce`, if it was given, to each member.
void reduce_model(tracefold::io::saved_model& model, const options& given);

/// An mk-Tails model under `--reduce`, which is `both` unless it was given.
tracefold::io::saved_model reduced_tails(const tracefold::tail_model<std::string>& model,
                                         const tracefold::io::named_horizons& horizons,
                                         const options& given);

/// The model's sizes, summed over its members.
json describe(const tracefold::io::saved_model& model);

/// The same, with what it was made from.
json describe(const tracefold::io::saved_model& model, const tracefold::io::read_summary& summary);

/// Prints a description, as JSON or as a line for a person.
void print_description(const json& description, const options& given);

}  // namespace tool
