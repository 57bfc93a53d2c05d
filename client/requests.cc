#include "client/requests.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::client {
namespace {

template <typename T>
void MoveAll(std::vector<T> items, google::protobuf::RepeatedPtrField<T>* to) {
  for (T& item : items) to->Add(std::move(item));
}

}  // namespace

v1::Point Generator() {
  v1::Point point;
  point.set_generator(true);
  return point;
}

v1::Point EncodedPoint(std::string_view bytes, v1::PointEncoding encoding) {
  v1::Point point;
  point.set_encoded(bytes);
  point.set_encoding(encoding);
  return point;
}

v1::Point HashedPoint(std::string_view message, std::string_view dst,
                      v1::HashFunction function) {
  v1::Point point;
  point.mutable_hash()->set_message(message);
  point.mutable_hash()->set_dst(dst);
  point.mutable_hash()->set_function(function);
  return point;
}

v1::Point SumOfPoints(std::string_view points, v1::PointEncoding encoding) {
  v1::Point point;
  point.mutable_sum()->set_points(points);
  point.set_encoding(encoding);
  return point;
}

v1::Point WithScalars(v1::Point sum, std::string_view scalars) {
  sum.mutable_sum()->set_scalars(scalars);
  return sum;
}

v1::Point Including(v1::Point sum, std::string_view bits) {
  sum.mutable_sum()->set_include(bits);
  return sum;
}

v1::Point Fixed(v1::Point point) {
  point.set_fixed(true);
  return point;
}

v1::Base Pairing(v1::Point g1, v1::Point g2, v1::CachePolicy cache) {
  v1::Base base;
  *base.mutable_pairing()->mutable_g1() = std::move(g1);
  *base.mutable_pairing()->mutable_g2() = std::move(g2);
  base.set_cache(cache);
  return base;
}

v1::Base EncodedValue(std::string_view bytes, v1::Encoding encoding,
                      v1::CachePolicy cache) {
  v1::Base base;
  base.set_value(bytes);
  base.set_value_encoding(encoding);
  base.set_cache(cache);
  return base;
}

v1::Factor MakeFactor(v1::Base base) {
  v1::Factor factor;
  *factor.mutable_base() = std::move(base);
  return factor;
}

v1::Factor MakeFactor(v1::Base base, std::string_view exponent) {
  v1::Factor factor = MakeFactor(std::move(base));
  factor.set_exponent(exponent);
  return factor;
}

v1::Factor Inverted(v1::Factor factor) {
  factor.set_invert(!factor.invert());
  return factor;
}

v1::Term MakeTerm(v1::Point point) {
  v1::Term term;
  *term.mutable_point() = std::move(point);
  return term;
}

v1::Term MakeTerm(v1::Point point, std::string_view scalar) {
  v1::Term term = MakeTerm(std::move(point));
  term.set_scalar(scalar);
  return term;
}

v1::Term Negated(v1::Term term) {
  term.set_negate(!term.negate());
  return term;
}

v1::PairRequest MakePairRequest(std::string_view suite, v1::Point g1,
                                v1::Point g2) {
  v1::PairRequest request;
  request.set_suite(suite);
  *request.mutable_g1() = std::move(g1);
  *request.mutable_g2() = std::move(g2);
  return request;
}

v1::BlindRequest MakeBlindRequest(std::string_view suite, v1::Base base,
                                  std::vector<std::string> exponents) {
  v1::BlindRequest request;
  request.set_suite(suite);
  *request.mutable_base() = std::move(base);
  MoveAll(std::move(exponents), request.mutable_exponents());
  return request;
}

v1::ProductRequest MakeProductRequest(std::string_view suite,
                                      std::vector<v1::Factor> factors) {
  v1::ProductRequest request;
  request.set_suite(suite);
  MoveAll(std::move(factors), request.mutable_factors());
  return request;
}

v1::CheckRequest MakeCheckRequest(std::string_view suite,
                                  std::vector<v1::Factor> left,
                                  std::vector<v1::Factor> right) {
  v1::CheckRequest request;
  request.set_suite(suite);
  MoveAll(std::move(left), request.mutable_left());
  MoveAll(std::move(right), request.mutable_right());
  return request;
}

v1::MultiplyRequest MakeMultiplyRequest(std::string_view suite, v1::Group group,
                                        std::vector<v1::Term> terms) {
  v1::MultiplyRequest request;
  request.set_suite(suite);
  request.set_group(group);
  MoveAll(std::move(terms), request.mutable_terms());
  return request;
}

}  // namespace pairingd::client
