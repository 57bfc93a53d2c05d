#include "tests/faults/form.h"

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/requests.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/faults/base_field.h"
#include "tests/support/vectors.h"

namespace pairingd::test {

using client::EncodedPoint;
using client::Generator;
using client::MakeFactor;
using client::MakeTerm;
using client::Pairing;

Form::Form(const SuiteVectors& suite, std::string name)
    : suite_(suite),
      field_bytes_(BaseField(suite).bytes()),
      name_(std::move(name)) {}

PointForm::PointForm(const SuiteVectors& suite, v1::Group group,
                     v1::PointEncoding encoding)
    : Form(suite, absl::StrCat(v1::Group_Name(group), " ",
                               v1::PointEncoding_Name(encoding))),
      group_(group),
      encoding_(encoding) {}

std::vector<PointForm> PointForm::All(const SuiteVectors& suite) {
  std::vector<PointForm> forms;
  for (const v1::PointEncoding encoding : PointEncodings(suite)) {
    forms.emplace_back(suite, v1::GROUP_G1, encoding);
    if (suite.g1 != suite.g2) forms.emplace_back(suite, v1::GROUP_G2, encoding);
  }
  return forms;
}

std::string PointForm::FromCoordinates(std::string_view xy) const {
  if (encoding_ == v1::POINT_ENCODING_EIP2537 || arkworks() ||
      suite_.suite == "bn254") {
    return FromUncompressed(suite_, xy, encoding_);
  }
  std::string bytes(compressed() ? xy.substr(0, xy.size() / 2) : xy);
  if (HasZcashFlags(suite_)) {
    if (compressed()) bytes[0] |= '\x80';
  } else {
    bytes.insert(0, compressed() ? "\2" : "\4");
  }
  return bytes;
}

v1::Operation PointForm::Sum(std::vector<v1::Term> terms) const {
  auto request =
      client::MakeMultiplyRequest(suite_.suite, group_, std::move(terms));
  request.set_encoding(encoding_);
  return Lenient(request);
}

v1::Operation PointForm::Multiple(std::string_view k) const {
  return Sum({MakeTerm(Generator(), k)});
}

v1::Operation PointForm::Echo(std::string_view bytes) const {
  return Sum({MakeTerm(EncodedPoint(bytes, encoding_))});
}

std::vector<v1::Operation> PointForm::IdleUses(std::string_view bytes) const {
  const v1::Point point = EncodedPoint(bytes, encoding_);
  std::vector<v1::Operation> uses = {
      Sum({MakeTerm(point, kZero)}),
      Sum({MakeTerm(point), client::Negated(MakeTerm(point))})};
  for (const v1::Group side : {v1::GROUP_G1, v1::GROUP_G2}) {
    if (side != group_ && suite_.g1 != suite_.g2) continue;
    const auto paired_with = [&](const v1::Point& other) {
      return side == v1::GROUP_G1 ? Pairing(point, other)
                                  : Pairing(other, point);
    };
    const v1::Base base = paired_with(Generator());
    const v1::Base one = paired_with(EncodedPoint(IdentityPoint(
        suite_, side == v1::GROUP_G1 ? v1::GROUP_G2 : v1::GROUP_G1)));
    const std::string& suite = suite_.suite;
    uses.insert(
        uses.end(),
        {Lenient(client::MakePairRequest(suite, one.pairing().g1(),
                                         one.pairing().g2())),
         Lenient(client::MakeBlindRequest(suite, base, {std::string(kZero)})),
         Lenient(client::MakeCheckRequest(suite, {MakeFactor(base)},
                                          {MakeFactor(base)}))});
  }
  return uses;
}

size_t PointForm::Stride() const {
  return encoding_ == v1::POINT_ENCODING_EIP2537 ? 64 : field_bytes_;
}

size_t PointForm::Offset(std::string_view bytes, size_t i) const {
  const size_t prefix = bytes.size() % Stride();
  return prefix + (i + 1) * Stride() - field_bytes_;
}

size_t PointForm::Count(std::string_view bytes) const {
  return bytes.size() / Stride();
}

std::string PointForm::Get(std::string_view bytes, size_t i) const {
  std::string element(bytes.substr(Offset(bytes, i), field_bytes_));
  if (arkworks()) std::ranges::reverse(element);
  return element;
}

std::string PointForm::With(std::string bytes, size_t i,
                            std::string element) const {
  if (arkworks()) {
    std::ranges::reverse(element);
  } else if (FlagBits(suite_) != 0 && compressed() && i == 0 &&
             (element[0] & FlagBits(suite_)) == 0) {
    element[0] |= '\x80';
  }
  return bytes.replace(Offset(bytes, i), field_bytes_, element);
}

ValueForm::ValueForm(const SuiteVectors& suite, v1::Encoding encoding)
    : Form(suite, v1::Encoding_Name(encoding)), encoding_(encoding) {}

std::vector<ValueForm> ValueForm::All(const SuiteVectors& suite) {
  std::vector<ValueForm> forms;
  for (const v1::Encoding encoding : ValueEncodings(suite)) {
    forms.emplace_back(suite, encoding);
  }
  return forms;
}

v1::Operation ValueForm::Product(std::vector<v1::Factor> factors) const {
  auto request = client::MakeProductRequest(suite_.suite, std::move(factors));
  request.set_encoding(encoding_);
  return Lenient(request);
}

v1::Operation ValueForm::Multiple(std::string_view k) const {
  return Product({MakeFactor(Pairing(Generator(), Generator()), k)});
}

v1::Operation ValueForm::Echo(std::string_view bytes) const {
  return Product({MakeFactor(client::EncodedValue(bytes, encoding_))});
}

std::vector<v1::Operation> ValueForm::IdleUses(std::string_view bytes) const {
  const v1::Base base = client::EncodedValue(bytes, encoding_);
  const v1::Factor factor = MakeFactor(base);
  return {Product({MakeFactor(base, kZero)}),
          Product({factor, client::Inverted(factor)}),
          Lenient(client::MakeBlindRequest(suite_.suite, base, {suite_.order})),
          Lenient(client::MakeCheckRequest(suite_.suite, {factor}, {factor}))};
}

std::string ValueForm::Reordered(std::string element) const {
  if (encoding_ == v1::ENCODING_ARKWORKS) std::ranges::reverse(element);
  return element;
}

size_t ValueForm::Count(std::string_view bytes) const {
  return bytes.size() / field_bytes_;
}

std::string ValueForm::Get(std::string_view bytes, size_t i) const {
  return Reordered(std::string(bytes.substr(i * field_bytes_, field_bytes_)));
}

std::string ValueForm::With(std::string bytes, size_t i,
                            std::string element) const {
  return bytes.replace(i * field_bytes_, field_bytes_,
                       Reordered(std::move(element)));
}

Case Answers(std::string name, const v1::Operation& operation,
             std::string_view bytes) {
  v1::Result expected;
  if (operation.has_pair()) expected.mutable_pair()->set_value(bytes);
  if (operation.has_product()) expected.mutable_product()->set_value(bytes);
  if (operation.has_multiply()) expected.mutable_multiply()->set_point(bytes);
  return {std::move(name), operation, expected};
}

std::string BytesOf(const v1::Result& result) {
  if (result.has_product()) return result.product().value();
  if (result.has_multiply()) return result.multiply().point();
  throw std::runtime_error(result.ShortDebugString());
}

}  // namespace pairingd::test
