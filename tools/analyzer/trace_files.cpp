#include "trace_files.hpp"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include <tracefold/io/output_files.hpp>

namespace protocols {

void write_file(const std::filesystem::path& file, const std::string& content) {
  tracefold::io::output_files files;
  files.stage(file, content).value();
  files.commit().value();
}

void write_traces(const std::filesystem::path& file, const std::set<handle_trace>& traces) {
  std::string text;
  for (const handle_trace& trace : traces) {
    nlohmann::json line{{"kind", trace.kind},
                        {"function", trace.function},
                        {"fresh", trace.start == origin::fresh},
                        {"complete", trace.is_complete}};
    line["calls"] = trace.calls;
    text += line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  }
  write_file(file, text);
}

std::set<handle_trace> read_traces(const std::filesystem::path& folder) {
  std::set<handle_trace> traces;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    std::ifstream input(file.path());
    std::uint64_t number = 1;
    for (std::string text; file.path().extension() == ".jsonl" && std::getline(input, text);
         ++number) {
      try {
        const auto line = nlohmann::json::parse(text);
        handle_trace trace{line.at("kind"),
                           line.at("function"),
                           line.at("fresh") ? origin::fresh : origin::borrowed,
                           {},
                           line.at("complete")};
        if (line.at("calls").get_to(trace.calls).empty()) {
          throw std::invalid_argument("it has no calls");
        }
        traces.insert(std::move(trace));
      } catch (const std::exception& problem) {
        throw tracefold::error_exception(
            {std::string("this is not a handle's trace: ") + problem.what(), file.path(), number});
      }
    }
  }
  return traces;
}

}  // namespace protocols
