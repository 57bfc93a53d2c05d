#include "client/cli/toolkit/coordinates.h"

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
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/cli/toolkit/hex.h"
#include "client/cli/toolkit/number.h"
#include "client/protocols/local/secret.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

using protocols::Secret;

// One big-endian integer, or a pair of them.
using Coordinate = std::vector<Secret>;

absl::Status Malformed() {
  return absl::InvalidArgumentError(
      "a list of coordinates is [x, y] or [x, y, 1], with a pair for each in "
      "G2, and its numbers are decimal or start with 0x");
}

bool Consume(std::string_view& text, std::string_view token) {
  text = absl::StripLeadingAsciiWhitespace(text);
  return absl::ConsumePrefix(&text, token);
}

absl::StatusOr<Secret> ConsumeInteger(std::string_view& text) {
  const std::string_view quote = Consume(text, "\"")  ? "\""
                                 : Consume(text, "'") ? "'"
                                                      : "";
  const std::string_view word(
      text.begin(), std::ranges::find_if_not(text, absl::ascii_isalnum));
  text.remove_prefix(word.size());
  if (!absl::ConsumePrefix(&text, quote)) return Malformed();
  if (!absl::StartsWithIgnoreCase(word, "0x")) {
    absl::StatusOr<Secret> integer = ParseDecimal(word);
    return integer.ok() ? integer : Malformed();
  }
  absl::StatusOr<std::string> bytes = ParseHex(word, HexKind::kInteger);
  if (!bytes.ok()) return Malformed();
  return Secret::Take(*bytes);
}

absl::StatusOr<Coordinate> ConsumeCoordinate(std::string_view& text) {
  const bool pair = Consume(text, "[");
  Coordinate coordinate;
  ASSIGN_OR_RETURN(coordinate.emplace_back(), ConsumeInteger(text));
  if (!pair) return coordinate;
  if (!Consume(text, ",")) return Malformed();
  ASSIGN_OR_RETURN(coordinate.emplace_back(), ConsumeInteger(text));
  if (!Consume(text, "]")) return Malformed();
  return coordinate;
}

// Two or three coordinates of one shape.
absl::StatusOr<std::vector<Coordinate>> ParseList(std::string_view text) {
  std::vector<Coordinate> list;
  while (list.size() < 3 && Consume(text, list.empty() ? "[" : ",")) {
    ASSIGN_OR_RETURN(list.emplace_back(), ConsumeCoordinate(text));
    if (list.back().size() != list.front().size()) return Malformed();
  }
  if (list.size() < 2 || !Consume(text, "]") ||
      !absl::StripAsciiWhitespace(text).empty()) {
    return Malformed();
  }
  return list;
}

// Whether `coordinate`, whose c0 comes last, is the integer `small`.
bool Equals(const Coordinate& coordinate, char small) {
  const std::optional<Secret> c0 = Padded(coordinate.back().view(), 1);
  return c0.has_value() && c0->view()[0] == small &&
         (coordinate.size() == 1 || Padded(coordinate[0].view(), 0));
}

// The two coordinates with c1 before c0, or zeros for the identity.
absl::StatusOr<std::vector<Coordinate>> Affine(std::vector<Coordinate> list) {
  if (list.size() == 2) return list;
  for (Coordinate& coordinate : list) std::ranges::reverse(coordinate);
  const Coordinate &x = list[0], &y = list[1], &z = list[2];
  if (Equals(x, 0) && Equals(y, 1) && Equals(z, 0)) return std::vector{x, x};
  if (!Equals(z, 1)) {
    return absl::InvalidArgumentError(
        "its third coordinate is not 1; give the affine point");
  }
  if (Equals(x, 0) && Equals(y, 0)) {
    return absl::InvalidArgumentError("is not a point of the group");
  }
  return std::vector{x, y};
}

// Zero if the suite does not list that encoding.
size_t UncompressedSize(const v1::Suite& suite, v1::Group group) {
  const auto& forms = suite.point_encodings();
  const auto form = std::ranges::find(forms, v1::POINT_ENCODING_UNCOMPRESSED,
                                      &v1::PointEncodingSize::encoding);
  if (form == forms.end()) return 0;
  return group == v1::GROUP_G1 ? form->g1_size_bytes() : form->g2_size_bytes();
}

}  // namespace

bool IsList(std::string_view text) { return Consume(text, "["); }

absl::StatusOr<ListedPoint> ParseCoordinates(std::string_view text,
                                             const v1::Suite& suite) {
  ASSIGN_OR_RETURN(std::vector<Coordinate> list, ParseList(text));
  ASSIGN_OR_RETURN(list, Affine(std::move(list)));
  const size_t degree = list[0].size();
  const v1::Group group = degree == 1 ? v1::GROUP_G1 : v1::GROUP_G2;
  const size_t size = UncompressedSize(suite, group);
  if (size == 0 || (suite.symmetric() && degree != 1)) {
    return absl::InvalidArgumentError(
        absl::StrCat("no point of ", suite.name(), " has such coordinates"));
  }

  // See "Points" in docs/wire-format.md.
  const bool has_tag = size % 2 != 0;
  const bool has_flags = suite.name().starts_with("bls12-");
  if (Equals(list[0], 0) && Equals(list[1], 0)) {
    Secret identity(has_tag ? 1 : size);
    if (has_flags) identity.data()[0] = 0x40;
    return ListedPoint{group, std::move(identity)};
  }
  Secret bytes(has_tag ? "\x04" : "");
  for (const Coordinate& coordinate : list) {
    for (const Secret& integer : coordinate) {
      std::optional<Secret> element = Padded(integer.view(), size / 2 / degree);
      if (!element.has_value() || (has_flags && element->data()[0] >= 0x20)) {
        return absl::InvalidArgumentError(
            absl::StrCat("a coordinate is too large for ", suite.name()));
      }
      bytes = Secret::Join({bytes.view(), element->view()});
    }
  }
  return ListedPoint{group, std::move(bytes)};
}

absl::StatusOr<Secret> ParseCoordinates(std::string_view text,
                                        const v1::Suite& suite,
                                        v1::Group group) {
  ASSIGN_OR_RETURN(ListedPoint point, ParseCoordinates(text, suite));
  if (point.group == group || suite.symmetric()) {
    return std::move(point.uncompressed);
  }
  return absl::InvalidArgumentError(
      group == v1::GROUP_G1
          ? "each coordinate of a G1 point is one number"
          : "each coordinate of a G2 point is a pair of numbers");
}

}  // namespace pairingd::cli
