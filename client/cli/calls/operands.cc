#include "client/cli/calls/operands.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/cli/calls/encodings.h"
#include "client/cli/calls/field_names.h"
#include "client/cli/calls/sum_text.h"
#include "client/cli/toolkit/coordinates.h"
#include "client/cli/toolkit/hex.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/number.h"
#include "client/cli/toolkit/text.h"
#include "client/client.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "google/protobuf/descriptor.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

// Enough for a sum that fills a message, in hex and in UTF-16.
constexpr size_t kMaxListMebibytes = 32;

// KECCAK-256, KECCAK_256 and KECCAK256 are one name.
std::string Unpunctuated(std::string_view text) {
  return absl::StrReplaceAll(text, {{"-", ""}, {"_", ""}});
}

}  // namespace

void OperandReader::Refuse(std::string_view name, std::string_view message) {
  status_.Update(BadOperand(name, message));
}

template <typename T>
T OperandReader::Take(absl::StatusOr<T> result, std::string_view name,
                      std::string_view hint) {
  if (result.ok()) return *std::move(result);
  Refuse(name, absl::StrCat(result.status().message(), hint));
  return T{};
}

bool OperandReader::Stops(std::string_view word, std::string_view name) {
  if (files_ == Files::kRefused && word.starts_with('@')) {
    Refuse(name, "cannot come from a file here");
  }
  return !status_.ok();
}

std::string OperandReader::Word(std::string_view word, std::string_view name) {
  if (Stops(word, name)) return "";
  absl::StatusOr<std::string> text = ReadWord(name, word);
  status_.Update(text.status());
  return std::move(text).value_or("");
}

std::string OperandReader::Bytes(std::string_view word, std::string_view name,
                                 HexKind kind) {
  return Take(ParseBytes(Word(word, name), kind), name);
}

template <typename Enum>
Enum OperandReader::Choice(const std::optional<std::string>& text,
                           std::string_view name) {
  if (!text.has_value()) return Enum{};
  const absl::StatusOr<int> number = ChooseEnumerator(
      name, *text, *google::protobuf::GetEnumDescriptor<Enum>());
  status_.Update(number.status());
  return static_cast<Enum>(number.value_or(0));
}

const v1::Suite* OperandReader::Suite() {
  if (status_.ok() && served_.suites().empty()) {
    absl::StatusOr<v1::ListSuitesResponse> list = client_.ListSuites();
    status_.Update(list.status());
    served_ = std::move(list).value_or(v1::ListSuitesResponse());
  }
  for (const v1::Suite& suite : served_.suites()) {
    if (status_.ok() && suite.name() == arguments_.suite) return &suite;
  }
  return nullptr;
}

OperandReader::Encoded OperandReader::EncodedPoint(std::string_view text,
                                                   std::string_view name,
                                                   v1::Group group,
                                                   std::string_view hint) {
  Encoded point;
  if (!IsList(text)) point.bytes = Take(ParseBytes(text), name, hint);
  const v1::Suite* const suite = Suite();
  if (suite == nullptr) return point;
  if (IsList(text)) {
    const protocols::Secret bytes =
        Take(ParseCoordinates(text, *suite, group), name);
    return {.bytes = std::string(bytes.view()),
            .encoding = v1::POINT_ENCODING_UNCOMPRESSED};
  }
  absl::StatusOr<PointForm> form = FormOfPoint(
      name, *suite, group, point.bytes.size(), arguments_.point_encoding);
  status_.Update(form.status());
  if (!form.ok()) return point;
  point.encoding = form->encoding;
  point.hint = std::move(form->hint);
  return point;
}

std::string OperandReader::Dst() {
  if (arguments_.dst_hex.has_value()) {
    if (arguments_.dst.has_value()) Refuse("--dst_hex", "cannot go with --dst");
    return Bytes(*arguments_.dst_hex, "--dst_hex", HexKind::kBytes);
  }
  std::string dst = arguments_.dst.value_or(std::string(kDefaultDst));
  status_.Update(CheckText("--dst", dst, {"--dst_hex", "--dst_hex @FILE"},
                           arguments_.literal, files_));
  return dst;
}

v1::HashFunction OperandReader::HashFunction(std::string_view dst) {
  if (!arguments_.hash.has_value()) {
    if (absl::StrContainsIgnoreCase(Unpunctuated(dst), "keccak256")) {
      Refuse("--hash",
             "the tag names KECCAK-256; give --hash keccak256, or sha256 if "
             "that is meant");
    }
    return v1::HASH_FUNCTION_UNSPECIFIED;
  }
  const absl::StatusOr<int> index =
      Choose("--hash", Unpunctuated(*arguments_.hash), {"sha256", "keccak256"});
  status_.Update(index.status());
  return index.value_or(0) == 0 ? v1::HASH_FUNCTION_UNSPECIFIED
                                : v1::HASH_FUNCTION_KECCAK_256;
}

v1::Point OperandReader::Hashed(std::string_view message,
                                const Operand& operand) {
  names_.Add(operand.field + ".hash.dst", "--dst");
  names_.Add(operand.field + ".hash.function", "--hash");
  if (!dst_.has_value()) dst_ = Dst();
  v1::Point point = client::HashedPoint(message, *dst_);
  point.mutable_hash()->set_function(HashFunction(*dst_));
  return point;
}

