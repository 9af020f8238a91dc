#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include <tracefold/detail/huge_pages.hpp>

namespace tracefold::detail {

/// Where a kernel's large arrays come from: the default allocator, or a copy of a user's. It hides
/// the allocator's type, so that the kernels still compile once.
class memory_source {
 public:
  memory_source() = default;
  explicit memory_source(const huge_page_allocator<std::byte>& /*usual*/) {}
  template <class Allocator>
    requires requires { typename Allocator::value_type; }
  explicit memory_source(const Allocator& allocator)
      : user_(std::make_shared<user_allocator<Allocator>>(allocator)) {}

  [[nodiscard]] void* allocate(std::size_t bytes) const {
    return user_ ? user_->allocate(bytes) : allocate_block(bytes);
  }

  void deallocate(void* block, std::size_t bytes) const {
    if (block != nullptr) {
      user_ ? user_->deallocate(block, bytes) : free_block(block, bytes);
    }
  }

  friend bool operator==(const memory_source&, const memory_source&) = default;

 private:
  struct any_allocator {
    virtual ~any_allocator() = default;
    virtual void* allocate(std::size_t bytes) = 0;
    virtual void deallocate(void* block, std::size_t bytes) = 0;
  };

  /// Threads take turns, since an allocator such as an arena need not be safe to share.
  template <class Allocator>
  class user_allocator final : public any_allocator {
    struct alignas(__STDCPP_DEFAULT_NEW_ALIGNMENT__) unit {};
    using traits = typename std::allocator_traits<Allocator>::template rebind_traits<unit>;

   public:
    explicit user_allocator(const Allocator& given) : allocator_(given) {}

    void* allocate(std::size_t bytes) override {
      const std::lock_guard turn(guard_);
      return std::to_address(traits::allocate(allocator_, units_for(bytes)));
    }

    void deallocate(void* block, std::size_t bytes) override {
      const std::lock_guard turn(guard_);
      traits::deallocate(allocator_, static_cast<unit*>(block), units_for(bytes));
    }

   private:
    static std::size_t units_for(std::size_t bytes) {
      return (bytes + sizeof(unit) - 1) / sizeof(unit);
    }

    typename traits::allocator_type allocator_;
    std::mutex guard_;
  };

  std::shared_ptr<any_allocator> user_;
};

}  // namespace tracefold::detail
