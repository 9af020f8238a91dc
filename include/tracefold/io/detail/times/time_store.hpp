#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include <tracefold/detail/block_list.hpp>
#include <tracefold/io/detail/times/time_parser.hpp>

namespace tracefold::io::detail {

/// A list that takes no memory while all of its values equal the first.
class mostly_constant {
 public:
  /// Sets the value at `place`, which must be past all that were set before.
  void set(std::size_t place, std::uint32_t value) {
    if (value != usual_.value_or(value)) [[unlikely]] {
      values_.resize(place, *usual_);
      values_.push_back(value);
    }
    usual_ = usual_.value_or(value);
  }

  [[nodiscard]] std::uint32_t operator[](std::size_t place) const {
    return place < values_.size() ? values_[place] : *usual_;
  }
  [[nodiscard]] bool is_constant() const { return values_.empty(); }

 private:
  std::optional<std::uint32_t> usual_;
  block_list<std::uint32_t> values_;
};

/// The written times of the rows of a log, in 8 bytes a row where they are all ISO 8601 or numbers.
class time_store {
 public:
  /// Gives `row` its time. The rows that were passed over have none.
  void set(std::size_t row, const written_time& time) {
    if (values_.size() != row) [[unlikely]] {
      values_.resize(row, absent);
    }
    values_.push_back(time.value.coarse);
    fines_.set(row, time.value.fine);
    forms_.set(row, time.form << 2U | time.short_fraction);
    values_rise_ &= last_ <= time.value;
    last_ = time.value;
  }

  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] bool has_time(std::size_t row) const {
    return row < size() && values_[row] != absent;
  }

  [[nodiscard]] written_time operator[](std::size_t row) const {
    return {{values_[row], fines_[row]}, forms_[row] >> 2U, forms_[row] & 3U};
  }

  /// Whether all times have one form and none is before the last, so that no case needs sorting.
  [[nodiscard]] bool is_plainly_sorted() const { return values_rise_ && forms_.is_constant(); }

 private:
  static constexpr std::int64_t absent = std::numeric_limits<std::int64_t>::min();

  block_list<std::int64_t> values_;
  mostly_constant fines_;
  mostly_constant forms_;
  timestamp last_{absent};
  bool values_rise_ = true;
};

}  // namespace tracefold::io::detail
