#include "live.hpp"

#include <cerrno>
#include <chrono>
#include <cstddef>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "common/console.hpp"
#include "common/inputs.hpp"

namespace tool {

void check_live(const options& given, const tracefold::io::saved_model& model,
                const tracefold::io::live_checker::reporter& report) {
  using clock = tracefold::io::live_checker::clock;
  constexpr std::chrono::milliseconds patience(50);
  if (given.inputs.size() != 1 || !given.reading.encoding.empty()) {
    refuse("--live takes one input in UTF-8, such as - for a pipe");
  }
  const std::string& path = given.inputs[0];
  const std::string name = path == "-" ? "standard input" : path;
  tracefold::io::live_checker checker(tracefold::compile(single_automaton(model)).value(),
                                      reading_options(given), name, report);
  pollfd input{path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC), POLLIN, 0};
  std::string buffer(std::size_t{1} << 20U, '\0');
  for (auto last_sweep = clock::now();; finish_output()) {
    if (input.fd == -1 || poll(&input, 1, static_cast<int>(patience.count())) > 0) {
      const auto count = input.fd == -1 ? -1 : read(input.fd, buffer.data(), buffer.size());
      if (count < 0) {
        refuse(name + ": cannot be read: " + std::generic_category().message(errno));
      }
      if (count == 0) {
        break;
      }
      checker.feed({buffer.data(), static_cast<std::size_t>(count)}, clock::now()).value();
    }
    if (clock::now() - last_sweep >= patience) {
      checker.judge_idle(last_sweep = clock::now());
    }
  }
  checker.finish().value();
}

}  // namespace tool
