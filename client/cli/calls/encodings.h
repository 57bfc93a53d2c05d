// What the length of a point or a value says about its encoding.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_ENCODINGS_H_
#define PAIRINGD_CLIENT_CLI_CALLS_ENCODINGS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

// An enumerator as the command line spells it: ENCODING_T2 is "t2".
std::string ShortName(std::string_view enumerator);

// The number of the enumerator whose ShortName is `text`, which is the value of
// the option `name`.
absl::StatusOr<int> ChooseEnumerator(
    std::string_view name, std::string_view text,
    const google::protobuf::EnumDescriptor& type);

struct PointForm {
  v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED;
  // What to add if the server refuses the point: the option that reads the
  // other encodings of its size. Empty if there are none.
  std::string hint;
};

// How to read the point `name`, which has `size` bytes: as --point_encoding
// says, if it is `named`, and otherwise in the suite's own encoding of that
// size. Returns InvalidArgument if there is none, or if a point in another
// could be taken for a valid one in it.
absl::StatusOr<PointForm> FormOfPoint(std::string_view name,
                                      const v1::Suite& suite, v1::Group group,
                                      size_t size,
                                      const std::optional<std::string>& named);

// The same kind of hint, for a value that was read as `used`.
std::string EncodingHint(const v1::Suite& suite, size_t size,
                         v1::Encoding used);

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_ENCODINGS_H_
