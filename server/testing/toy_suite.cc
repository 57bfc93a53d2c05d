#include "server/testing/toy_suite.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/base/big_uint.h"
#include "core/base/encoding.h"
#include "core/base/hash_function.h"
#include "core/group/public_digits.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"
#include "core/suite/registry.h"
#include "core/suite/suite.h"
#include "google/protobuf/text_format.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {
namespace {

using core::Element;
using core::Encoding;
using core::Jobs;

constexpr uint64_t kOrder = (uint64_t{1} << 61) - 1;
constexpr size_t kPrecomputedWords = 128;

uint64_t Times(uint64_t a, uint64_t b) { return core::Uint128{a} * b % kOrder; }

uint64_t Add(uint64_t a, uint64_t b, bool negate = false) {
  return (a + (negate ? kOrder - b : b)) % kOrder;
}

class ToyGroup : public core::PointGroup {
 public:
  ToyGroup(uint64_t id, Encoding shorter, Encoding longer)
      : id_(id),
        encodings_{{{shorter, kToyBytes}, {longer, 2 * kToyBytes}}},
        generator_(Make(1)) {}

  Element Make(uint64_t log) const { return {{log, id_}, log == 0}; }

  template <typename Opaque>
  uint64_t Log(const Opaque& opaque) const {
    ABSL_CHECK_EQ(opaque.words.at(1), id_);
    return opaque.words[0];
  }

  template <typename T>
  void Precompute(const Element& element, T& out) const {
    out.words = {Log(element), id_};
    out.words.resize(kPrecomputedWords);
  }

  std::span<const core::EncodingSize> encodings() const override {
    return encodings_;
  }
  size_t element_words() const override { return 2; }
  size_t table_bytes() const override { return kPrecomputedWords * 8; }
  int table_payoff() const override { return 5; }
  const core::Splitter& splitter() const override { return splitter_; }
  const Element& generator() const override { return generator_; }
  std::span<const core::HashFunction> hash_functions() const override {
    using enum core::HashFunction;
    static constexpr std::array kAll = {kSha256, kKeccak256};
    return kAll;
  }

  void Decode(Jobs<core::DecodeJob> jobs) const override {
    for (core::DecodeJob* job : jobs) {
      if (job->bytes.size() != SizeOf(job->encoding)) {
        job->verdict = core::Verdict::kWrongLength;
        continue;
      }
      job->verdict = static_cast<core::Verdict>(job->bytes[0]);
      uint64_t log = 0;
      std::memcpy(&log, &job->bytes[1], sizeof(log));
      if (job->verdict == core::Verdict::kOk) job->out = Make(log);
    }
  }

  void Encode(Jobs<core::EncodeJob> jobs) const override {
    for (core::EncodeJob* job : jobs) {
      const uint64_t log = Log(*job->element);
      job->out.assign(SizeOf(job->encoding), 0);
      std::memcpy(&job->out[1], &log, sizeof(log));
    }
  }

  void Hash(Jobs<core::HashJob> jobs) const override {
    const std::hash<std::string_view> hash;
    for (core::HashJob* job : jobs) {
      job->out = Make((3 * hash(job->message) + hash(job->dst) +
                       static_cast<size_t>(job->function)) %
                      kOrder);
    }
  }

  void Tabulate(Jobs<core::TabulateJob> jobs) const override {
    for (core::TabulateJob* job : jobs) Precompute(*job->base, job->out);
  }

  void Multiply(Jobs<core::MultiplyJob> jobs) const override {
    for (core::MultiplyJob* job : jobs) {
      ABSL_CHECK(job->table == nullptr || Log(*job->table) == Log(*job->base));
      job->out = Make(Times(Log(*job->base), job->scalar->words[0]));
    }
  }

  void Sum(Jobs<core::SumJob> jobs) const override {
    for (core::SumJob* job : jobs) {
      uint64_t sum = 0;
      for (const auto& [element, negate] : job->terms) {
        sum = Add(sum, Log(*element), negate);
      }
      job->out = Make(sum);
    }
  }

  void SumBucketsVartime(Jobs<core::BucketJob> jobs) const override {
    for (core::BucketJob* job : jobs) {
      uint64_t sum = 0;
      for (const auto& [words, magnitude, negative] : job->sum.terms) {
        sum = Add(sum, Times(Log(words), magnitude), negative);
      }
      job->out = Make(sum);
    }
  }

  void InterleaveVartime(Jobs<core::InterleaveJob> jobs) const override {
    for (core::InterleaveJob* job : jobs) {
      uint64_t sum = 0;
      for (const core::InterleavedSum::Digit& digit : job->sum.digits) {
        const uint64_t factor =
            Times(digit.magnitude, uint64_t{1} << digit.shift);
        sum = Add(sum, Times(Log(job->sum.bases.at(digit.base)), factor),
                  digit.negative);
      }
      job->out = Make(sum);
    }
  }

