#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define TRACEFOLD_HAS_SSE2
#endif

namespace tracefold::io::detail {

/// Bit i is set if byte i of the 64 at `text` is ASCII white space. Works on eight bytes at a time.
inline std::uint64_t portable_separator_bits(const char* text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  constexpr std::uint64_t tops = ones * 0x80;
  constexpr std::uint64_t gather =
      std::endian::native == std::endian::little ? 0x0102040810204080 : 0x8040201008040201;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < 64; i += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, text + i, sizeof word);
    const auto at_least = [low = word & ~tops](std::uint64_t bound) {
      return low + ones * (0x80 - bound);
    };
    const std::uint64_t found =
        (at_least('\t') & ~at_least('\r' + 1)) | (at_least(' ') & ~at_least(' ' + 1));
    bits |= (((found & ~word & tops) >> 7U) * gather >> 56U) << i;
  }
  return bits;
}

/// The same, with SSE2 where the target has it, as every x86-64 does.
inline std::uint64_t separator_bits(const char* text) {
#ifdef TRACEFOLD_HAS_SSE2
  const auto sixteen = [text](unsigned offset) {
    __m128i bytes;
    std::memcpy(&bytes, text + offset, sizeof bytes);
    // The addition moves tab to carriage return to the bottom of the signed range.
    const __m128i controls =
        _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(0x80 - '\t')), _mm_set1_epi8(-128 + 5));
    const __m128i found = _mm_or_si128(controls, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')));
    return std::uint64_t{static_cast<unsigned>(_mm_movemask_epi8(found))} << offset;
  };
  return sixteen(0) | sixteen(16) | sixteen(32) | sixteen(48);
#else
  return portable_separator_bits(text);
#endif
}

/// Counts bits without the library call that `std::popcount` becomes on plain x86-64.
constexpr std::size_t count_bits(std::uint64_t bits) {
  bits -= bits >> 1U & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2U & 0x3333333333333333);
  return ((bits + (bits >> 4U)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56U;
}

/// Writes the offset of each separator in `text`, and returns the end of what it wrote.
/// It reads up to 63 bytes past `size`, and writes up to 64 entries past that end.
inline std::uint32_t* find_separators(const char* text, std::uint32_t size, std::uint32_t* out) {
  std::uint32_t* const first = out;
  for (std::uint32_t base = 0; base < size; base += 64) {
    std::uint64_t bits = separator_bits(text + base);
    std::uint32_t* const end = out + count_bits(bits);
    // Writing eight at a time, wanted or not, leaves one branch that is nearly always the same.
    do {
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) {
        *out++ =
            base + static_cast<std::uint32_t>(std::countr_zero(bits | std::uint64_t{1} << 63U));
        bits &= bits - 1;
      }
    } while (bits != 0);
    out = end;
  }
  while (out != first && out[-1] >= size) {
    --out;
  }
  return out;
}

}  // namespace tracefold::io::detail
