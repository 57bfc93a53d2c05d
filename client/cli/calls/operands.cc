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
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/hex.h"
#include "client/cli/toolkit/input.h"
#include "client/client.h"
#include "client/errors.h"
#include "google/protobuf/descriptor.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

// Enough for a sum that fills a message, in hex and in UTF-16.
constexpr size_t kMaxListMebibytes = 32;

// The items of each list in POINTS[,scalars=NUMBERS][,include=HEX].
struct SumText {
  std::vector<std::string_view> points;
  std::vector<std::string_view> scalars;
  std::vector<std::string_view> include;
};

absl::StatusOr<SumText> SplitSum(std::string_view text) {
  SumText sum;
  std::vector<std::string_view>* list = &sum.points;
  for (std::string_view item : absl::StrSplit(text, ',')) {
    item = absl::StripAsciiWhitespace(item);
    const bool scalars = absl::ConsumePrefix(&item, "scalars=");
    if (scalars || absl::ConsumePrefix(&item, "include=")) {
      list = scalars ? &sum.scalars : &sum.include;
      if (!list->empty()) {
        return absl::InvalidArgumentError(
            absl::StrCat(scalars ? "scalars" : "include", "= is given twice"));
      }
    } else if (!item.starts_with('@') && absl::StrContains(item, '=')) {
      return absl::InvalidArgumentError(
          "after its points, a sum takes only ,scalars= and ,include=");
    }
    list->push_back(item);
  }
  if (sum.points.empty()) {
    return absl::InvalidArgumentError("a sum starts with its points");
  }
  if (sum.include.size() > 1) {
    return absl::InvalidArgumentError(
        "include= takes one string of hex, with a bit for each point");
  }
  return sum;
}

// The name of a list's entry, counting from 1 as the options do.
std::string Entry(std::string_view list, size_t index) {
  return absl::StrCat(list, " #", index + 1);
}

}  // namespace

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
    std::string_view rest = field;
    if (size_t index = 0; absl::ConsumePrefix(&rest, path + "[") &&
                          absl::ConsumeSuffix(&rest, "]") &&
                          absl::SimpleAtoi(rest, &index)) {
      prefix = Entry(name, index) + ": ";
    }
  }
  error.set_message(
      absl::StrCat(prefix, absl::StrReplaceAll(cause, {{"allow.", "--allow_"}}),
                   " (", error.reason(), ")"));
  return client::ToStatus(error);
}

std::string ShortName(std::string_view enumerator) {
  // Only the names of points' encodings have several words.
  if (!absl::ConsumePrefix(&enumerator, "POINT_ENCODING_")) {
    enumerator.remove_prefix(enumerator.rfind('_') + 1);
  }
  return absl::AsciiStrToLower(enumerator);
}

void OperandReader::Refuse(std::string_view name, std::string_view message) {
  status_.Update(BadOperand(name, message));
}

bool OperandReader::Stops(std::string_view text, std::string_view name) {
  if (files_ == Files::kRefused && text.starts_with('@')) {
    Refuse(name, "cannot come from a file here");
  }
  return !status_.ok();
}

std::string OperandReader::Hex(std::string_view text, std::string_view name,
                               HexKind kind) {
  if (Stops(text, name)) return "";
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
  // A hyphen is an underscore, or else means nothing, as in "EIP-2537".
  std::string typed = absl::StrReplaceAll(*text, {{"-", "_"}});
  if (!Choose(name, typed, choices).ok()) {
    typed = absl::StrReplaceAll(*text, {{"-", ""}});
  }
  const absl::StatusOr<int> index = Choose(name, typed, choices);
  status_.Update(index.status());
  return static_cast<Enum>(index.ok() ? type->value(1 + *index)->number() : 0);
}

const v1::Suite& OperandReader::Suite() {
  if (status_.ok() && served_.suites().empty()) {
    absl::StatusOr<v1::ListSuitesResponse> list = client_.ListSuites();
    status_.Update(list.status());
    served_ = std::move(list).value_or(v1::ListSuitesResponse());
  }
  for (const v1::Suite& suite : served_.suites()) {
    if (suite.name() == arguments_.suite) return suite;
  }
  return v1::Suite::default_instance();
}

v1::PointEncoding OperandReader::EncodingOfSize(size_t size, v1::Group group,
                                                std::string_view name) {
  if (arguments_.point_encoding.has_value()) {
    return Choice<v1::PointEncoding>(arguments_.point_encoding,
                                     "--point_encoding");
  }
  // A suite lists its own forms before those of the same lengths.
  std::vector<std::string> sizes;
  for (const v1::PointEncodingSize& listed : Suite().point_encodings()) {
    const size_t expected =
        group == v1::GROUP_G1 ? listed.g1_size_bytes() : listed.g2_size_bytes();
    if (expected == size) return listed.encoding();
    std::string text = absl::StrCat(expected);
    if (std::ranges::count(sizes, text) == 0) sizes.push_back(std::move(text));
  }
  if (sizes.empty()) return v1::POINT_ENCODING_UNSPECIFIED;
  Refuse(name, absl::StrCat("a ", group == v1::GROUP_G1 ? "G1" : "G2",
                            " point of ", arguments_.suite, " has ",
                            Alternatives(sizes), " bytes, not ", size));
  return v1::POINT_ENCODING_UNSPECIFIED;
}

