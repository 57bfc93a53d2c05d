// The API's names for the core's encodings.

#ifndef PAIRINGD_SERVER_ENGINE_ENCODINGS_H_
#define PAIRINGD_SERVER_ENGINE_ENCODINGS_H_

#include <utility>

#include "core/common/encoding.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::server {

inline constexpr std::pair<v1::PointEncoding, core::Encoding>
    kPointEncodings[] = {
        {v1::POINT_ENCODING_COMPRESSED, core::Encoding::kCompressed},
        {v1::POINT_ENCODING_UNCOMPRESSED, core::Encoding::kUncompressed},
        {v1::POINT_ENCODING_EIP2537, core::Encoding::kEip2537},
};

inline constexpr std::pair<v1::Encoding, core::Encoding> kValueEncodings[] = {
    {v1::ENCODING_FULL, core::Encoding::kFull},
    {v1::ENCODING_T2, core::Encoding::kT2},
    {v1::ENCODING_T6, core::Encoding::kT6},
    {v1::ENCODING_GNARK, core::Encoding::kGnark},
    {v1::ENCODING_BLST, core::Encoding::kBlst},
    {v1::ENCODING_ARKWORKS, core::Encoding::kArkworks},
    {v1::ENCODING_RFC6508, core::Encoding::kRfc6508},
};

// The table above for an enum of the API.
inline const auto& EncodingsOf(v1::PointEncoding) { return kPointEncodings; }
inline const auto& EncodingsOf(v1::Encoding) { return kValueEncodings; }

}  // namespace pairingd::server

#endif  // PAIRINGD_SERVER_ENGINE_ENCODINGS_H_
