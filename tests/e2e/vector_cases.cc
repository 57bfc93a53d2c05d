#include "tests/e2e/vector_cases.h"

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/client.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "tests/e2e/cases.h"
#include "tests/e2e/formats.h"
#include "tests/e2e/harness.h"
#include "tests/e2e/modulus.h"
#include "tests/support/vectors.h"

namespace pairingd::test {
namespace {

using client::EncodedPoint;
using client::EncodedValue;
using client::Generator;
using client::MakeFactor;
using client::MakeOperation;
using client::MakeTerm;
using client::Pairing;

v1::Group GroupNamed(std::string_view name) {
  return name == "g1" ? v1::GROUP_G1 : v1::GROUP_G2;
}

class CaseBuilder {
 public:
  CaseBuilder(const SuiteVectors& suite, const client::Client& client)
      : suite_(suite),
        client_(client),
        order_(suite.order),
        value_encodings_(ValueEncodings(suite)),
        point_encodings_(PointEncodings(suite)) {}

  Cases Build() && {
    AddEach("pair", suite_.pair);
    AddEach("blind", suite_.blind);
    AddEach("multiply", suite_.multiply);
    AddEach("hash", suite_.hash);
    AddEach("invalid", suite_.invalid);
    return std::move(cases_);
  }

 private:
  struct Needs {
    bool identity = false;
    bool unreduced_scalars = false;
  };

  template <typename Vector>
  void AddEach(std::string_view list, const std::vector<Vector>& vectors) {
    for (size_t i = 0; i < vectors.size(); ++i) {
      source_ = absl::StrCat(list, "[", i, "]");
      Add(vectors[i]);
    }
  }

  // Point encodings and value encodings are independent, so they go through
  // their lists together, not in every combination.
  v1::PointEncoding PointEncodingFor(size_t round) const {
    return point_encodings_[round % point_encodings_.size()];
  }

  void Add(const PairVector& vector) {
    const Needs needs = {.identity = HasIdentity(vector)};
    for (size_t i = 0; i < value_encodings_.size(); ++i) {
      auto request = client::MakePairRequest(
          suite_.suite, Point(vector.g1, v1::GROUP_G1, PointEncodingFor(i)),
          Point(vector.g2, v1::GROUP_G2, PointEncodingFor(i)));
      request.set_encoding(value_encodings_[i]);
      v1::Result expected;
      expected.mutable_pair()->set_value(Value(vector.value, i));
      AddAnswer(request, needs, expected);

      if (needs.identity) continue;
      request.mutable_g2()->set_encoding(PointEncodingFor(i + 1));
      AddCase(request, Refusal(kAnyPointReason, "g2"));
    }
    AddConversions(vector.value);

    // The value against the pairing, with its encoding told by its length.
    v1::Result equal;
    equal.mutable_check()->set_equal(true);
    AddAnswer(client::MakeCheckRequest(
                  suite_.suite, {MakeFactor(EncodedValue(vector.value.t2))},
                  {MakeFactor(Pairing(EncodedPoint(vector.g1),
                                      EncodedPoint(vector.g2)))}),
              needs, equal);
  }

  void Add(const BlindVector& vector) {
    const Needs needs = {HasIdentity(vector),
                         !order_.IsReduced(vector.exponent)};
    for (size_t i = 0; i < value_encodings_.size(); ++i) {
      auto request = client::MakeBlindRequest(
          suite_.suite,
          Pairing(Point(vector.g1, v1::GROUP_G1, PointEncodingFor(i)),
                  Point(vector.g2, v1::GROUP_G2, PointEncodingFor(i))),
          {vector.exponent});
      request.set_encoding(value_encodings_[i]);
      v1::Result expected;
      expected.mutable_blind()->add_values(Value(vector.value, i));
      AddAnswer(request, needs, expected);
    }
    AddConversions(vector.value);
  }

