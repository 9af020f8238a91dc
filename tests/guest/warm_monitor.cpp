// Counts the allocations of a monitor on traces that it has seen before.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <tracefold/analysis/monitor.hpp>
#include <tracefold/tails/mk_tails.hpp>

namespace {
int allocations = 0;
}

void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

int main() {
  const std::string long_name(40, 'x');
  std::vector<std::vector<std::string>> runs = {{"open", long_name, "close"}, {"open", "close"}};
  tracefold::monitor watcher(tracefold::k_tails(tracefold::make_log(runs), 2));
  runs.push_back({"open", "unknown"});
  for (int pass = 0; pass < 2; ++pass) {
    allocations = 0;
    for (const auto& run : runs) {
      watcher.check(run);
      (void)watcher.expected_ids();
    }
  }
  std::printf("%d allocations\n", allocations);
}
