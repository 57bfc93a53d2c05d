// Turns the text of operands and options into the fields of a request.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_OPERANDS_H_
#define PAIRINGD_CLIENT_CLI_CALLS_OPERANDS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/cli/calls/field_names.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/number.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

inline constexpr std::string_view kDefaultDst = "PAIRINGCTL-V01-DEFAULT";

// The options of one call as they were typed, each under its own name.
struct Arguments {
  std::string suite;
  bool literal = false;

  std::vector<std::string> g1;
  std::vector<std::string> g2;
  std::optional<std::string> value;
  std::vector<std::string> exponent;
  std::vector<std::string> scalar;
  // Each factor is a value or two points.
  std::vector<std::vector<std::string>> factor;
  std::vector<std::vector<std::string>> left;
  std::vector<std::vector<std::string>> right;

  std::optional<std::string> dst;
  std::optional<std::string> dst_hex;
  std::optional<std::string> hash;
  std::optional<std::string> encoding;
  std::optional<std::string> point_encoding;
  std::optional<std::string> value_encoding;
  std::optional<std::string> cache;
  bool allow_identity = false;
  bool allow_unreduced_scalars = false;
  // From --public.
  bool public_operands = false;
};

struct Operand {
  std::string_view text;
  // What the user calls it, such as "--g1".
  std::string name;
  // Its path in the request, such as "base.pairing.g1".
  std::string field;
};

// Reads the operands of one request. After the first failure it returns empty
// messages, so that a command builds its whole request and then asks for
// status().
class OperandReader {
 public:
  // `served` holds the server's suites, which give the lengths of operands. If
  // it is empty, the first operand that needs it has `client` fill it.
  OperandReader(const client::Client& client, v1::ListSuitesResponse& served,
                const Arguments& arguments, Files files)
      : client_(client),
        served_(served),
        arguments_(arguments),
        files_(files) {}

  v1::Point Point(const Operand& operand, v1::Group group);
  // Here each operand's `field` is the path of the Base.
  v1::Base Pairing(Operand g1, Operand g2);
  // A refusal of the value ends with `hint`.
  v1::Base Value(const Operand& operand, std::string_view hint = "");
  Number Signed(const Operand& operand);
  std::string Unsigned(const Operand& operand);

  // From --encoding and --cache.
  v1::Encoding ValueEncoding();
  v1::PointEncoding PointEncoding();
  v1::CachePolicy Cache();

  // The first failure to read.
  const absl::Status& status() const { return status_; }
  // The names of the operands that have been read so far.
  const FieldNames& names() const { return names_; }

 private:
  // Receives the text of an entry of a list, and its name.
  using Visitor = absl::FunctionRef<void(std::string_view, std::string_view)>;

  struct Encoded {
    std::string bytes;
    v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED;
    // For FieldNames.
    std::string hint;
  };

  void Refuse(std::string_view name, std::string_view message);
  // The value, or else an empty one, once the error is noted under `name`.
  template <typename T>
  T Take(absl::StatusOr<T> result, std::string_view name,
         std::string_view hint = "");
  // Whether reading has failed, as it does if `word` names a file and may not.
  bool Stops(std::string_view word, std::string_view name);
  // As ReadWord and ReadBytes.
  std::string Word(std::string_view word, std::string_view name);
  std::string Bytes(std::string_view word, std::string_view name, HexKind kind);
  template <typename Enum>
  Enum Choice(const std::optional<std::string>& text, std::string_view name);
  // Null after a failure, or if the server does not serve the suite. The
  // operand then stays empty, and the server will say what is wrong.
  const v1::Suite* Suite();

  // Bytes or coordinates. A refusal of the bytes' syntax ends with `hint`.
  Encoded EncodedPoint(std::string_view text, std::string_view name,
                       v1::Group group, std::string_view hint = "");

  v1::Point Hashed(std::string_view message, const Operand& operand);
  std::string Dst();
  v1::HashFunction HashFunction(std::string_view dst);

  // `text` is what follows "sum:".
  v1::Point Sum(std::string_view text, const Operand& operand, v1::Group group);
  // Each of `items` is one entry, or a file with one on each line. Returns the
  // number of entries.
  size_t ReadList(const std::vector<std::string_view>& items,
                  std::string_view name, Visitor visit);
  std::string Scalars(const std::vector<std::string_view>& items, size_t count,
                      std::string_view name, std::string_view order);

  const client::Client& client_;
  v1::ListSuitesResponse& served_;
  const Arguments& arguments_;
  const Files files_;
  absl::Status status_;
  FieldNames names_;
  // Read once, since it may come from standard input.
  std::optional<std::string> dst_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_OPERANDS_H_
