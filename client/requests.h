// Builders of the API's messages. Each sets what is required; set the rest on
// the message that it returns. Nothing is validated until the server sees it.
//
// A BLS signature is valid if e(key, H(m)) = e(generator, signature):
//
//   Public(MakeCheckRequest(
//       "bls12-381",
//       {MakeFactor(Pairing(Fixed(EncodedPoint(key)), HashedPoint(m, dst)))},
//       {MakeFactor(Pairing(Generator(), EncodedPoint(signature)))}));

#ifndef PAIRINGD_CLIENT_REQUESTS_H_
#define PAIRINGD_CLIENT_REQUESTS_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/methods.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {

// Points. Their group follows from where they are used.
v1::Point Generator();
v1::Point EncodedPoint(
    std::string_view bytes,
    v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED);
v1::Point HashedPoint(
    std::string_view message, std::string_view dst,
    v1::HashFunction function = v1::HASH_FUNCTION_UNSPECIFIED);
// The sum of `points`, which are encoded and laid end to end. Nothing marks
// where one ends, so check the length of each that comes from a stranger.
v1::Point SumOfPoints(
    std::string_view points,
    v1::PointEncoding encoding = v1::POINT_ENCODING_UNSPECIFIED);
// Multiplies each point of a SumOfPoints by its scalar. They are end to end
// too, big-endian, and each as long as the group order.
v1::Point WithScalars(v1::Point sum, std::string_view scalars);
// Keeps point i of a SumOfPoints only if bit i % 8 of byte i / 8 is set.
v1::Point Including(v1::Point sum, std::string_view bits);
// Marks a point, or the list of a sum, as public and recurring, so that the
// server keeps it prepared.
v1::Point Fixed(v1::Point point);

// Elements of the target group.
v1::Base Pairing(v1::Point g1, v1::Point g2,
                 v1::CachePolicy cache = v1::CACHE_POLICY_UNSPECIFIED);
v1::Base EncodedValue(std::string_view bytes,
                      v1::Encoding encoding = v1::ENCODING_UNSPECIFIED,
                      v1::CachePolicy cache = v1::CACHE_POLICY_UNSPECIFIED);

// Factors of a product. An exponent is a big-endian integer.
v1::Factor MakeFactor(v1::Base base);
v1::Factor MakeFactor(v1::Base base, std::string_view exponent);
v1::Factor Inverted(v1::Factor factor);

// Terms of a sum. A scalar is a big-endian integer.
v1::Term MakeTerm(v1::Point point);
v1::Term MakeTerm(v1::Point point, std::string_view scalar);
v1::Term Negated(v1::Term term);

v1::PairRequest MakePairRequest(std::string_view suite, v1::Point g1,
                                v1::Point g2);
v1::BlindRequest MakeBlindRequest(std::string_view suite, v1::Base base,
                                  std::vector<std::string> exponents);
v1::ProductRequest MakeProductRequest(std::string_view suite,
                                      std::vector<v1::Factor> factors);
// An empty `right` stands for 1.
v1::CheckRequest MakeCheckRequest(std::string_view suite,
                                  std::vector<v1::Factor> left,
                                  std::vector<v1::Factor> right = {});
v1::MultiplyRequest MakeMultiplyRequest(std::string_view suite, v1::Group group,
                                        std::vector<v1::Term> terms);

// Declares that no operand of a Product, Check or Multiply is secret. The
// server may then take time that depends on them, and verifies such checks of
// one message together.
template <typename Request>
Request Public(Request request) {
  request.set_public_operands(true);
  return request;
}

// Makes any of those five requests an item of a batch or a stream.
template <typename Request>
v1::Operation MakeOperation(Request request) {
  v1::Operation operation;
  *(operation.*Method<Request>::kOperation)() = std::move(request);
  return operation;
}

}  // namespace pairingd::client

#endif  // PAIRINGD_CLIENT_REQUESTS_H_
