#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <tracefold/io/save.hpp>

#include "protocol.hpp"

namespace protocols {

void save_protocols(const std::filesystem::path& folder, std::span<const protocol> all) {
  std::filesystem::create_directories(folder);
  nlohmann::json index = nlohmann::json::array();
  for (const protocol& one : all) {
    tracefold::io::save_model(folder / (one.name + ".json"), one.model).value();
    index.push_back(
        {{"name", one.name}, {"kind", one.kind}, {"witnesses", nlohmann::json::object()}});
    for (const auto& [event, known] : one.by_event) {
      index.back()["witnesses"][event] = {{"count", known.count}, {"examples", known.examples}};
    }
  }
  write_file(folder / "index.json", index.dump(2) + '\n');
}

std::vector<protocol> load_protocols(const std::filesystem::path& folder) {
  auto input = tracefold::io::open_file(folder / "index.json").value();
  std::vector<protocol> all;
  try {
    for (const auto& entry :
         nlohmann::json::parse(input.whole(tracefold::io::max_model_bytes).value())) {
      const std::string name = entry.at("name");
      all.push_back({name,
                     entry.at("kind"),
                     tracefold::io::load_model<std::string>(folder / (name + ".json")).value(),
                     {}});
      for (const auto& [event, known] : entry.at("witnesses").items()) {
        all.back().by_event[event] = {known.at("count"), known.at("examples")};
      }
    }
  } catch (const nlohmann::json::exception& problem) {
    throw tracefold::error_exception(
        input.fail(0, std::string("the index is damaged: ") + problem.what()));
  }
  return all;
}

}  // namespace protocols