 private:
  uint64_t Log(const uint64_t* words) const {
    ABSL_CHECK_EQ(words[1], id_);
    return words[0];
  }

  size_t SizeOf(Encoding encoding) const {
    if (encoding == encodings_[0].encoding) return encodings_[0].bytes;
    ABSL_CHECK(encoding == encodings_[1].encoding);
    return encodings_[1].bytes;
  }

  const uint64_t id_;
  const std::array<core::EncodingSize, 2> encodings_;
  const Element generator_;
  const core::Splitter splitter_{core::Order(kOrder),
                                 core::Split::Whole(kOrder)};
};

enum class Shape { kG1Lines, kG2Lines, kSymmetric, kNoLines };

class ToySuite : public core::Suite {
 public:
  explicit ToySuite(Shape shape) : shape_(shape) {}

  int lanes() const override { return shape_ == Shape::kNoLines ? 1 : 8; }
  const core::Order& order() const override { return order_; }
  const ToyGroup& g1() const override { return g1_; }
  const ToyGroup& g2() const override {
    return shape_ == Shape::kSymmetric ? g1_ : g2_;
  }
  const ToyGroup& gt() const override { return gt_; }
  const ToyGroup* lines_group() const override {
    if (shape_ == Shape::kNoLines) return nullptr;
    return shape_ == Shape::kG1Lines ? &g1() : &g2();
  }
  size_t lines_bytes() const override { return kPrecomputedWords * 8; }

  void PrepareLines(Jobs<core::LinesJob> jobs) const override {
    for (core::LinesJob* job : jobs) {
      lines_group()->Precompute(*job->point, job->out);
    }
  }

  void MillerLoop(Jobs<core::MillerJob> jobs) const override {
    for (core::MillerJob* job : jobs) {
      uint64_t sum = 0;
      for (const core::MillerJob::Pair& pair : job->pairs) {
        const uint64_t a = g1().Log(*pair.g1);
        const uint64_t b = g2().Log(*pair.g2);
        ABSL_CHECK(pair.lines == nullptr ||
                   lines_group()->Log(*pair.lines) ==
                       (shape_ == Shape::kG1Lines ? a : b));
        sum = Add(sum, Times(a, b), pair.invert);
      }
      job->out.words = {sum};
    }
  }

  void FinalExponentiation(
      Jobs<core::FinalExponentiationJob> jobs) const override {
    for (core::FinalExponentiationJob* job : jobs) {
      uint64_t sum = 0;
      for (const core::MillerValue* factor : job->factors) {
        sum = Add(sum, factor->words.at(0));
      }
      job->out = gt_.Make(sum);
    }
  }

 private:
  const Shape shape_;
  const core::Order order_{kOrder};
  const ToyGroup g1_{1, Encoding::kCompressed, Encoding::kUncompressed};
  const ToyGroup g2_{2, Encoding::kCompressed, Encoding::kUncompressed};
  const ToyGroup gt_{3, Encoding::kT2, Encoding::kFull};
};

template <Shape kShape>
constexpr core::SuiteInfo Toy(std::string_view name, core::Security security) {
  const auto create = []() -> std::unique_ptr<core::Suite> {
    return std::make_unique<ToySuite>(kShape);
  };
  return {{name, "A toy.", security, /*known_answer=*/""}, "toy", {create}};
}

constexpr core::SuiteInfo kToys[] = {
    Toy<Shape::kG1Lines>("toy-g1-lines", core::Security::kLegacy),
    Toy<Shape::kG2Lines>("toy-g2-lines", core::Security::kLegacy),
    Toy<Shape::kSymmetric>("toy-symmetric", core::Security::kLegacy),
    Toy<Shape::kNoLines>("toy-broken", core::Security::kBroken),
};

}  // namespace

std::span<const core::SuiteInfo> ToySuites() { return kToys; }

v1::Operation ParseToyOperation(std::string_view text) {
  static_assert(static_cast<int>(core::Verdict::kMalformed) == 2 &&
                static_cast<int>(core::Verdict::kNotInSubgroup) == 4);
  const auto toy = [](int verdict) {
    return absl::StrCat("'\\", verdict, R"(\1\0\0\0\0\0\0\0')");
  };
  v1::Operation operation;
  ABSL_CHECK(google::protobuf::TextFormat::ParseFromString(
      absl::StrReplaceAll(
          text,
          {{"$S", "suite: 'toy-g2-lines'"},
           {"$G", "{generator: true}"},
           {"$B", "base {pairing {g1 {generator: true} g2 {generator: true}}}"},
           {"$0", toy(0)},
           {"$2", toy(2)},
           {"$3", toy(3)},
           {"$4", toy(4)}}),
      &operation));
  return operation;
}

}  // namespace pairingd::server
