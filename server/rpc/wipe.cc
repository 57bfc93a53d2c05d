#include "server/rpc/wipe.h"

#include <string>

#include "core/base/secret.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {
namespace {

void WipeBytes(std::string& bytes) { core::Wipe(bytes.data(), bytes.size()); }

void WipePoint(v1::Point& point) {
  if (point.has_encoded()) WipeBytes(*point.mutable_encoded());
  if (point.has_hash()) WipeBytes(*point.mutable_hash()->mutable_message());
}

template <typename Message>
void WipePoints(Message& message) {
  if (message.has_g1()) WipePoint(*message.mutable_g1());
  if (message.has_g2()) WipePoint(*message.mutable_g2());
}

template <typename Message>
void WipeBase(Message& message) {
  if (!message.has_base()) return;
  v1::Base& base = *message.mutable_base();
  if (base.has_pairing()) WipePoints(*base.mutable_pairing());
  if (base.has_value()) WipeBytes(*base.mutable_value());
}

void WipeFactors(google::protobuf::RepeatedPtrField<v1::Factor>& factors) {
  for (v1::Factor& factor : factors) {
    WipeBase(factor);
    if (factor.has_exponent()) WipeBytes(*factor.mutable_exponent());
  }
}

}  // namespace

void Wipe(v1::Operation& operation) {
  switch (operation.request_case()) {
    case v1::Operation::kPair:
      return WipePoints(*operation.mutable_pair());
    case v1::Operation::kBlind:
      for (std::string& exponent :
           *operation.mutable_blind()->mutable_exponents()) {
        WipeBytes(exponent);
      }
      return WipeBase(*operation.mutable_blind());
    case v1::Operation::kProduct:
      return WipeFactors(*operation.mutable_product()->mutable_factors());
    case v1::Operation::kCheck:
      WipeFactors(*operation.mutable_check()->mutable_left());
      return WipeFactors(*operation.mutable_check()->mutable_right());
    case v1::Operation::kMultiply:
      for (v1::Term& term : *operation.mutable_multiply()->mutable_terms()) {
        if (term.has_point()) WipePoint(*term.mutable_point());
        if (term.has_scalar()) WipeBytes(*term.mutable_scalar());
      }
      return;
    case v1::Operation::REQUEST_NOT_SET:
      return;
  }
}

void Wipe(v1::Result& result) {
  switch (result.response_case()) {
    case v1::Result::kPair:
      return WipeBytes(*result.mutable_pair()->mutable_value());
    case v1::Result::kBlind:
      for (std::string& value : *result.mutable_blind()->mutable_values()) {
        WipeBytes(value);
      }
      return;
    case v1::Result::kProduct:
      return WipeBytes(*result.mutable_product()->mutable_value());
    case v1::Result::kMultiply:
      return WipeBytes(*result.mutable_multiply()->mutable_point());
    case v1::Result::kCheck:
    case v1::Result::kError:
    case v1::Result::RESPONSE_NOT_SET:
      return;
  }
}

}  // namespace pairingd::server
