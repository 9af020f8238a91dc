#include "rejections.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include <tracefold/io/text.hpp>

#include "common/console.hpp"

namespace tool {
namespace {

constexpr std::uint64_t few_examples = 3;

/// `text`, which must be printable, as the content of an XML element or attribute.
std::string xml_text(std::string_view text) {
  std::string out;
  for (const char byte : text) {
    out += byte == '<' || byte == '>' || byte == '&' || byte == '"'
               ? fmt::format("&#{};", int{byte})
               : std::string(1, byte);
  }
  return out;
}

}  // namespace

bool rejection_groups::add(const tracefold::io::checked_trace& trace) {
  namespace io = tracefold::io;
  const bool is_unknown = trace.outcome.reason == tracefold::rejection::unknown_event;
  const auto expected = trace.expected.first(is_unknown ? 0 : trace.expected.size());
  group& own = groups_[{std::string(trace.event),
                        {expected.begin(), expected.end()},
                        trace.could_end && !is_unknown}];
  if (own.traces++ == 0) {
    const std::string names =
        io::quote_all(events_.spell(expected), 4) + (!trace.could_end   ? ""
                                                     : expected.empty() ? "the end"
                                                                        : " or the end");
    own.cause = is_unknown ? "unknown event " + io::quote(trace.event)
                           : fmt::format("{} in place of {}",
                                         trace.event.empty() ? "the end" : io::quote(trace.event),
                                         names.empty() ? "nothing" : names);
  }
  if (own.traces <= few_examples) {
    own.examples +=
        fmt::format("{}:{}: trace {}\n", io::printable(trace.place_file), trace.place.line,
                    trace.case_id ? io::quote(*trace.case_id) : std::to_string(trace.number));
  }
  return own.traces <= few_examples;
}

std::vector<const rejection_groups::group*> rejection_groups::commonest_first() const {
  std::vector<const group*> all;
  all.reserve(groups_.size());
  for (const auto& [key, own] : groups_) {
    all.push_back(&own);
  }
  std::ranges::sort(all, [](const group* one, const group* other) {
    return std::tie(other->traces, one->examples) < std::tie(one->traces, other->examples);
  });
  return all;
}

std::string rejection_groups::summary() const {
  std::string text;
  for (const group* own : commonest_first()) {
    if (own->traces > few_examples) {
      text += fmt::format("{} are rejected for one cause, of which the first {} are listed: {}\n",
                          counted(own->traces, "trace"), few_examples, own->cause);
    }
  }
  return text;
}

std::string rejection_groups::junit(std::uint64_t accepted) const {
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"tracefold "
      "check\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n"
      "<testcase classname=\"tracefold\" name=\"accepted "
      "traces\"><system-out>{}</system-out></testcase>\n",
      groups_.size() + 1, groups_.size(), counted(accepted, "trace"));
  for (const group* own : commonest_first()) {
    text += fmt::format(
        "<testcase classname=\"tracefold\" name=\"{}\"><failure message=\"{} "
        "rejected\">{}</failure></testcase>\n",
        xml_text(own->cause), counted(own->traces, "trace"), xml_text(own->examples));
  }
  return text + "</testsuite>\n</testsuites>\n";
}

}  // namespace tool
