#include "client/protocols/local/digits.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "client/protocols/local/secret.h"

namespace pairingd::protocols {
namespace {

// Consecutive characters, of which the first stands for `value`.
struct Run {
  int first;
  int last;
  int value;
};

struct Alphabet {
  int bits;
  std::span<const Run> runs;
};

constexpr Run kHexRuns[] = {{'0', '9', 0}, {'a', 'f', 10}};
constexpr Run kBase64Runs[] = {{'A', 'Z', 0},
                               {'a', 'z', 26},
                               {'0', '9', 52},
                               {'+', '+', 62},
                               {'/', '/', 63}};
constexpr Alphabet kHex = {4, kHexRuns};
constexpr Alphabet kBase64 = {6, kBase64Runs};

// All ones if low <= c <= high, and otherwise zero. The barrier keeps the
// optimiser from making a branch of the mask.
int InRange(int c, int low, int high) {
  int mask = ((low - 1 - c) & (c - high - 1)) >> 31;
  asm("" : "+r"(mask));
  return mask;
}

// Cuts a string of groups of `from` bits into `count` groups of `to` bits.
// Zeros fill the last.
Secret Regroup(std::string_view groups, int from, int to, size_t count) {
  Secret out(count);
  unsigned pending = 0;
  int bits = 0;
  size_t next = 0;
  for (size_t i = 0; i < count; ++i) {
    for (; bits < to; bits += from, ++next) {
      pending <<= from;
      if (next < groups.size()) pending |= static_cast<uint8_t>(groups[next]);
    }
    bits -= to;
    out.data()[i] = (pending >> bits) & ((1 << to) - 1);
  }
  return out;
}

size_t DigitsFor(const Alphabet& alphabet, size_t bytes) {
  return (8 * bytes + alphabet.bits - 1) / alphabet.bits;
}

Secret Encode(const Alphabet& alphabet, std::string_view bytes) {
  Secret text =
      Regroup(bytes, 8, alphabet.bits, DigitsFor(alphabet, bytes.size()));
  for (unsigned char& digit : std::span(text.data(), text.size())) {
    int character = 0;
    for (const auto& [first, last, value] : alphabet.runs) {
      const int candidate = first + digit - value;
      character |= InRange(candidate, first, last) & candidate;
    }
    digit = character;
  }
  return text;
}

Decoded Decode(const Alphabet& alphabet, std::string_view text) {
  const size_t bytes = text.size() * alphabet.bits / 8;
  int valid = DigitsFor(alphabet, bytes) == text.size() ? 1 : 0;
  Secret digits(text);
  for (unsigned char& character : std::span(digits.data(), digits.size())) {
    int digit = 0;
    int found = 0;
    for (const auto& [first, last, value] : alphabet.runs) {
      const int here = InRange(character, first, last);
      digit |= here & (value + character - first);
      found |= here;
    }
    character = digit;
    valid &= found;
  }
  return {Regroup(digits.view(), alphabet.bits, 8, bytes), valid != 0};
}

}  // namespace

Secret ToHex(std::string_view bytes) { return Encode(kHex, bytes); }
Secret ToBase64(std::string_view bytes) { return Encode(kBase64, bytes); }
Decoded FromHex(std::string_view digits) { return Decode(kHex, digits); }
Decoded FromBase64(std::string_view digits) { return Decode(kBase64, digits); }

Secret ToLower(std::string_view text) {
  Secret lower(text);
  for (unsigned char& c : std::span(lower.data(), lower.size())) {
    c |= InRange(c, 'A', 'Z') & ('a' - 'A');
  }
  return lower;
}

Secret WithoutSpace(std::string_view text) {
  Secret kept(text.size());
  size_t size = 0;
  for (const unsigned char c : text) {
    kept.data()[size] = c;
    size += 1 + (InRange(c, '\t', '\r') | InRange(c, ' ', ' '));
  }
  return Secret(kept.view().substr(0, size));
}

}  // namespace pairingd::protocols
