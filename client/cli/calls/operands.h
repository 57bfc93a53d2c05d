// Turns the text of operands and options into the fields of a request.

#ifndef PAIRINGD_CLIENT_CLI_CALLS_OPERANDS_H_
#define PAIRINGD_CLIENT_CLI_CALLS_OPERANDS_H_

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "client/cli/toolkit/hex.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {

// The options of one call as they were typed, each under its own name.
struct Arguments {
  std::string suite;

  std::vector<std::string> g1;
  std::vector<std::string> g2;
  std::optional<std::string> value;
  std::vector<std::string> exponent;
  std::vector<std::string> scalar;
  // Each factor is a value or two points.
  std::vector<std::vector<std::string>> left;
  std::vector<std::vector<std::string>> right;

  std::string dst = "PAIRINGCTL-V01-DEFAULT";
  std::optional<std::string> encoding;
  std::optional<std::string> point_encoding;
  std::optional<std::string> value_encoding;
  std::optional<std::string> cache;
  bool allow_identity = false;
  bool allow_unreduced_scalars = false;
  // From --public.
  bool public_operands = false;
};

// Remembers which operand each field of a request came from.
class FieldNames {
 public:
  // `field` is a path such as "base.pairing.g1", and `name` such as "--g1".
  // The entries of a list are named after it, as in "--g1, point #2".
  void Add(const std::string& field, const std::string& name) {
    names_[field] = name;
  }

  // Rewrites a server's refusal to name the user's operand in place of the
  // field, and to end with its reason. Any other status stays as it is.
  absl::Status Reworded(const absl::Status& status) const;

 private:
  std::map<std::string, std::string> names_;
};

struct Operand {
  std::string_view text;
  // What the user calls it, such as "--g1".
  std::string name;
  // Its path in the request, such as "base.pairing.g1".
  std::string field;
};

// An enumerator as the command line spells it: ENCODING_T2 is "t2".
std::string ShortName(std::string_view enumerator);

// Reads the operands of one request. After the first failure it returns empty
// messages, so that a command builds its whole request and then asks for
// status().
class OperandReader {
 public:
  // Whether an operand may be @FILE or @-.
  enum class Files { kAllowed, kRefused };

  // `served` holds the server's suites, which tell a point's encoding by its
  // length. If it is empty, the first encoded point has `client` fill it.
  OperandReader(const client::Client& client, v1::ListSuitesResponse& served,
                const Arguments& arguments, Files files)
      : client_(client),
        served_(served),
        arguments_(arguments),
        files_(files) {}

  v1::Point Point(const Operand& operand, v1::Group group);
  // Here each operand's `field` is the path of the Base.
  v1::Base Pairing(Operand g1, Operand g2);
  v1::Base Value(const Operand& operand);
  std::string Number(const Operand& operand);

  // From --encoding and --cache.
  v1::Encoding ValueEncoding();
  v1::PointEncoding PointEncoding();
  v1::CachePolicy Cache();

  // The first failure to read.
  const absl::Status& status() const { return status_; }
  // The names of the operands that have been read so far.
  const FieldNames& names() const { return names_; }

 private:
  // Receives the bytes of an entry of a list, and its name.
  using Visitor = absl::FunctionRef<void(std::string_view, std::string_view)>;

  void Refuse(std::string_view name, std::string_view message);
  // Whether reading has failed, as it does if `text` names a file and may not.
  bool Stops(std::string_view text, std::string_view name);
  std::string Hex(std::string_view text, std::string_view name, HexKind kind);
  template <typename Enum>
  Enum Choice(const std::optional<std::string>& text, std::string_view name);
  // An empty Suite if the server does not serve it, and will itself say why.
  const v1::Suite& Suite();
  // From --point_encoding, or else the first of that size.
  v1::PointEncoding EncodingOfSize(size_t size, v1::Group group,
                                   std::string_view name);

  // `text` is what follows "sum:".
  v1::Point Sum(std::string_view text, const Operand& operand, v1::Group group);
  // Each of `items` is one entry in hex, or a file with one on each line.
  // Returns the number of entries.
  size_t ReadList(const std::vector<std::string_view>& items,
                  std::string_view name, HexKind kind, Visitor visit);
  std::string Scalars(const std::vector<std::string_view>& items, size_t count,
                      std::string_view name);

  const client::Client& client_;
  v1::ListSuitesResponse& served_;
  const Arguments& arguments_;
  const Files files_;
  absl::Status status_;
  FieldNames names_;
};

}  // namespace pairingd::cli

#endif  // PAIRINGD_CLIENT_CLI_CALLS_OPERANDS_H_
