// Every check of a request that needs no group arithmetic.

#ifndef PAIRINGD_SERVER_ENGINE_VALIDATE_H_
#define PAIRINGD_SERVER_ENGINE_VALIDATE_H_

#include <optional>

#include "google/protobuf/unknown_field_set.h"
#include "proto/pairingd/v1/pairing.pb.h"
#include "server/engine/catalog.h"
#include "server/engine/error.h"
#include "server/engine/plan.h"

namespace pairingd::server {

// Fills in `plan`, which borrows from `operation`, or returns the first error.
// `plan.suite` is set whenever the suite is served.
std::optional<Error> Validate(const v1::Operation& operation,
                              const Catalog& catalog, bool anonymous,
                              Plan& plan);

// An error that names no field, unless `fields` is empty.
std::optional<Error> RefuseUnknown(
    const google::protobuf::UnknownFieldSet& fields);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_VALIDATE_H_
