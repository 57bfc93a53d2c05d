// The reason and field of each refusal.

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "gtest/gtest.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/engine.h"
#include "server/testing/toy_suite.h"

namespace pairingd::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using ::testing::HasSubstr;
using ::testing::Not;

class ValidateTest : public testing::Test {
 protected:
  v1::Result Run(const v1::Operation& operation) {
    Operations operations;
    *operations.Add() = operation;
    return engine_.Run("someone", operations)[0];
  }

  std::string Blame(const v1::Operation& operation) {
    const v1::Result result = Run(operation);
    if (!result.has_error()) return "OK";
    EXPECT_EQ(result.error().code(), 3);
    return absl::StrCat(result.error().reason(), " ", result.error().field());
  }

  // Spoils each message and enum below `message`, in turn.
  void SpoilEverything(const v1::Operation& root, Message& message,
                       const std::string& path) {
    const auto& reflection = *message.GetReflection();
    reflection.MutableUnknownFields(&message)->AddVarint(99, 1);
    EXPECT_EQ(Blame(root), "UNKNOWN_FIELD " + path);
    reflection.MutableUnknownFields(&message)->Clear();

    for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
      const FieldDescriptor* field = message.GetDescriptor()->field(i);
      // Paths start below the operation, as in a call of its own.
      const std::string child =
          &message == &root
              ? ""
              : absl::StrCat(path, path.empty() ? "" : ".", field->name());
      if (field->enum_type() != nullptr) {
        const int number = reflection.GetEnumValue(message, field);
        reflection.SetEnumValue(&message, field, 99);
        EXPECT_EQ(Blame(root), "UNKNOWN_ENUM_VALUE " + child);
        reflection.SetEnumValue(&message, field, number);
      } else if (field->message_type() != nullptr && field->is_repeated()) {
        SpoilEverything(root,
                        *reflection.MutableRepeatedMessage(&message, field, 0),
                        child + "[0]");
      } else if (field->message_type() != nullptr &&
                 reflection.HasField(message, field)) {
        SpoilEverything(root, *reflection.MutableMessage(&message, field),
                        child);
      }
    }
  }

  Engine engine_{{.catalog = {.suites = ToySuites()}}};
};

