// One suite of a server, which does the protocols' group arithmetic.
//
//   absl::StatusOr<RemoteSuite> suite = RemoteSuite::Open(client, "bls12-381");
//   if (!suite.ok()) return suite.status();
//   const Bls bls(*suite);
//
// Its operands are views, so the only copy of a secret is the one in the
// request, which it wipes.

#ifndef PAIRINGD_CLIENT_PROTOCOLS_REMOTE_SUITE_H_
#define PAIRINGD_CLIENT_PROTOCOLS_REMOTE_SUITE_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/client.h"
#include "client/protocols/local/scalar_field.h"
#include "client/protocols/local/secret.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::protocols {

// The suites on which the protocols follow a standard.
inline constexpr std::string_view kBls12Suite = "bls12-381";
inline constexpr std::string_view kSakkeSuite = "sakke-1024";

inline v1::Group OtherGroup(v1::Group group) {
  return group == v1::GROUP_G1 ? v1::GROUP_G2 : v1::GROUP_G1;
}

// By default, the generator.
struct Point {
  enum class Kind {
    kGenerator,
    kHashed,
    // Public, and worth caching.
    kRecurring,
    // The sum of a recurring list, whose points are end to end in `bytes`.
    kRecurringSum,
    kOneOff,
    // No pairing of it may touch the cache.
    kSecret,
  };

  Kind kind = Kind::kGenerator;
  // What errors call it.
  std::string name = {};
  // Its encoding, or the message to hash.
  std::string_view bytes = {};
  v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED;
  std::string_view dst = {};
  // What is hashed in front of the message.
  std::string_view prefix = {};
  // The bits that choose the points of a sum. Errors call them "signers".
  std::optional<std::string_view> signers = {};
};

struct Pairing {
  // Pairs `point`, of `group`, with `other`, of the other group.
  Pairing(v1::Group group, Point point, Point other)
      : g1(std::move(point)), g2(std::move(other)) {
    if (group == v1::GROUP_G2) std::swap(g1, g2);
  }

  Point g1;
  Point g2;
  // A secret point makes it BYPASS.
  v1::CachePolicy cache = v1::CACHE_POLICY_UNSPECIFIED;
};

// Here an empty exponent or scalar means 1.
struct Factor {
  Pairing pairing;
  std::string_view exponent = {};
};

struct Term {
  Point point;
  std::string_view scalar = {};
};

struct Sum {
  v1::Group group;
  std::vector<Term> terms;
  v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED;
  // The operand to blame if the sum is the identity.
  std::string_view name = {};
  bool allow_identity = false;
  // Whether no point or scalar is secret.
  bool public_operands = false;
};

struct Product {
  std::vector<Factor> factors;
  v1::Encoding encoding = v1::ENCODING_UNSPECIFIED;
  // Whether no point or exponent is secret.
  bool public_operands = false;
};

// A claim that two products are equal. An empty `right` stands for 1.
struct Equation {
  std::vector<Factor> left;
  std::vector<Factor> right;
  // Whether no point or exponent is secret.
  bool public_operands = false;
};

// Each function makes one round trip, and reports errors as refusal.h says.
// Thread-safe; copies are cheap.
class RemoteSuite {
 public:
  // Learns the suite's order. Refuses a name that the server does not serve.
  static absl::StatusOr<RemoteSuite> Open(const client::Client& client,
                                          std::string_view name);

  const std::string& name() const { return name_; }
  const ScalarField& scalars() const { return scalars_; }
  // As ListSuites gives it.
  const v1::Suite& listing() const { return *listing_; }

  // The length of a point of `group` in the default encoding.
  size_t PointBytes(v1::Group group) const {
    return group == v1::GROUP_G1 ? listing_->g1_generator().size()
                                 : listing_->g2_generator().size();
  }

  // Lays `points` end to end, for a sum. Refuses one that is not as long as the
  // default encoding of `group`, since it would shift the rest. Makes no call.
  absl::StatusOr<std::string> Join(std::string_view operand, v1::Group group,
                                   std::span<const std::string> points) const;

  // Refuses `scalar` unless it is as long as the order, and from 1 to r - 1.
  // Makes no call.
  absl::Status CheckSecretScalar(std::string_view operand,
                                 const Secret& scalar) const;

  absl::StatusOr<Secret> Multiply(const Sum& sum) const;

  absl::StatusOr<Secret> Pair(const Pairing& pairing,
                              v1::Encoding encoding) const;

  absl::StatusOr<bool> Holds(const Equation& equation) const;

  // The outcome of each, from as few messages as the server's limits allow. If
  // there is no answer, every outcome is that error.
  std::vector<absl::StatusOr<bool>> EachHolds(
      std::span<const Equation> equations) const;
  std::vector<absl::StatusOr<Secret>> MultiplyEach(
      std::span<const Sum> sums) const;
  std::vector<absl::StatusOr<Secret>> EvaluateEach(
      std::span<const Product> products) const;

  // Raises a pairing to each exponent, and computes `sums` beside it. With no
  // exponents, it does nothing.
  struct PowersAndSums {
    std::vector<Secret> powers;
    std::vector<std::string> sums;
  };
  absl::StatusOr<PowersAndSums> BlindAndMultiply(
      const Pairing& base, std::span<const std::string_view> exponents,
      v1::Encoding encoding, std::span<const Sum> sums) const;

 private:
  RemoteSuite(client::Client client, const v1::Suite& suite,
              ScalarField scalars)
      : client_(std::move(client)),
        name_(suite.name()),
        scalars_(std::move(scalars)),
        listing_(std::make_shared<v1::Suite>(suite)) {}

  client::Client client_;
  std::string name_;
  ScalarField scalars_;
  std::shared_ptr<const v1::Suite> listing_;
};

}  // namespace pairingd::protocols

#endif  // PAIRINGD_CLIENT_PROTOCOLS_REMOTE_SUITE_H_
