#include "core/suite/multi_scalar.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "core/base/big_uint.h"
#include "core/base/slices.h"
#include "core/base/words.h"
#include "core/group/public_digits.h"
#include "core/group/public_scalar.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/suite/suite.h"

namespace pairingd::core {

namespace {

// The width of an interleaved window, and about how many additions it takes to
// make a base's eight multiples.
constexpr int kInterleavedWidth = 4;
constexpr size_t kRowCost = 11;

constexpr int kMaxBucketWidth = 13;

// Splitting this many scalars takes about as long as sorting a long window.
constexpr size_t kSplitAtOnce = 512;

// The word that extends a number in two's complement.
uint64_t SignWord(std::span<const uint64_t> words) {
  return 0 - (words.back() >> 63);
}

// The bits that a number in two's complement needs, with its sign. 0 for zero.
int SignedLength(std::span<const uint64_t> words) {
  const uint64_t sign = SignWord(words);
  for (int i = words.size() - 1; i >= 0; --i) {
    if (words[i] != sign) return 64 * i + std::bit_width(words[i] ^ sign) + 1;
  }
  return sign & 1;
}

// Sets `parts` to those of `k`, and returns the sum of
// their lengths. Each has scalar_words() + 1 words.
int SplitInto(const Order& order, const Splitter& splitter,
              const PublicScalar& k, std::span<uint64_t> parts) {
  const int words = splitter.scalar_words() + 1;
  uint64_t whole[Splitter::kMaxWords];
  std::fill(std::ranges::copy(k.words(), whole).out, whole + words, 0);
  const int short_words = splitter.range().WordLength();
  uint64_t split[Splitter::kMaxParts * Splitter::kMaxWords];
  std::fill_n(split, splitter.parts() * short_words, 0);
  splitter.AddParts(whole, short_words, split);
  int bits = 0;
  for (int i = 0; i < splitter.parts(); ++i) {
    const std::span<const uint64_t> part(split + i * short_words, short_words);
    const std::span<uint64_t> extended = parts.subspan(i * words, words);
    std::fill(std::ranges::copy(part, extended.begin()).out, extended.end(),
              SignWord(part));
    bits += SignedLength(part);
  }
  // A short scalar of either sign can have long parts, and then is left whole.
  uint64_t less_r[Splitter::kMaxWords];
  SubtractWords(whole, order.value().data(), words, less_r);
  if (SignedLength(std::span(less_r, words)) <
      SignedLength(std::span(whole, words))) {
    std::copy_n(less_r, words, whole);
  }
  const int whole_bits = SignedLength(std::span(whole, words));
  if (4 * whole_bits > 3 * bits) return bits;
  std::fill(std::copy_n(whole, words, parts.begin()), parts.end(), 0);
  return whole_bits;
}

}  // namespace

bool IsShort(const Order& order, const Splitter& splitter,
             const PublicScalar& k) {
  uint64_t parts[Splitter::kMaxParts * Splitter::kMaxWords];
  return 4 * SplitInto(order, splitter, k, parts) <=
         3 * splitter.parts() * splitter.range().BitLength();
}

// The parts of a list of scalars.
class MultiScalarVartime::SplitScalars {
 public:
  SplitScalars(const Order& order, const Splitter& splitter, size_t capacity)
      : order_(order),
        splitter_(splitter),
        words_(splitter.scalar_words() + 1),
        longest_(splitter.parts()) {
    values_.reserve(capacity * parts() * words_);
  }

  void Add(const PublicScalar& k) {
    values_.resize(values_.size() + parts() * words_);
    bits_ += SplitInto(order_, splitter_, k,
                       std::span(values_).last(parts() * words_));
    for (int part = 0; part < parts(); ++part) {
      const int length = SignedLength(Part(size_, part));
      longest_[part] = std::max(longest_[part], length);
      nonzero_parts_ += length > 0;
    }
    ++size_;
  }

