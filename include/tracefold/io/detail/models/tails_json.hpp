#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tracefold/detail/scratch.hpp>
#include <tracefold/detail/sequence_ranks.hpp>
#include <tracefold/io/detail/models/versioned_json.hpp>
#include <tracefold/io/saved_table.hpp>
#include <tracefold/tails/tail_table.hpp>

namespace tracefold::io::detail {

/// The file's `table`, in the one layout that its checksum is taken of, so that reformatting the
/// file does not break it. A row of `tails` is a tail's events and then its count.
inline std::string table_text(const named_horizons& horizons, const alphabet<std::string>& events,
                              const number_table& tails) {
  const nlohmann::json head{{"events", std::vector(events.begin(), events.end())},
                            {"k", horizons.k},
                            {"k_for", horizons.k_for}};
  std::string out = head.dump();
  out.pop_back();
  out += ",\"tails\":[";
  for (std::size_t i = 0; i < tails.size(); ++i) {
    out += i == 0 ? "[[" : ",[[";
    for (const std::uint64_t id : tails[i].first(tails[i].size() - 1)) {
      id == number_table::null ? append(out, "null,") : append(out, id, ',');
    }
    out.back() = ']';
    append(out, ',', tails[i].back(), ']');
  }
  out += "]}";
  return out;
}

inline std::string tails_checksum(std::string_view text, event_naming naming) {
  std::uint64_t sum = naming == event_naming::lifecycle ? 1 : 0;
  for (const char byte : text) {
    sum = add_to_checksum(sum, static_cast<unsigned char>(byte));
  }
  return std::to_string(sum);
}

/// The entries of `table` in order, with its event i as `renamed[i]`.
inline number_table sorted_tails(const tail_table<std::string>& table,
                                 std::span<const event_id> renamed) {
  // Ids count from 1 here, as `sequence_ranks` asks, and a boundary sorts last.
  const auto last = static_cast<std::uint32_t>(renamed.size() + 1);
  sequence_store tails;
  scratch<count_type> counts;
  std::vector<std::uint32_t> shifted;
  table.for_each_tail([&](std::span<const event_id> tail, count_type count) {
    shifted.resize(tail.size());
    std::ranges::transform(tail, shifted.begin(), [&](event_id id) {
      return id == end_of_trace<> ? last : renamed[id] + 1;
    });
    tails.push_back(shifted);
    counts.push_back(count);
  });
  const sequence_ranks ranks(tails, static_cast<unsigned>(std::bit_width(last)));
  scratch<count_type> sums(ranks.examples.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    sums[ranks.of_sequence[i]] += counts[i];
  }
  number_table sorted;
  std::vector<std::uint64_t> row;
  for (std::size_t rank = 0; rank < sums.size(); ++rank) {
    row.clear();
    for (const std::uint32_t id : tails[ranks.examples[rank]]) {
      row.push_back(id == last ? number_table::null : id - 1);
    }
    row.push_back(sums[rank]);
    sorted.push_back(row);
  }
  return sorted;
}

inline saved_table table_from(const json_document& document) {
  const auto& content = document.root().at("table");
  const number_table& tails = document.table_at(content, "tails");
  const alphabet<std::string> events = events_from(content);
  saved_table saved{horizons_from(content)};
  auto& [table, summary] = saved.counted;
  for (const std::string& name : events) {
    table.intern(name);
  }
  summary.formats = {"tails"};
  summary.naming = naming_from(document.root());
  summary.distinct_traces.give_up();
  std::vector<event_id> tail;
  for (std::size_t i = 0; i < tails.size(); ++i) {
    if (tails[i].size() < 3 || tails[i].size() - 2 > table.policy().max_k()) {
      throw damaged("a tail does not fit the horizons");
    }
    tail.clear();
    for (const std::uint64_t id : tails[i].first(tails[i].size() - 1)) {
      tail.push_back(id == number_table::null
                         ? end_of_trace<>
                         : static_cast<event_id>(number_below(id, events.size(), "an event")));
    }
    const count_type count = number_below(tails[i].back(), number_table::null, "a count");
    table.add_tail(tail, count);
    (tail[0] == end_of_trace<> ? summary.traces : summary.events) += count;
  }
  if (document.root().at("checksum") !=
      tails_checksum(table_text(saved.horizons, events, tails), summary.naming)) {
    throw damaged("its checksum does not match");
  }
  return saved;
}

}  // namespace tracefold::io::detail