size_t OperandReader::ReadList(const std::vector<std::string_view>& items,
                               std::string_view name, Visitor visit) {
  size_t count = 0;
  for (const std::string_view item : items) {
    if (Stops(item, Entry(name, count))) break;
    const absl::StatusOr<std::string> text =
        item.starts_with('@')
            ? ReadText(Entry(name, count), item.substr(1), kMaxListMebibytes)
            : ReadWord(Entry(name, count), item);
    status_.Update(text.status());
    if (!text.ok()) break;
    const size_t before = count;
    for (std::string_view rest = *text; !rest.empty() && status_.ok();) {
      const std::string_view line = ConsumeItem(rest, "\r\n");
      if (!line.empty()) visit(line, Entry(name, count++));
    }
    if (count == before) Refuse(Entry(name, count), "no hex digits");
  }
  return count;
}

std::string OperandReader::Scalars(const std::vector<std::string_view>& items,
                                   size_t count, std::string_view name,
                                   std::string_view order) {
  const size_t width = order.size();
  const absl::StatusOr<protocols::ScalarField> field =
      protocols::ScalarField::Create(order);
  status_.Update(field.status());
  std::string scalars;
  const size_t found = ReadList(
      items, absl::StrCat(name, ", scalar"),
      [&](std::string_view text, std::string_view entry) {
        const Number number = Take(ParseNumber(text, width), entry);
        // Padding stops at the last point, so that memory stays bounded.
        if (scalars.size() == count * width) return;
        std::optional<protocols::Secret> k =
            Padded(number.magnitude.view(), width);
        if (!k.has_value()) {
          return Refuse(entry, absl::StrCat("is longer than the group order's ",
                                            width, " bytes"));
        }
        // The API's sums have no signs, so -k goes as r - k. A k that is not
        // below r goes as it is, for the server to refuse.
        if (number.negative &&
            (field->IsUnit(k->view()) || arguments_.allow_unreduced_scalars)) {
          k = field->Subtract("", k->view());
        }
        scalars.append(k->view());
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
  const SumText lists = Take(SplitSum(text), name);
  const v1::Suite* const suite = Suite();
  v1::Point point;
  v1::PointSum& sum = *point.mutable_sum();
  if (suite == nullptr) return point;
  size_t size = 0;
  const size_t count = ReadList(
      lists.points, name + ", point",
      [&](std::string_view item, std::string_view entry) {
        const Encoded next = EncodedPoint(item, entry, group);
        if (next.bytes.size() == 1) {
          Refuse(entry, "has one byte, but a sum takes only whole points");
        } else if (size == 0) {
          size = next.bytes.size();
          point.set_encoding(next.encoding);
          names_.Add(operand.field + ".sum.points", name + ", point",
                     next.hint);
        } else if (next.bytes.size() != size) {
          Refuse(entry, absl::StrCat("has ", next.bytes.size(),
                                     " bytes, but the first has ", size));
        } else if (next.encoding != point.encoding()) {
          Refuse(entry, "is not in the encoding of the first");
        }
        sum.mutable_points()->append(next.bytes);
      });
  if (!lists.scalars.empty()) {
    names_.Add(operand.field + ".sum.scalars", name + ", scalar");
    sum.set_scalars(Scalars(lists.scalars, count, name, suite->order()));
  }
  if (!lists.include.empty()) {
    names_.Add(operand.field + ".sum.include", name + ", include");
    sum.set_include(
        Bytes(lists.include[0], name + ", include", HexKind::kBytes));
  }
  return point;
}

v1::Point OperandReader::Point(const Operand& operand, v1::Group group) {
  const std::string& name = operand.name;
  names_.Add(operand.field, name);
  names_.Add(operand.field + ".encoding", "--point_encoding");
  std::string_view text = operand.text;
  const bool fixed = absl::ConsumePrefix(&text, "fixed:");
  v1::Point point;
  if (text == "generator") {
    point = client::Generator();
  } else if (absl::ConsumePrefix(&text, "sum:")) {
    point = Sum(text, operand, group);
  } else if (absl::ConsumePrefix(&text, "hash:")) {
    status_.Update(CheckText(name, text, {"hash_hex:HEX", "hash_hex:@FILE"},
                             arguments_.literal, files_));
    point = Hashed(text, operand);
  } else if (absl::ConsumePrefix(&text, "hash_hex:")) {
    point = Hashed(Bytes(text, name, HexKind::kMessage), operand);
  } else {
    Encoded encoded = EncodedPoint(
        Word(text, name), name, group,
        text.starts_with('@') ? ""
                              : "; a point is hex, base64:DATA, [x,y], "
                                "generator, hash:TEXT or sum:POINTS");
    names_.Add(operand.field, name, std::move(encoded.hint));
    point = client::EncodedPoint(encoded.bytes, encoded.encoding);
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

v1::Base OperandReader::Value(const Operand& operand, std::string_view hint) {
  const std::string bytes =
      Take(ParseBytes(Word(operand.text, operand.name)), operand.name, hint);
  const auto encoding =
      Choice<v1::Encoding>(arguments_.value_encoding, "--value_encoding");
  if (const v1::Suite* const suite = Suite()) {
    names_.Add(
        operand.field, operand.name,
        absl::StrCat(EncodingHint(*suite, bytes.size(), encoding), hint));
  }
  names_.Add(operand.field + ".value_encoding", "--value_encoding");
  return client::EncodedValue(bytes, encoding, Cache());
}

Number OperandReader::Signed(const Operand& operand) {
  names_.Add(operand.field, operand.name);
  const std::string text = Word(operand.text, operand.name);
  const v1::Suite* const suite = Suite();
  if (suite == nullptr) return {};
  return Take(ParseNumber(text, suite->order().size()), operand.name);
}

std::string OperandReader::Unsigned(const Operand& operand) {
  const Number number = Signed(operand);
  if (number.negative) {
    Refuse(operand.name, "can be negative only in multiply and product");
  }
  return std::string(number.magnitude.view());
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
