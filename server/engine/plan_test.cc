// Every field of a request either changes a cache key, or is listed here as one
// that cannot change a cached element. The fields come from the descriptor, so
// one that is added to the API fails this test until it is one or the other.

#include "server/engine/plan.h"

#include <algorithm>
#include <array>
#include <memory_resource>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/cache/key.h"
#include "server/engine/engine.h"
#include "server/engine/validate.h"
#include "server/testing/toy_suite.h"

namespace pairingd::server {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
// The fields from an Operation down to one that is not a message.
using FieldPath = std::vector<const FieldDescriptor*>;

constexpr std::string_view kNotInKeys[] = {
    // These say whether to cache.
    "Base.cache", "PairRequest.cache", "Point.fixed",
    // These apply after the look-up.
    "Allow.identity", "Allow.unreduced_scalars", "BlindRequest.encoding",
    "BlindRequest.exponents", "Factor.exponent", "Factor.invert",
    "MultiplyRequest.encoding", "PairRequest.encoding",
    "ProductRequest.encoding", "Term.negate", "Term.scalar",
    // These say how to compute.
    "CheckRequest.public_operands", "MultiplyRequest.public_operands",
    "ProductRequest.public_operands",
    // This has one valid value.
    "Point.generator"};

// Valid operations, with each kind of point and base in each position. A new
// kind of operand needs a sample here.
std::vector<v1::Operation> Samples() {
  std::vector<std::string> texts;
  std::vector<std::string> bases = {"base {value: $0}"};
  for (const char* point :
       {"{encoded: $0}", "{hash {dst: 'd'}}", "$G", "{sum {points: $0}}"}) {
    const std::string pair = absl::StrCat("g1 ", point, " g2 ", point);
    bases.push_back(absl::StrCat("base {pairing {", pair, "}}"));
    texts.push_back(absl::StrCat("pair {$S ", pair, "}"));
    texts.push_back(absl::StrCat("multiply {$S group: GROUP_G1 terms {point ",
                                 point, "}}"));
  }
  for (const std::string& base : bases) {
    texts.push_back(absl::StrCat("blind {$S ", base, " exponents: 'k'}"));
    texts.push_back(absl::StrCat("product {$S factors {", base, "}}"));
    texts.push_back(
        absl::StrCat("check {$S left {", base, "} right {", base, "}}"));
  }
  std::vector<v1::Operation> samples(texts.size());
  std::ranges::transform(texts, samples.begin(), ParseToyOperation);
  return samples;
}

void AddPaths(const Descriptor& type, FieldPath path,
              std::vector<FieldPath>& paths) {
  path.emplace_back();
  for (int i = 0; i < type.field_count(); ++i) {
    path.back() = type.field(i);
    if (const Descriptor* const child = path.back()->message_type()) {
      AddPaths(*child, path, paths);
    } else {
      paths.push_back(path);
    }
  }
}

// Gives the field at the end of `path` its value number `choice`. Bytes have
// the length of a toy element, scalar or set of bits, and a string is the name
// of a suite.
void Choose(Message& message, std::span<const FieldDescriptor* const> path,
            int choice) {
  const auto& reflection = *message.GetReflection();
  const FieldDescriptor* const field = path.front();
  if (field->message_type() != nullptr) {
    if (field->is_repeated() && reflection.FieldSize(message, field) == 0) {
      reflection.AddMessage(&message, field);
    }
    return Choose(field->is_repeated()
                      ? *reflection.MutableRepeatedMessage(&message, field, 0)
                      : *reflection.MutableMessage(&message, field),
                  path.subspan(1), choice);
  }
  ASSERT_FALSE(field->is_repeated()) << "extend Choose to " << field->name();
  switch (field->type()) {
    case FieldDescriptor::TYPE_BYTES:
      return reflection.SetString(
          &message, field,
          std::string(std::array{kToyBytes, 8, 1}[choice / 2 % 3], choice % 2));
    case FieldDescriptor::TYPE_STRING:
      return reflection.SetString(&message, field,
                                  std::string(ToySuites()[choice % 2].name));
    case FieldDescriptor::TYPE_ENUM:
      return reflection.SetEnumValue(&message, field, choice);
    case FieldDescriptor::TYPE_BOOL:
      return reflection.SetBool(&message, field, choice % 2 == 1);
    default:
      FAIL() << "extend Choose to " << field->name();
  }
}

class CacheKeyTest : public testing::Test {
 protected:
  // The keys of the operation's terms, or none if it is invalid.
  std::vector<CacheKey> Keys(const v1::Operation& operation,
                             std::string_view caller = "someone") const {
    std::pmr::monotonic_buffer_resource arena;
    Plan plan;
    std::vector<CacheKey> keys;
    if (Validate(operation, engine_.catalog(), false, arena, plan)) return keys;
    for (const Term& term : plan.terms) {
      keys.push_back(term.operand->Key(caller));
    }
    return keys;
  }

  // Whether two values of the field give valid operations with different keys.
  bool ChangesAKey(const FieldPath& path) const {
    for (v1::Operation operation : samples_) {
      std::set<std::vector<CacheKey>> seen;
      for (int choice = 0; choice < 10; ++choice) {
        Choose(operation, path, choice);
        seen.insert(Keys(operation));
      }
      seen.erase(std::vector<CacheKey>());
      if (seen.size() > 1) return true;
    }
    return false;
  }

  const std::vector<v1::Operation> samples_ = Samples();
  const Engine engine_{{.catalog = {.suites = ToySuites()}}};
};

TEST_F(CacheKeyTest, EveryFieldChangesAKeyUnlessItIsListed) {
  std::vector<FieldPath> paths;
  AddPaths(*v1::Operation::descriptor(), {}, paths);
  std::set<std::string> exempted;
  for (const FieldPath& path : paths) {
    const std::string name = absl::StrCat(
        path.back()->containing_type()->name(), ".", path.back()->name());
    if (std::ranges::count(kNotInKeys, name) > 0) {
      exempted.insert(name);
      continue;
    }
    std::string where;
    for (const auto* field : path) absl::StrAppend(&where, ".", field->name());
    EXPECT_TRUE(ChangesAKey(path)) << where << " is in no cache key";
  }
  EXPECT_EQ(exempted.size(), std::size(kNotInKeys));
}

TEST_F(CacheKeyTest, KindsOfOperandAndCallersHaveDifferentKeys) {
  std::set<CacheKey> keys;
  for (const char* caller : {"alice", "bob"}) {
    for (const v1::Operation& sample : samples_) {
      keys.insert(Keys(sample, caller).at(0));
    }
  }
  // Four points, their four pairings and a value, whichever call they are in.
  EXPECT_EQ(keys.size(), 2 * 9);
}

}  // namespace
}  // namespace pairingd::server