TEST_F(ValidateTest, NamesTheReasonAndTheField) {
  // clang-format off
  constexpr std::string_view kCases[][2] = {
      {"", "MISSING_FIELD request"},
      {"pair {}", "MISSING_FIELD suite"},
      {"pair {suite: 'toy'}", "UNKNOWN_SUITE suite"},
      {"pair {suite: 'toy-broken'}", "BROKEN_SUITE suite"},
      {"pair {$S g1 $G}", "MISSING_FIELD g2"},
      {"pair {$S g1 {generator: false}}", "MISSING_FIELD g1.generator"},
      {"pair {$S g1 {hash {message: 'm'}}}", "MISSING_FIELD g1.hash.dst"},
      {"pair {$S g1 {hash {dst: 'd'}} g2 $G}", "OK"},
      {"pair {$S g1 $G g2 $G encoding: ENCODING_T6}", "UNSUPPORTED_ENCODING encoding"},
      {"pair {$S g1 {encoded: $0 encoding: POINT_ENCODING_EIP2537}}", "UNSUPPORTED_ENCODING g1.encoding"},
      {"pair {$S g1 {encoded: ''} g2 $G}", "WRONG_LENGTH g1"},
      {"pair {$S g1 {encoded: $2} g2 {encoded: $3}}", "POINT_MALFORMED g1"},
      {"pair {$S g1 $G g2 {encoded: $3}}", "POINT_NOT_ON_CURVE g2"},
      {"pair {$S g1 $G g2 {encoded: $4 fixed: true}}", "POINT_NOT_IN_SUBGROUP g2"},
      // A cached point does not vouch for its bytes in another encoding.
      {"pair {$S g1 {encoded: $0 fixed: true} g2 $G}", "OK"},
      {"pair {$S g1 {encoded: $0 fixed: true encoding: POINT_ENCODING_UNCOMPRESSED} g2 $G}", "WRONG_LENGTH g1"},
      {"blind {$S exponents: 'k'}", "MISSING_FIELD base"},
      {"blind {$S $B}", "MISSING_FIELD exponents"},
      {"blind {$S $B exponents: ['k', '']}", "WRONG_LENGTH exponents[1]"},
      {"blind {$S $B exponents: '12345678'}", "SCALAR_NOT_REDUCED exponents[0]"},
      {"blind {$S $B exponents: '12345678' allow {unreduced_scalars: true}}", "OK"},
      {"blind {$S $B exponents: '12345678901234567' allow {unreduced_scalars: true}}", "WRONG_LENGTH exponents[0]"},
      {"blind {$S base {value: 'v'} exponents: 'k'}", "WRONG_LENGTH base.value"},
      {"blind {$S base {value: $0} exponents: 'k'}", "OK"},
      {"blind {$S base {value: $0 value_encoding: ENCODING_FULL} exponents: 'k'}", "WRONG_LENGTH base.value"},
      {"blind {$S base {value: $0 value_encoding: ENCODING_BLST}}", "UNSUPPORTED_ENCODING base.value_encoding"},
      {"product {$S}", "MISSING_FIELD factors"},
      {"product {$S factors {$B exponent: ''}}", "WRONG_LENGTH factors[0].exponent"},
      {"product {$S factors {$B} factors {base {value: $2}}}", "VALUE_MALFORMED factors[1].base.value"},
      {"check {$S right {$B}}", "MISSING_FIELD left"},
      {"check {$S left {$B} right {base {value: $4}}}", "VALUE_NOT_IN_SUBGROUP right[0].base.value"},
      {"multiply {$S terms {point $G}}", "MISSING_FIELD group"},
      {"multiply {suite: 'toy-symmetric' terms {point $G}}", "OK"},
      {"multiply {$S group: GROUP_G1}", "MISSING_FIELD terms"},
      {"multiply {$S group: GROUP_G1 terms {}}", "MISSING_FIELD terms[0].point"},
      {"multiply {$S group: GROUP_G2 terms {point $G scalar: ''}}", "WRONG_LENGTH terms[0].scalar"},
  };
  // clang-format on
  for (const auto& [text, blame] : kCases) {
    EXPECT_EQ(Blame(ParseToyOperation(text)), blame) << text;
  }
}

TEST_F(ValidateTest, RefusesAnUnknownFieldOrEnumNumberAnywhere) {
  for (const std::string_view text : {
           "pair {$S g1 {encoded: $0} g2 {hash {dst: 'd'}} allow {}}",
           "blind {$S $B exponents: 'k' allow {}}",
           "product {$S factors {base {value: $0}} allow {}}",
           "check {$S left {$B} right {$B} allow {}}",
           "multiply {$S group: GROUP_G1 terms {point $G} allow {}}",
       }) {
    v1::Operation operation = ParseToyOperation(text);
    ASSERT_EQ(Blame(operation), "OK");
    SpoilEverything(operation, operation, "");
  }
}

TEST_F(ValidateTest, SuiteErrorsSayWhatToDoAndQuoteNothing) {
  const auto message = [&](std::string_view text) {
    return Run(ParseToyOperation(text)).error().message();
  };
  EXPECT_THAT(
      message("pair {suite: 'canary'}"),
      testing::AllOf(HasSubstr("toy-g1-lines, toy-g2-lines, toy-symmetric, and "
                               "the broken toy-broken"),
                     Not(HasSubstr("canary"))));
  EXPECT_THAT(message("pair {suite: 'toy-broken'}"),
              HasSubstr("--allow_broken_suites"));
}

}  // namespace
}  // namespace pairingd::server