  // Reads the value in each encoding, and writes it in the next.
  void AddConversions(const ValueVector& value) {
    for (size_t i = 0; i < value_encodings_.size(); ++i) {
      const size_t next = (i + 1) % value_encodings_.size();
      auto request = client::MakeProductRequest(
          suite_.suite,
          {MakeFactor(EncodedValue(Value(value, i), value_encodings_[i]))});
      request.set_encoding(value_encodings_[next]);
      v1::Result expected;
      expected.mutable_product()->set_value(Value(value, next));
      AddAnswer(request, {.identity = value.t2 == IdentityValue(suite_).t2},
                expected);
    }
  }

  // Reads the point in each encoding, and writes the result in the next.
  void Add(const MultiplyVector& vector) {
    const v1::Group group = GroupNamed(vector.group);
    const Needs needs = {vector.result == IdentityPoint(suite_, group),
                         !order_.IsReduced(vector.scalar)};
    for (size_t i = 0; i < point_encodings_.size(); ++i) {
      auto request = client::MakeMultiplyRequest(
          suite_.suite, group,
          {MakeTerm(Point(vector.point, group, PointEncodingFor(i)),
                    vector.scalar)});
      request.set_encoding(PointEncodingFor(i + 1));
      v1::Result expected;
      expected.mutable_multiply()->set_point(
          request.encoding() == point_encodings_.front()
              ? vector.result
              : FromUncompressed(suite_, vector.result_uncompressed,
                                 request.encoding()));
      AddAnswer(request, needs, expected);
    }
  }

  void Add(const HashVector& vector) {
    auto request = client::MakeMultiplyRequest(
        suite_.suite, GroupNamed(vector.group),
        {MakeTerm(client::HashedPoint(vector.message, vector.dst,
                                      vector.keccak
                                          ? v1::HASH_FUNCTION_KECCAK_256
                                          : v1::HASH_FUNCTION_UNSPECIFIED))});
    request.set_encoding(v1::POINT_ENCODING_UNCOMPRESSED);
    v1::Result expected;
    expected.mutable_multiply()->set_point(vector.result);
    AddCase(request, expected);

    if (suite_.suite == "bn254") return;
    request.mutable_terms(0)->mutable_point()->mutable_hash()->set_function(
        v1::HASH_FUNCTION_KECCAK_256);
    AddCase(request,
            Refusal("UNSUPPORTED_HASH", "terms[0].point.hash.function"));
  }

  void Add(const InvalidVector& vector) {
    absl::StrAppend(&source_, " (", vector.why, ")");
    if (vector.kind == "value") {
      AddInvalidValue(vector);
    } else {
      AddInvalidPoint(vector);
    }
  }

  void AddInvalidPoint(const InvalidVector& vector) {
    const v1::Group group = GroupNamed(vector.kind);
    for (const v1::PointEncoding encoding : point_encodings_) {
      if (encoding == v1::POINT_ENCODING_ARKWORKS_COMPRESSED &&
          vector.MayBeArkworksCompressed()) {
        continue;
      }
      const v1::Point good =
          Point(group == v1::GROUP_G1 ? suite_.g1 : suite_.g2, group, encoding);
      const std::string outside = OutsideTheGroup(suite_, vector, encoding);
      const bool fits = outside.size() == good.encoded().size();
      const v1::Point point =
          EncodedPoint(fits ? outside : vector.bytes, encoding);
      const std::string_view reason =
          fits ? "POINT_NOT_IN_SUBGROUP" : kAnyPointReason;
      AddInvalid(
          group == v1::GROUP_G1
              ? client::MakePairRequest(suite_.suite, point, Generator())
              : client::MakePairRequest(suite_.suite, Generator(), point),
          Refusal(reason, vector.kind));
      AddInvalid(
          client::MakeMultiplyRequest(suite_.suite, group,
                                      {MakeTerm(Generator()), MakeTerm(point)}),
          Refusal(reason, "terms[1].point"));
    }
  }

