// Saves a model and a tail table over an enumeration, and loads them again.
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <tracefold/io/save.hpp>
#include <tracefold/tracefold.hpp>

enum class api : std::uint8_t { open, read, close };
constexpr std::array all_calls = {api::open, api::read, api::close};

std::string name_of(api call) {
  return std::array{"open", "read", "close"}[static_cast<std::size_t>(call)];
}

int main() {
  namespace io = tracefold::io;
  const std::vector<std::vector<api>> runs = {{api::open, api::read, api::close}};
  const auto table =
      tracefold::make_tail_table(tracefold::make_log(runs), tracefold::horizons<api>(1));
  const auto model = table.model();

  io::save_model("calls.json", model, name_of).value();
  const auto parse = io::by_name(all_calls, name_of);
  const tracefold::nfa<api> loaded = io::load_model<api>("calls.json", parse).value();

  io::save_table("calls.tails", table, name_of).value();
  tracefold::tail_table<api> next_day = io::load_table<api>("calls.tails", parse).value();
  next_day.add(std::vector{api::open, api::close});

  return loaded == model && next_day.model().trace_count() == 2 ? 0 : 1;
}
