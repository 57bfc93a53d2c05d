#include "client/cli/calls/operands.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/hex.h"
#include "client/cli/toolkit/input.h"
#include "client/client.h"
#include "client/errors.h"
#include "google/protobuf/descriptor.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

absl::Status FieldNames::Reworded(const absl::Status& status) const {
  v1::Error error = client::ToError(status);
  if (error.reason().empty()) return status;
  const std::string& field = error.field();
  const std::string_view cause =
      absl::StripPrefix(status.message(), field + ": ");

  std::string prefix = field.empty() ? "" : field + ": ";
  if (field == "suite" || field == "encoding") prefix = "--" + prefix;
  // The name of the innermost enclosing field that has one.
  for (const auto& [path, name] : names_) {
    if (field == path || field.starts_with(path + ".")) prefix = name + ": ";
  }
  error.set_message(
      absl::StrCat(prefix, absl::StrReplaceAll(cause, {{"allow.", "--allow_"}}),
                   " (", error.reason(), ")"));
  return client::ToStatus(error);
}

std::string ShortName(std::string_view enumerator) {
  return absl::AsciiStrToLower(enumerator.substr(enumerator.rfind('_') + 1));
}

void OperandReader::Refuse(std::string_view name, std::string_view message) {
  status_.Update(BadOperand(name, message));
}

std::string OperandReader::Hex(std::string_view text, std::string_view name,
                               HexKind kind) {
  if (files_ == Files::kRefused && text.starts_with('@')) {
    Refuse(name, "cannot come from a file here");
  }
  if (!status_.ok()) return "";
  const absl::StatusOr<std::string> result = ReadHex(name, text, kind);
  status_.Update(result.status());
  return result.value_or("");
}

template <typename Enum>
Enum OperandReader::Choice(const std::optional<std::string>& text,
                           std::string_view name) {
  if (!text.has_value()) return Enum{};
  const auto* type = google::protobuf::GetEnumDescriptor<Enum>();
  std::vector<std::string> choices;
  for (int i = 1; i < type->value_count(); ++i) {  // The first is UNSPECIFIED.
    choices.push_back(ShortName(type->value(i)->name()));
  }
  const absl::StatusOr<int> index =
      Choose(name, absl::StrReplaceAll(*text, {{"-", ""}}), choices);
  status_.Update(index.status());
  return static_cast<Enum>(index.ok() ? type->value(1 + *index)->number() : 0);
}

v1::PointEncoding OperandReader::EncodingOfSize(size_t size, v1::Group group,
                                                std::string_view name) {
  // A single byte can only be the identity, in the suite's default encoding.
  if (!status_.ok() || size == 1) return v1::POINT_ENCODING_UNSPECIFIED;
  if (served_.suites().empty()) {
    absl::StatusOr<v1::ListSuitesResponse> list = client_.ListSuites();
    status_.Update(list.status());
    served_ = std::move(list).value_or(v1::ListSuitesResponse());
  }
  std::vector<std::string> sizes;
  for (const v1::Suite& suite : served_.suites()) {
    if (suite.name() != arguments_.suite) continue;
    for (const v1::PointEncodingSize& listed : suite.point_encodings()) {
      const size_t expected = group == v1::GROUP_G1 ? listed.g1_size_bytes()
                                                    : listed.g2_size_bytes();
      if (expected == size) return listed.encoding();
      sizes.push_back(absl::StrCat(expected));
    }
  }
  // The server itself will say why it does not serve this suite.
  if (sizes.empty()) return v1::POINT_ENCODING_UNSPECIFIED;
  Refuse(name, absl::StrCat("a ", group == v1::GROUP_G1 ? "G1" : "G2",
                            " point of ", arguments_.suite, " has ",
                            Alternatives(sizes), " bytes, not ", size));
  return v1::POINT_ENCODING_UNSPECIFIED;
}

v1::Point OperandReader::Point(const Operand& operand, v1::Group group) {
  names_.Add(operand.field, operand.name);
  names_.Add(operand.field + ".hash.dst", "--dst");
  std::string_view text = operand.text;
  const bool fixed = absl::ConsumePrefix(&text, "fixed:");
  v1::Point point;
  if (text == "generator") {
    point = client::Generator();
  } else if (absl::ConsumePrefix(&text, "hash:")) {
    point = client::HashedPoint(text, arguments_.dst);
  } else if (absl::ConsumePrefix(&text, "hash_hex:")) {
    point = client::HashedPoint(Hex(text, operand.name, HexKind::kBytes),
                                arguments_.dst);
  } else {
    if (!text.starts_with('@')) {
      const absl::Status hex = ParseHex(text, HexKind::kBytes).status();
      if (!hex.ok()) {
        Refuse(operand.name,
               absl::StrCat(hex.message(),
                            "; a point is hex, generator or hash:TEXT"));
      }
    }
    const std::string bytes = Hex(text, operand.name, HexKind::kBytes);
    point = client::EncodedPoint(
        bytes, EncodingOfSize(bytes.size(), group, operand.name));
  }
  point.set_fixed(fixed);
  return point;
}

v1::Base OperandReader::Pairing(Operand g1, Operand g2) {
  g1.field += ".pairing.g1";
  g2.field += ".pairing.g2";
  v1::Point p = Point(g1, v1::GROUP_G1);
  v1::Point q = Point(g2, v1::GROUP_G2);
  return client::Pairing(std::move(p), std::move(q), Cache());
}

v1::Base OperandReader::Value(const Operand& operand) {
  names_.Add(operand.field, operand.name);
  names_.Add(operand.field + ".value_encoding", "--value_encoding");
  const std::string bytes = Hex(operand.text, operand.name, HexKind::kBytes);
  const auto encoding =
      Choice<v1::Encoding>(arguments_.value_encoding, "--value_encoding");
  return client::EncodedValue(bytes, encoding, Cache());
}

std::string OperandReader::Number(const Operand& operand) {
  names_.Add(operand.field, operand.name);
  return Hex(operand.text, operand.name, HexKind::kInteger);
}

v1::Encoding OperandReader::ValueEncoding() {
  return Choice<v1::Encoding>(arguments_.encoding, "--encoding");
}

v1::PointEncoding OperandReader::PointEncoding() {
  return Choice<v1::PointEncoding>(arguments_.encoding, "--encoding");
}

v1::CachePolicy OperandReader::Cache() {
  return Choice<v1::CachePolicy>(arguments_.cache, "--cache");
}

}  // namespace pairingd::cli
