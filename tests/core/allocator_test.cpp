#include <cstddef>
#include <memory>
#include <memory_resource>

#include <tracefold/tracefold.hpp>

#include "support/random.hpp"

namespace {

class counting_resource : public std::pmr::memory_resource {
 public:
  std::size_t total = 0;
  std::size_t held = 0;

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    total += bytes;
    held += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    held -= bytes;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

TEST_CASE("the prefix tree and the tail table take the user's memory, and give all of it back") {
  counting_resource memory;
  {
    const std::pmr::polymorphic_allocator<> allocator(&memory);
    const auto sample = tracefold::make_sample(test::dice(1).log(500, 4, 20), test::words{},
                                               std::identity{}, allocator);
    std::size_t before = memory.held;
    const tracefold::prefix_tree tree(sample);
    CHECK(memory.held - before >= 20 * tree.size());
    before = memory.held;
    const auto table = tracefold::make_tail_table(sample.log(), tracefold::horizons<char>(5));
    CHECK(memory.held - before >= 8 * table.model().transition_count());
  }
  CHECK(memory.held == 0);
}

TEST_CASE("std::allocator is not swapped for the default one") {
  static_assert(
      std::same_as<tracefold::detail::rebind<int, std::allocator<std::byte>>, std::allocator<int>>);
  const auto log =
      tracefold::make_log(test::words{"ab"}, std::identity{}, std::allocator<std::byte>());
  CHECK(tracefold::k_tails(log, 1).accepts({'a', 'b'}));
}

}  // namespace
