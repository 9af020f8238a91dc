#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <tracefold/io/collector.hpp>

namespace test {

using named_traces = std::vector<std::vector<std::string>>;

/// Everything that a reader delivered.
struct delivered {
  named_traces traces;
  std::vector<tracefold::io::trace_origin> origins;
  std::vector<std::string> case_ids;
  tracefold::io::read_summary summary;
  std::string error;  // Empty on success.
};

/// Runs `reader(source, collector)` on `text`, which arrives at most `step` bytes at a time.
template <class Reader>
delivered read_with(const Reader& reader, const std::string& text, std::size_t step = 1U << 20U) {
  delivered got;
  std::vector<std::string> trace;
  tracefold::io::collector out([&](const tracefold::io::trace_batch& batch) {
    for (const tracefold::event_id id : batch.events) {
      if (id == tracefold::end_of_trace<>) {
        got.traces.push_back(std::exchange(trace, {}));
      } else {
        trace.push_back(batch.names[id]);
      }
    }
    got.origins.insert(got.origins.end(), batch.origins.begin(), batch.origins.end());
    got.case_ids.insert(got.case_ids.end(), batch.case_ids.begin(), batch.case_ids.end());
    return tracefold::result<>();
  });
  auto whole = tracefold::io::open_text(text);
  tracefold::io::source input("in", [&](std::span<char> buffer) {
    return whole.read(buffer.first(std::min(step, buffer.size())));
  });
  const auto status = reader(input, out);
  got.error = status ? "" : status.error().message();
  got.summary = out.summary();
  return got;
}

inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace test
