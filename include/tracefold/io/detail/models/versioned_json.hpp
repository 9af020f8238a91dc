#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <nlohmann/json.hpp>

#include <tracefold/io/detail/models/json_document.hpp>
#include <tracefold/io/detail/text/stream_reader.hpp>
#include <tracefold/io/detail/text/strings.hpp>
#include <tracefold/io/limits.hpp>
#include <tracefold/io/saved_model.hpp>
#include <tracefold/io/source.hpp>
#include <tracefold/io/text.hpp>

// What saved models and tail tables share.
namespace tracefold::io::detail {

inline std::uint64_t add_to_checksum(std::uint64_t sum, std::uint64_t value) {
  return scramble(sum + 1 + value);
}

inline std::uint64_t number_below(std::uint64_t value, std::uint64_t bound, const char* what) {
  if (value >= bound) [[unlikely]] {
    throw damaged(concat(what, " is not a whole number below ", bound));
  }
  return value;
}

inline std::uint64_t whole_number(const nlohmann::json& value, std::uint64_t bound,
                                  const char* what) {
  return number_below(value.is_number_unsigned() ? value.get<std::uint64_t>() : bound, bound, what);
}

inline const nlohmann::json& array_at(const nlohmann::json& object, const char* key) {
  if (!object.at(key).is_array()) {
    throw damaged(concat('\'', key, "' is not a list"));
  }
  return object.at(key);
}

inline alphabet<std::string> events_from(const nlohmann::json& object) {
  alphabet<std::string> events;
  for (const auto& name : array_at(object, "events")) {
    const auto& text = name.get_ref<const std::string&>();
    if (text.empty() || !is_text(text) || events.intern(text) + std::size_t{1} != events.size()) {
      throw damaged("an event is listed twice, or has no name");
    }
  }
  return events;
}

inline named_horizons horizons_from(const nlohmann::json& object) {
  const auto horizon = [](const nlohmann::json& value) {
    if (!value.is_number_unsigned() || value == 0) {
      throw damaged("a horizon is not a whole number above 0");
    }
    return value.get<std::size_t>();
  };
  named_horizons horizons{horizon(object.at("k"))};
  for (const auto& [name, k] : object.at("k_for").items()) {
    horizons.k_for[name] = horizon(k);
  }
  return horizons;
}

/// The library's message without its tag. Its position goes too, since it has not seen the tables.
inline std::string json_cause(const std::exception& problem) {
  const std::string_view text = problem.what();
  const std::size_t start = text.find("parse error at") != std::string_view::npos
                                ? text.find(": ") + 2
                                : text.find(' ') + 1;
  return printable(text.substr(start, 300));
}

/// The format version of a file with this naming. Version 2 adds only the key `naming`, so a file
/// with plain names stays at version 1, which earlier releases read too.
inline unsigned version_for(event_naming naming) {
  return naming == event_naming::lifecycle ? 2 : 1;
}

inline event_naming naming_from(const nlohmann::json& root) {
  const bool has_lifecycles = root.contains("naming") && root.at("naming") == "lifecycle";
  if (root.contains("naming") && !has_lifecycles && root.at("naming") != "plain") {
    throw damaged("its naming is neither 'plain' nor 'lifecycle'");
  }
  return has_lifecycles ? event_naming::lifecycle : event_naming::plain;
}

/// One kind of saved file.
struct json_format {
  std::string_view name;
  unsigned newest_version;
  std::string thing;  ///< In plain words.
  std::vector<table_place> tables;
};

/// Parses a file of that format, and makes it a value with `convert(document)`.
template <class Convert>
auto read_versioned(source& input, const json_format& format, Convert convert)
    -> result<std::invoke_result_t<Convert, const json_document&>> {
  const auto text = input.whole(max_model_bytes);
  if (!text) {
    return text.error();
  }
  std::string_view rest = *text;
  bool is_parsed = false;
  const auto damage = [&](const std::string& cause) {
    return input.fail(is_parsed ? 0 : line_at(*text, text->size() - rest.size() - 1),
                      "the " + format.thing + " is damaged: " + cause);
  };
  try {
    const json_document document(rest, format.tables);
    is_parsed = true;
    const nlohmann::json& root = document.root();
    if (!root.is_object() || root.value("format", "") != format.name) {
      return input.fail(0, fault(errc::wrong_file, "is not a tracefold " + format.thing));
    }
    if (const auto found = whole_number(root.at("version"), no_id, "the version");
        found == 0 || found > format.newest_version) {
      return input.fail(
          0, fault(errc::unknown_version,
                   concat("has format version ", found, ", which this release does not know")));
    }
    return convert(document);
  } catch (const nlohmann::json::exception& problem) {
    return damage(json_cause(problem));
  } catch (const damaged& problem) {
    return damage(problem.what());
  }
}

}  // namespace tracefold::io::detail