  int parts() const { return splitter_.parts(); }
  int longest() const { return std::ranges::max(longest_); }
  size_t Windows(int part, int width) const {
    return DivideUp(longest_[part], width);
  }
  // About how many digits there are in all.
  size_t Digits(int width) const { return bits_ / width + nonzero_parts_ / 2; }

  // Booth's recoding: a window borrows from the next if its top bit is set. So
  // a digit's magnitude is at most 2^(width - 1), and no carry runs further.
  int Digit(size_t index, int part, int shift, int width) const {
    const std::span<const uint64_t> words = Part(index, part);
    const int first = std::max(shift - 1, 0);
    const size_t word = first / 64;
    const Uint128 pair =
        Uint128{words[std::min(word + 1, words_ - 1)]} << 64 | words[word];
    const int bits = static_cast<int>((pair >> (first % 64) << (shift == 0)) &
                                      ((2 << width) - 1));
    return (bits + 1) / 2 - (bits & (1 << width));
  }

 private:
  std::span<const uint64_t> Part(size_t index, int part) const {
    return std::span(values_).subspan((index * parts() + part) * words_,
                                      words_);
  }

  const Order& order_;
  const Splitter& splitter_;
  const size_t words_;
  std::vector<uint64_t> values_;
  std::vector<int> longest_;
  size_t size_ = 0;
  size_t bits_ = 0;
  size_t nonzero_parts_ = 0;
};

MultiScalarVartime::MultiScalarVartime(const Order& order,
                                       const Splitter& splitter,
                                       std::span<const Term> terms,
                                       const Options& options)
    : options_(options),
      scalars_(std::make_unique<SplitScalars>(order, splitter, terms.size())),
      unsplit_(terms) {}

MultiScalarVartime::~MultiScalarVartime() = default;

bool MultiScalarVartime::Prepare() {
  if (!unsplit_.empty()) {
    SplitSome();
    if (unsplit_.empty()) ChooseMethod();
  } else if (unsorted_ > 0) {
    SortWindow();
  } else {
    return false;
  }
  return true;
}

void MultiScalarVartime::SplitSome() {
  const size_t count = std::min(unsplit_.size(), kSplitAtOnce);
  for (const auto& [element, scalar] : unsplit_.first(count)) {
    if (element->is_identity || scalar->is_zero()) continue;
    bases_.push_back(element);
    scalars_->Add(*scalar);
  }
  unsplit_ = unsplit_.subspan(count);
}

void MultiScalarVartime::ChooseMethod() {
  const SplitScalars& scalars = *scalars_;
  if (bases_.empty()) return;
  width_ = ChooseWidth(scalars);
  if (width_ > 0) {
    unsorted_ = DivideUp(scalars.longest(), width_);
    // Jobs point into this, so it must not move.
    sorted_.reserve(scalars.Digits(width_) + scalars.parts() * bases_.size());
    return;
  }
  digits_.reserve(scalars.Digits(kInterleavedWidth) + bases_.size());
  for (int window = DivideUp(scalars.longest(), kInterleavedWidth);
       window-- > 0;) {
    const int shift = window * kInterleavedWidth;
    for (int base = 0; base < bases_.size(); ++base) {
      for (int part = 0; part < scalars.parts(); ++part) {
        const int digit = scalars.Digit(base, part, shift, kInterleavedWidth);
        if (digit == 0) continue;
        digits_.push_back({shift, base, part, std::abs(digit), digit < 0});
      }
    }
  }
}

int MultiScalarVartime::ChooseWidth(const SplitScalars& scalars) const {
  if (options_.method == Method::kInterleaving) return 0;
  // Costs are in additions, and a doubling counts as one.
  const auto interleaving = [&](size_t bases, size_t digits) {
    return digits + CountInterleaveJobs(bases, digits) * scalars.longest();
  };
  int best = 0;
  size_t least =
      options_.method == Method::kBuckets
          ? std::numeric_limits<size_t>::max()
          : kRowCost * bases_.size() +
                interleaving(bases_.size(), scalars.Digits(kInterleavedWidth));
  for (int width = kInterleavedWidth; width <= kMaxBucketWidth; ++width) {
    size_t windows = 0;
    for (int part = 0; part < scalars.parts(); ++part) {
      windows += scalars.Windows(part, width);
    }
    const size_t additions =
        scalars.Digits(width) +
        windows * ((1 << (width - 1)) + kNormalizationCost);
    // The lanes that the last jobs leave empty cost as much as full ones.
    const size_t jobs =
        windows * DivideUp(additions / windows, options_.max_additions);
    const size_t cost =
        additions * FillLanes(jobs) / jobs + interleaving(windows, windows);
    if (cost >= least) continue;
    least = cost;
    best = width;
  }
  return best;
}

void MultiScalarVartime::SortWindow() {
  const int window = --unsorted_;
  std::vector<int> digits(bases_.size());
  std::vector<size_t> ends((1 << (width_ - 1)) + 1);
  for (int part = 0; part < scalars_->parts(); ++part) {
    if (window >= scalars_->Windows(part, width_)) continue;
    // A counting sort, with the greatest magnitude first and no zeros.
    std::ranges::fill(ends, 0);
    for (size_t i = 0; i < digits.size(); ++i) {
      digits[i] = scalars_->Digit(i, part, window * width_, width_);
      ++ends[std::abs(digits[i])];
    }
    std::partial_sum(ends.rbegin(), ends.rend(), ends.rbegin());
    sorted_.resize(sorted_.size() + ends[1]);
    const std::span<BucketSum::Term> terms = std::span(sorted_).last(ends[1]);
    for (size_t i = 0; i < digits.size(); ++i) {
      const int magnitude = std::abs(digits[i]);
      if (magnitude == 0) continue;
      terms[--ends[magnitude]] = {bases_[i]->words.data(), magnitude,
                                  digits[i] < 0};
    }
    if (!terms.empty()) AddBucketJobs(terms, part, window * width_);
  }
  if (unsorted_ == 0) {
    bases_.clear();
    for (const BucketJob& job : buckets_) bases_.push_back(&job.out);
  }
}

void MultiScalarVartime::AddBucketJobs(std::span<const BucketSum::Term> window,
                                       int part, int shift) {
  const size_t jobs = std::min(window.size(), DivideUp(BucketSum{window}.cost(),
                                                       options_.max_additions));
  for (size_t i = 0; i < jobs; ++i) {
    digits_.push_back({.shift = shift,
                       .base = static_cast<int>(buckets_.size()),
                       .part = part,
                       .magnitude = 1});
    buckets_.push_back({{Share(window, i, jobs)}});
  }
}

size_t MultiScalarVartime::CountInterleaveJobs(size_t bases,
                                               size_t digits) const {
  return std::min(bases, FillLanes(DivideUp(digits, options_.max_additions)));
}

size_t MultiScalarVartime::FillLanes(size_t jobs) const {
  return DivideUp(jobs, options_.spread) * options_.spread;
}

// The bases are dealt out in turn, so that lanes have digits at the same
// shifts.
std::vector<InterleaveJob> MultiScalarVartime::Interleave() const {
  std::vector<InterleaveJob> jobs(
      CountInterleaveJobs(bases_.size(), digits_.size()));
  for (InterleaveJob& job : jobs) {
    job.sum.digits.reserve(DivideUp(digits_.size(), jobs.size()));
  }
  // Each base's place in its job.
  std::vector<int> places(bases_.size());
  for (size_t base = 0; base < bases_.size(); ++base) {
    if (bases_[base]->is_identity) continue;
    std::vector<const uint64_t*>& bases = jobs[base % jobs.size()].sum.bases;
    places[base] = bases.size();
    bases.push_back(bases_[base]->words.data());
  }
  for (InterleavedSum::Digit digit : digits_) {
    if (bases_[digit.base]->is_identity) continue;
    InterleavedSum& sum = jobs[digit.base % jobs.size()].sum;
    digit.base = places[digit.base];
    sum.digits.push_back(digit);
  }
  std::erase_if(jobs, [](const auto& job) { return job.sum.digits.empty(); });
  return jobs;
}

}  // namespace pairingd::core
