#include "client/cli/calls/output.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/calls/encodings.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/terminal.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

using ::absl::BytesToHexString;

Output HexOutput(std::string_view key, std::string_view bytes) {
  const std::string hex = BytesToHexString(bytes);
  return {{hex}, {{key, hex}}};
}

}  // namespace

Output OutputOf(const v1::ListSuitesResponse& response) {
  const auto row = [](const auto&... cells) {
    return absl::StrFormat("%-12s%-13s%-10s%s", cells...);
  };
  Output output = {{row("SUITE", "SECURITY", "KERNEL", "BYTES OF A VALUE")},
                   {{"suites", Json::array()}}};
  for (const v1::Suite& suite : response.suites()) {
    std::vector<std::string> sizes;
    Json encodings = Json::object();
    for (const v1::EncodingSize& size : suite.encodings()) {
      const std::string name = ShortName(v1::Encoding_Name(size.encoding()));
      sizes.push_back(absl::StrCat(name, " ", size.size_bytes()));
      encodings[name] = size.size_bytes();
    }
    Json points = Json::object();
    for (const v1::PointEncodingSize& size : suite.point_encodings()) {
      points[ShortName(v1::PointEncoding_Name(size.encoding()))] = {
          {"g1", size.g1_size_bytes()}, {"g2", size.g2_size_bytes()}};
    }
    const std::string security = ShortName(v1::Security_Name(suite.security()));
    output.lines.push_back(Printable(row(suite.name(), security, suite.kernel(),
                                         absl::StrJoin(sizes, ", "))));
    output.json["suites"].push_back(
        {{"name", suite.name()},
         {"description", suite.description()},
         {"security", security},
         {"symmetric", suite.symmetric()},
         {"order", BytesToHexString(suite.order())},
         {"g1_generator", BytesToHexString(suite.g1_generator())},
         {"g2_generator", BytesToHexString(suite.g2_generator())},
         {"encodings", encodings},
         {"point_encodings", points},
         {"kernel", suite.kernel()}});
  }
  output.json["limits"] = {
      {"max_message_bytes", response.limits().max_message_bytes()},
      {"max_items", response.limits().max_items()}};
  return output;
}

Output OutputOf(const v1::Result& result) {
  if (result.has_product()) return HexOutput("value", result.product().value());
  if (result.has_multiply()) {
    return HexOutput("point", result.multiply().point());
  }
  if (result.has_pair()) {
    Output output = HexOutput("value", result.pair().value());
    output.json["cache_hit"] = result.pair().cache_hit();
    return output;
  }
  if (result.has_blind()) {
    Output output;
    for (const std::string& value : result.blind().values()) {
      output.lines.push_back(BytesToHexString(value));
    }
    output.json = {{"values", output.lines},
                   {"cache_hit", result.blind().cache_hit()}};
    return output;
  }
  const bool equal = result.check().equal();
  return {{equal ? "true" : "false"},
          {{"equal", equal}},
          equal ? kSuccess : kFalse};
}

}  // namespace pairingd::cli
