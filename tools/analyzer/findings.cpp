#include "findings.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

#include "observer.hpp"

namespace protocols {

namespace {

using nlohmann::json;

std::string as_uri(const std::string& path) {
  std::string uri;
  for (const char byte : path) {
    uri += llvm::isAlnum(byte) || llvm::StringRef("/.-_").contains(byte)
               ? std::string(1, byte)
               : '%' + llvm::toHex(llvm::StringRef(&byte, 1));
  }
  return uri;
}

json artifact_of(const std::string& file, const std::filesystem::path& root) {
  const std::filesystem::path relative = std::filesystem::path(file).lexically_relative(root);
  if (relative.empty() || *relative.begin() == "..") {
    return {{"uri", "file://" + as_uri(file)}};
  }
  return {{"uri", as_uri(relative)}, {"uriBaseId", "SRCROOT"}};
}

json location_of(const located_text& place, const std::filesystem::path& root) {
  const json region{{"startLine", place.line}, {"startColumn", place.column}};
  return {{"physicalLocation",
           {{"artifactLocation", artifact_of(place.file, root)}, {"region", region}}}};
}

/// `fingerprint` names the finding without its line, so that it survives edits elsewhere in the
/// file.
json result_of(const finding& one, const std::filesystem::path& root,
               const std::string& fingerprint) {
  json steps = json::array();
  for (const located_text& step : one.path) {
    json location = location_of(step, root);
    location["message"] = {{"text", step.text}};
    steps.push_back({{"location", location}});
  }
  json location = location_of(one.place, root);
  location["logicalLocations"] =
      json::array({{{"fullyQualifiedName", one.function}, {"kind", "function"}}});
  json result{{"ruleId", one.rule_id},
              {"level", "warning"},
              {"message", {{"text", one.place.text}}},
              {"locations", json::array({location})},
              {"partialFingerprints", {{"primaryLocationLineHash", fingerprint}}},
              {"properties", {{"support", one.support}}}};
  if (!steps.empty()) {
    result["codeFlows"] = json::array({{{"threadFlows", json::array({{{"locations", steps}}})}}});
  }
  return result;
}

}  // namespace

void rank(std::vector<finding>& findings) {
  const auto identity = [](const finding& one) {
    return std::tie(one.place.file, one.place.line, one.place.column, one.rule_id);
  };
  std::ranges::sort(findings, {}, [&](const finding& one) {
    return std::tuple_cat(identity(one), std::tie(one.place.text, one.path));
  });
  const auto repeats = std::ranges::unique(findings, {}, identity);
  findings.erase(repeats.begin(), repeats.end());
  std::ranges::sort(findings, {}, [&](const finding& one) {
    return std::tuple_cat(std::tuple(~one.support), identity(one));
  });
}

std::string to_sarif(const std::vector<finding>& findings, const std::filesystem::path& root) {
  json rule_list = json::array();
  for (const auto& [id, description] : rules) {
    const json text{{"text", description}};
    rule_list.push_back({{"id", id},
                         {"shortDescription", text},
                         {"fullDescription", text},
                         {"help",
                          {{"text",
                            "Most functions of this program use such a handle in another way. The "
                            "message names some."}}}});
  }
  json results = json::array();
  std::map<std::string, int> repeats;
  for (const finding& one : findings) {
    const std::string name = artifact_of(one.place.file, root)["uri"].get<std::string>() + ' ' +
                             one.function + ' ' + one.rule_id;
    results.push_back(result_of(
        one, root,
        llvm::utohexstr(llvm::xxHash64(name), true) + ':' + std::to_string(++repeats[name])));
  }
  const json run{
      {"tool",
       {{"driver",
         {{"name", "tracefold_protocols"}, {"version", TRACEFOLD_VERSION}, {"rules", rule_list}}}}},
      {"originalUriBaseIds", {{"SRCROOT", {{"uri", "file://" + as_uri(root / "")}}}}},
      {"results", results}};
  const json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", json::array({run})}};
  return log.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace protocols
