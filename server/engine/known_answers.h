// A known-answer test of the arithmetic, for the processor that will run it.

#ifndef PAIRINGD_SERVER_ENGINE_KNOWN_ANSWERS_H_
#define PAIRINGD_SERVER_ENGINE_KNOWN_ANSWERS_H_

#include "server/engine/catalog.h"

namespace pairingd::server {

// Whether `suite` gets the pairing of its generators right: alone, and in every
// lane by way of multiples and a power. Its decoders must also accept what it
// hashes and encodes. The steps' times seed the estimates of their costs.
bool PassesSelfTest(const ServedSuite& suite);

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_KNOWN_ANSWERS_H_