size_t OperandReader::ReadList(const std::vector<std::string_view>& items,
                               std::string_view name, HexKind kind,
                               Visitor visit) {
  size_t count = 0;
  for (const std::string_view item : items) {
    if (Stops(item, Entry(name, count))) break;
    absl::StatusOr<std::string> text = std::string(item);
    if (item.starts_with('@')) {
      text = ReadText(Entry(name, count), item.substr(1), kMaxListMebibytes);
      status_.Update(text.status());
      if (!text.ok()) break;
    }
    const size_t before = count;
    for (const std::string_view line : absl::StrSplit(
             *text, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
      const std::string entry = Entry(name, count++);
      const absl::StatusOr<std::string> bytes = ParseHex(line, kind);
      if (bytes.ok()) {
        visit(*bytes, entry);
      } else {
        Refuse(entry, bytes.status().message());
      }
      if (!status_.ok()) break;
    }
    if (count == before) Refuse(Entry(name, count), "no hex digits");
  }
  return count;
}

std::string OperandReader::Scalars(const std::vector<std::string_view>& items,
                                   size_t count, std::string_view name) {
  const size_t width = Suite().order().size();
  std::string scalars;
  const size_t found = ReadList(
      items, absl::StrCat(name, ", scalar"), HexKind::kInteger,
      [&](std::string_view number, std::string_view entry) {
        // Padding stops at the last point, so that memory stays bounded.
        if (scalars.size() == count * width) return;
        while (number.size() > width && number.front() == '\0') {
          number.remove_prefix(1);
        }
        if (number.size() > width) {
          return Refuse(entry, absl::StrCat("is longer than the group order's ",
                                            width, " bytes"));
        }
        scalars.append(width - number.size(), '\0').append(number);
      });
  if (found != count) {
    Refuse(name, absl::StrCat("a sum takes one scalar for each point, not ",
                              found, " for ", count));
  }
  return scalars;
}

v1::Point OperandReader::Sum(std::string_view text, const Operand& operand,
                             v1::Group group) {
  const std::string& name = operand.name;
  names_.Add(operand.field + ".sum.points", name + ", point");
  names_.Add(operand.field + ".sum.scalars", name + ", scalar");
  names_.Add(operand.field + ".sum.include", name + ", include");
  v1::Point point;
  const absl::StatusOr<SumText> lists = SplitSum(text);
  if (!lists.ok()) {
    Refuse(name, lists.status().message());
    return point;
  }
  v1::PointSum& sum = *point.mutable_sum();
  size_t size = 0;
  const size_t count = ReadList(
      lists->points, name + ", point", HexKind::kBytes,
      [&](std::string_view bytes, std::string_view entry) {
        if (size == 0) {
          size = bytes.size();
          point.set_encoding(EncodingOfSize(size, group, entry));
        } else if (bytes.size() != size) {
          Refuse(entry, absl::StrCat("has ", bytes.size(),
                                     " bytes, but the first has ", size));
        }
        sum.mutable_points()->append(bytes);
      });
  if (!lists->scalars.empty()) {
    sum.set_scalars(Scalars(lists->scalars, count, name));
  }
  if (!lists->include.empty()) {
    sum.set_include(
        Hex(lists->include[0], name + ", include", HexKind::kBytes));
  }
  return point;
}

v1::Point OperandReader::Point(const Operand& operand, v1::Group group) {
  names_.Add(operand.field, operand.name);
  names_.Add(operand.field + ".hash.dst", "--dst");
  names_.Add(operand.field + ".encoding", "--point_encoding");
  std::string_view text = operand.text;
  const bool fixed = absl::ConsumePrefix(&text, "fixed:");
  v1::Point point;
  if (text == "generator") {
    point = client::Generator();
  } else if (absl::ConsumePrefix(&text, "sum:")) {
    point = Sum(text, operand, group);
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
               absl::StrCat(
                   hex.message(),
                   "; a point is hex, generator, hash:TEXT or sum:POINTS"));
      }
    }
    const std::string bytes = Hex(text, operand.name, HexKind::kBytes);
    point = client::EncodedPoint(bytes);
    // A single byte can only be the identity, in the suite's default encoding.
    if (bytes.size() != 1 || arguments_.point_encoding.has_value()) {
      point.set_encoding(EncodingOfSize(bytes.size(), group, operand.name));
    }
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
