#include "tests/support/vectors.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"

namespace pairingd::test {
namespace {

using ::nlohmann::json;

constexpr char kFolder[] = "tests/vectors";

json Read(std::string_view name) {
  const std::string path = absl::StrCat(kFolder, "/", name, ".json");
  std::ifstream file(path);
  ABSL_CHECK(file.is_open()) << "cannot read " << path;
  return json::parse(file);
}

std::string Bytes(const json& object, const char* key) {
  return FromHex(object.at(key).get<std::string>());
}

ValueVector Value(const json& object) {
  return {Bytes(object, "full"), Bytes(object, "t2"),
          object.contains("t6") ? Bytes(object, "t6") : ""};
}

}  // namespace

std::vector<std::string> SuitesWithVectors() {
  std::vector<std::string> suites;
  for (const auto& file : std::filesystem::directory_iterator(kFolder)) {
    if (file.path().extension() == ".json") {
      suites.push_back(file.path().stem());
    }
  }
  std::ranges::sort(suites);
  return suites;
}

SuiteVectors LoadVectors(std::string_view suite) {
  const json root = Read(suite);

  SuiteVectors vectors = {.suite = root.at("suite"),
                          .parameters = root.at("parameters"),
                          .order = Bytes(root, "order"),
                          .g1 = Bytes(root, "g1"),
                          .g2 = Bytes(root, "g2")};
  for (const json& item : root.at("pair")) {
    vectors.pair.push_back({Bytes(item, "g1"), Bytes(item, "g2"), Value(item)});
  }
  for (const json& item : root.at("blind")) {
    vectors.blind.push_back({Bytes(item, "g1"), Bytes(item, "g2"),
                             Bytes(item, "exponent"), Value(item)});
  }
  for (const json& item : root.at("multiply")) {
    vectors.multiply.push_back({item.at("group"), Bytes(item, "point"),
                                Bytes(item, "scalar"), Bytes(item, "result"),
                                Bytes(item, "result_uncompressed")});
  }
  for (const json& item : root.at("invalid")) {
    vectors.invalid.push_back(
        {item.at("kind"), Bytes(item, "bytes"), item.at("why")});
  }
  // A suite's hashes are in its own file, or else in these.
  for (const json& item : root.value("hash", json::array())) {
    vectors.hash.push_back({item.at("group"), Bytes(item, "message"),
                            Bytes(item, "dst"),
                            Bytes(item, "result_uncompressed")});
  }
  for (const std::string_view map :
       {"hash/rfc9380", "hash/keccak", "hash/try_and_increment"}) {
    for (const json& item :
         Read(map).at("suites").value(suite, json::array())) {
      for (const char* group : {"g1", "g2"}) {
        vectors.hash.push_back(
            {group, item.at("message"), item.at("dst"),
             Bytes(item, item.contains(group) ? group : "g1"),
             map == "hash/keccak"});
      }
    }
  }
  // A test that loops over an empty list would pass without checking anything.
  ABSL_CHECK(!vectors.pair.empty() && !vectors.blind.empty() &&
             !vectors.multiply.empty() && !vectors.invalid.empty() &&
             !vectors.hash.empty())
      << suite;
  ABSL_CHECK_EQ(vectors.suite, suite);
  return vectors;
}

std::string FromHex(std::string_view hex) {
  std::string bytes;
  ABSL_CHECK(absl::HexStringToBytes(hex, &bytes)) << "not hex: " << hex;
  return bytes;
}

}  // namespace pairingd::test
