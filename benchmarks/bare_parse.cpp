// Parses a file with one library and does nothing with the result: the floor for its reader.
#include <array>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include <csv.h>
#include <expat.h>
#include <re2/re2.h>

namespace {

template <class Parse>
void for_each_chunk(const std::string& path, Parse parse) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> buffer(1U << 16U);
  while (file.read(buffer.data(), static_cast<std::streamsize>(buffer.size())).gcount() > 0) {
    parse(buffer.data(), static_cast<std::size_t>(file.gcount()));
  }
}

void count(void* total, auto... /*ignored*/) { ++*static_cast<std::size_t*>(total); }

}  // namespace

int main(int argument_count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + argument_count);
  std::size_t total = 0;
  if (words.size() == 2 && words[0] == "csv") {
    csv_parser parser{};
    csv_init(&parser, 0);
    for_each_chunk(words[1], [&](const char* bytes, std::size_t size) {
      csv_parse(&parser, bytes, size, nullptr, [](int, void* rows) { count(rows); }, &total);
    });
    csv_free(&parser);
  } else if (words.size() == 2 && words[0] == "xes") {
    XML_Parser parser = XML_ParserCreate(nullptr);
    XML_SetUserData(parser, &total);
    XML_SetElementHandler(parser, count, count);
    for_each_chunk(words[1], [&](const char* bytes, std::size_t size) {
      XML_Parse(parser, bytes, static_cast<int>(size), 0);
    });
    XML_ParserFree(parser);
  } else if (words.size() == 3 && words[0] == "regex") {
    const RE2 pattern(words[2]);
    std::array<re2::StringPiece, 4> groups;
    std::ifstream file(words[1]);
    for (std::string line; std::getline(file, line);) {
      total += pattern.Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(), groups.size())
                   ? 1U
                   : 0U;
    }
  } else {
    std::cerr << "usage: bare_parse csv FILE | xes FILE | regex FILE PATTERN\n";
    return 2;
  }
  std::cout << total << '\n';
}
