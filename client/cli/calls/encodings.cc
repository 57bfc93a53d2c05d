#include "client/cli/calls/encodings.h"

#include <cstddef>
#include <optional>
#include <set>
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
#include "client/cli/toolkit/input.h"
#include "client/status_macros.h"
#include "google/protobuf/descriptor.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

size_t SizeIn(v1::Group group, const v1::PointEncodingSize& form) {
  return group == v1::GROUP_G1 ? form.g1_size_bytes() : form.g2_size_bytes();
}

std::string Hint(std::string_view option, std::vector<std::string> names) {
  if (names.empty()) return "";
  return absl::StrCat("; its length also fits ", option, " ",
                      Alternatives(std::move(names)));
}

absl::StatusOr<v1::PointEncoding> EncodingOfSize(const v1::Suite& suite,
                                                 v1::Group group, size_t size) {
  // One byte is the identity, in the default encoding.
  if (size == 1) return v1::POINT_ENCODING_UNSPECIFIED;
  std::set<size_t> sizes;
  // A suite lists its own forms before those of the same lengths.
  for (const v1::PointEncodingSize& form : suite.point_encodings()) {
    if (SizeIn(group, form) != size) {
      sizes.insert(SizeIn(group, form));
    } else if (suite.name() == "bn254" &&
               form.encoding() != v1::POINT_ENCODING_UNCOMPRESSED) {
      // G1 is the whole curve, so about a fifth of arkworks's strings are other
      // valid points in gnark-crypto's form.
      return absl::InvalidArgumentError(absl::StrCat(
          "has ", size,
          " bytes, so it is compressed; give --point_encoding compressed for "
          "gnark-crypto's form, or arkworks_compressed"));
    } else {
      return form.encoding();
    }
  }
  // An older server lists no lengths.
  if (sizes.empty()) return v1::POINT_ENCODING_UNSPECIFIED;
  std::vector<std::string> texts;
  texts.reserve(sizes.size());
  for (const size_t listed : sizes) texts.push_back(absl::StrCat(listed));
  return absl::InvalidArgumentError(absl::StrCat(
      "a ", group == v1::GROUP_G1 ? "G1" : "G2", " point of ", suite.name(),
      " has ", Alternatives(std::move(texts)), " bytes, not ", size));
}

}  // namespace

std::string ShortName(std::string_view enumerator) {
  // Only the names of points' encodings have several words.
  if (!absl::ConsumePrefix(&enumerator, "POINT_ENCODING_")) {
    enumerator.remove_prefix(enumerator.rfind('_') + 1);
  }
  return absl::AsciiStrToLower(enumerator);
}

absl::StatusOr<int> ChooseEnumerator(
    std::string_view name, std::string_view text,
    const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string> choices;
  for (int i = 1; i < type.value_count(); ++i) {  // The first is UNSPECIFIED.
    choices.push_back(ShortName(type.value(i)->name()));
  }
  // A hyphen is an underscore, or else means nothing, as in "EIP-2537".
  absl::StatusOr<int> index =
      Choose(name, absl::StrReplaceAll(text, {{"-", "_"}}), choices);
  if (!index.ok()) {
    index = Choose(name, absl::StrReplaceAll(text, {{"-", ""}}), choices);
  }
  if (!index.ok()) return index;
  return type.value(1 + *index)->number();
}

absl::StatusOr<PointForm> FormOfPoint(std::string_view name,
                                      const v1::Suite& suite, v1::Group group,
                                      size_t size,
                                      const std::optional<std::string>& named) {
  v1::PointEncoding used;
  if (named.has_value()) {
    ASSIGN_OR_RETURN(const int number,
                     ChooseEnumerator("--point_encoding", *named,
                                      *v1::PointEncoding_descriptor()));
    used = static_cast<v1::PointEncoding>(number);
  } else {
    const auto own = EncodingOfSize(suite, group, size);
    if (!own.ok()) return BadOperand(name, own.status().message());
    used = *own;
  }
  std::vector<std::string> names;
  for (const v1::PointEncodingSize& form : suite.point_encodings()) {
    if (SizeIn(group, form) == size && form.encoding() != used) {
      names.push_back(ShortName(v1::PointEncoding_Name(form.encoding())));
    }
  }
  return PointForm{used, Hint("--point_encoding", std::move(names))};
}

std::string EncodingHint(const v1::Suite& suite, size_t size,
                         v1::Encoding used) {
  std::vector<std::string> names;
  for (const v1::EncodingSize& form : suite.encodings()) {
    // Unless one is named, the server takes FULL, T2 or T6 by the length.
    const bool tried = used == v1::ENCODING_UNSPECIFIED
                           ? form.encoding() <= v1::ENCODING_T6
                           : form.encoding() == used;
    if (form.size_bytes() == size && !tried) {
      names.push_back(ShortName(v1::Encoding_Name(form.encoding())));
    }
  }
  return Hint("--value_encoding", std::move(names));
}

}  // namespace pairingd::cli