  void AddInvalidValue(const InvalidVector& vector) {
    const std::string& bytes = vector.bytes;
    const ValueVector& good = suite_.pair.front().value;
    const std::string_view reason = absl::StrContains(vector.why, "order")
                                        ? "VALUE_NOT_IN_SUBGROUP"
                                        : kAnyValueReason;
    AddInvalid(
        client::MakeBlindRequest(suite_.suite, EncodedValue(bytes), {"\2"}),
        Refusal(reason, "base"));
    for (const v1::Encoding encoding : value_encodings_) {
      const bool fits =
          EncodeValue(suite_, good, encoding).size() == bytes.size();
      const v1::Base base = EncodedValue(
          fits ? EncodeValue(suite_, {bytes, bytes, bytes}, encoding) : bytes,
          encoding);
      AddInvalid(client::MakeProductRequest(suite_.suite, {MakeFactor(base)}),
                 Refusal(fits ? reason : "WRONG_LENGTH", "factors[0].base"));
    }
  }

  template <typename Vector>
  bool HasIdentity(const Vector& vector) const {
    return vector.g1 == IdentityPoint(suite_, v1::GROUP_G1) ||
           vector.g2 == IdentityPoint(suite_, v1::GROUP_G2);
  }

  std::string Value(const ValueVector& value, size_t encoding_index) const {
    return EncodeValue(suite_, value, value_encodings_[encoding_index]);
  }

  // `bytes` is in the default encoding.
  v1::Point Point(const std::string& bytes, v1::Group group,
                  v1::PointEncoding encoding) {
    if (encoding == point_encodings_.front()) return EncodedPoint(bytes);
    std::string& uncompressed = uncompressed_[bytes];
    if (uncompressed.empty()) {
      auto request = client::MakeMultiplyRequest(
          suite_.suite, group, {MakeTerm(EncodedPoint(bytes))});
      request.set_encoding(v1::POINT_ENCODING_UNCOMPRESSED);
      request.mutable_allow()->set_identity(true);
      uncompressed = Must(client_.Multiply(request)).point();
    }
    return EncodedPoint(FromUncompressed(suite_, uncompressed, encoding),
                        encoding);
  }

  template <typename Request>
  void AddAnswer(Request request, Needs needs, const v1::Result& expected) {
    v1::Allow& allow = *request.mutable_allow();
    allow.set_identity(needs.identity);
    allow.set_unreduced_scalars(needs.unreduced_scalars);
    AddCase(request, expected);
    if (needs.identity) {
      allow.set_identity(false);
      AddCase(request, Refusal("IDENTITY_NOT_ALLOWED", ""));
      allow.set_identity(true);
    }
    if (needs.unreduced_scalars) {
      allow.set_unreduced_scalars(false);
      AddCase(request, Refusal("SCALAR_NOT_REDUCED", ""));
    }
  }

  // No `allow` lets an invalid operand in.
  template <typename Request>
  void AddInvalid(Request request, const v1::Result& refusal) {
    request.mutable_allow()->set_identity(true);
    request.mutable_allow()->set_unreduced_scalars(true);
    AddCase(request, refusal);
  }

  template <typename Request>
  void AddCase(const Request& request, const v1::Result& expected) {
    cases_.push_back({source_, MakeOperation(request), expected});
  }

  const SuiteVectors& suite_;
  const client::Client& client_;
  const Modulus order_;
  const std::vector<v1::Encoding> value_encodings_;
  const std::vector<v1::PointEncoding> point_encodings_;
  std::map<std::string, std::string> uncompressed_;
  std::string source_;  // The vector in hand.
  Cases cases_;
};

}  // namespace

bool IsOnCurve(const InvalidVector& vector) {
  return absl::StartsWith(vector.why, "wrong subgroup") ||
         absl::StrContains(vector.why, ": on the curve,") ||
         absl::StrContains(vector.why, ": a good point plus one of order");
}

std::string OutsideTheGroup(const SuiteVectors& suite,
                            const InvalidVector& vector,
                            v1::PointEncoding encoding) {
  if (!IsOnCurve(vector)) return "";
  if (suite.suite == "bn254") {
    return FromUncompressed(suite, vector.bytes, encoding);
  }
  if (!IsArkworks(encoding)) return vector.bytes;
  return absl::StartsWith(vector.why, "uncompressed")
             ? FromUncompressed(suite, vector.bytes, encoding)
             : "";
}

Cases VectorCases(const SuiteVectors& suite, const client::Client& client) {
  return CaseBuilder(suite, client).Build();
}

}  // namespace pairingd::test
