// A libFuzzer target for every parser. The first byte picks one, and the rest is its input.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include <tracefold/io/model_files.hpp>
#include <tracefold/io/read.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace io = tracefold::io;
  if (size == 0) {
    return 0;
  }
  const std::string text(data + 1, data + size);
  const std::size_t choice = data[0] % 18U;
  if (choice > 12) {
    constexpr std::array names = {"m.json", "m.aut", "m.mata", "m.att", "m.dot"};
    auto input = io::open_text(text, names[choice - 13]);
    const auto model = io::read_model(input);
    // What was read must survive being written and read again.
    if (model && model->automata.best_member().state_count() < 1000) {
      auto again = io::open_text(io::write_json(*model));
      if (!io::read_json(again)) {
        std::abort();
      }
    }
    return 0;
  }
  io::read_options options;
  if (choice < io::log_format_names.size()) {
    options.format = static_cast<io::log_format>(choice);
  }
  if (options.format == io::log_format::regex) {
    options.patterns = {"(?P<case>.) (?P<event>.) (?P<time>.*)"};
  }
  io::log_files files(options);
  if (files.add(io::open_text(text))) {
    if (const auto read = files.count_tails(tracefold::horizons<std::string>(2))) {
      io::write_json({tracefold::nfa<std::string>(read->table.model())});
    }
  }
  return 0;
}
