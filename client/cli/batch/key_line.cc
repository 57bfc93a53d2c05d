#include "client/cli/batch/key_line.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "client/cli/batch/pacer.h"
#include "client/cli/calls/output.h"
#include "client/cli/protocols/ibe_operands.h"
#include "client/cli/toolkit/command.h"
#include "client/cli/toolkit/input.h"
#include "client/cli/toolkit/text.h"
#include "client/errors.h"
#include "client/protocols/ibe.h"
#include "client/protocols/local/digits.h"
#include "client/protocols/local/secret.h"
#include "client/protocols/refusal.h"
#include "client/protocols/remote_suite.h"
#include "client/protocols/timelock.h"
#include "client/status_macros.h"
#include "proto/pairingd/v1/pairing.pb.h"

namespace pairingd::cli {
namespace {

using protocols::DrandBeacon;
using protocols::DrandChain;
using protocols::Ibe;
using protocols::RemoteSuite;
using protocols::Secret;
using Outcomes = KeyLine::Outcomes;

template <typename T>
absl::StatusOr<T> Named(std::string_view name, absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return BadOperand(name, result.status().message());
}

// The line's own document, or else that of the option.
template <typename T>
absl::StatusOr<T> ReadDocument(std::string_view name,
                               const std::optional<std::string>& json,
                               const std::optional<T>& otherwise,
                               absl::StatusOr<T> (*parse)(std::string_view)) {
  if (json.has_value()) return parse(*json);
  if (otherwise.has_value()) return *otherwise;
  return BadOperand(name, absl::StrCat("give drand's JSON object, or --", name,
                                       " FILE for all lines"));
}

absl::StatusOr<std::string> ReadIdentity(const KeyArguments& arguments) {
  const auto& [text, hex, round] =
      std::tie(arguments.identity, arguments.identity_hex, arguments.round);
  if (text.has_value() + hex.has_value() + round.has_value() != 1) {
    return absl::InvalidArgumentError(
        "give one of identity, identity_hex and round");
  }
  if (hex.has_value()) return Named("identity_hex", ParseBytes(*hex));
  if (text.has_value()) {
    RETURN_IF_ERROR(CheckText("identity", *text,
                              {"identity_hex", "identity_hex"},
                              arguments.literal, Files::kRefused));
    return *text;
  }
  ASSIGN_OR_RETURN(const uint64_t number,
                   schemes::ReadRound("round", round.value_or("")));
  return protocols::RoundIdentity(number);
}

absl::StatusOr<protocols::IbePublicKey> ReadPublicKey(
    const KeyArguments& arguments, const KeyDefaults& defaults) {
  if (arguments.public_key.has_value()) {
    if (arguments.chain.has_value()) {
      return absl::InvalidArgumentError("give one of chain and public_key");
    }
    return Named("public_key",
                 protocols::ParseIbePublicKey(*arguments.public_key));
  }
  if (!arguments.round.has_value()) {
    return absl::InvalidArgumentError(
        "give a round of a chain, or a public_key");
  }
  ASSIGN_OR_RETURN(const DrandChain chain,
                   ReadDocument("chain", arguments.chain, defaults.chain,
                                protocols::ParseDrandChain));
  return chain.public_key;
}

absl::Status ReadWrap(const KeyArguments& arguments,
                      const KeyDefaults& defaults, KeyLine& line) {
  ASSIGN_OR_RETURN(const auto key, ReadPublicKey(arguments, defaults));
  ASSIGN_OR_RETURN(const std::string identity, ReadIdentity(arguments));
  ASSIGN_OR_RETURN(const v1::CachePolicy cache,
                   schemes::ReadCachePolicy("cache", arguments.cache));
  line.suite = key.suite;
  line.call = [=](const RemoteSuite& suite, std::span<const Secret> keys) {
    const auto wrapped = Ibe(suite, cache).WrapEach(key, identity, keys);
    if (!wrapped.ok()) return Outcomes(keys.size(), wrapped.status());
    Outcomes outcomes;
    for (const std::string& wrap : *wrapped) {
      outcomes.emplace_back(Secret(wrap));
    }
    return outcomes;
  };
  return absl::OkStatus();
}

std::vector<std::string_view> Views(std::span<const Secret> entries) {
  std::vector<std::string_view> views(entries.size());
  std::ranges::transform(entries, views.begin(), &Secret::view);
  return views;
}

absl::Status ReadUnwrap(const KeyArguments& arguments,
                        const KeyDefaults& defaults, KeyLine& line) {
  if (arguments.private_key.has_value()) {
    if (arguments.chain.has_value() || arguments.beacon.has_value()) {
      return absl::InvalidArgumentError(
          "give a chain and a beacon, or a private_key");
    }
    ASSIGN_OR_RETURN(const auto key,
                     Named("private_key", protocols::ParseIbePrivateKey(
                                              *arguments.private_key)));
    line.suite = key.public_key.suite;
    line.call = [=](const RemoteSuite& suite, std::span<const Secret> wraps) {
      return Ibe(suite).UnwrapEach(key, Views(wraps));
    };
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const DrandChain chain,
                   ReadDocument("chain", arguments.chain, defaults.chain,
                                protocols::ParseDrandChain));
  ASSIGN_OR_RETURN(const DrandBeacon beacon,
                   ReadDocument("beacon", arguments.beacon, defaults.beacon,
                                protocols::ParseDrandBeacon));
  line.suite = chain.public_key.suite;
  line.call = [=](const RemoteSuite& suite, std::span<const Secret> wraps) {
    return protocols::Timelock(Ibe(suite), chain)
        .UnwrapEach(beacon, Views(wraps));
  };
  return absl::OkStatus();
}

// `outcomes` are those of the line's entries.
absl::StatusOr<Output> AnswerOf(
    const KeyLine& line, std::span<const absl::StatusOr<Secret>> outcomes) {
  Json list = Json::array();
  for (const absl::StatusOr<Secret>& outcome : outcomes) {
    if (client::ErrorField(outcome.status()) == "wrapped") {
      return protocols::Renamed(outcome.status(),
                                Nth("wrapped", list.size(), outcomes.size()));
    }
    RETURN_IF_ERROR(outcome.status());
    list.push_back(protocols::ToHex(outcome->view()).view());
  }
  Output output;
  output.json[line.wraps ? "wrapped" : "key"] =
      std::move(line.is_list ? list : list[0]);
  return output;
}

}  // namespace

std::vector<Option> KeyArguments::Options() {
  std::vector<Option> options;
  const auto add = [&](const char* name, auto& variable) {
    options.push_back({.name = name, .variable = &variable});
  };
  add(entries_key(), entries);
  add("chain", chain);
  add("suite", suite);
  if (wraps) {
    add("round", round);
    add("public_key", public_key);
    add("identity", identity);
    add("identity_hex", identity_hex);
    add("cache", cache);
    add("literal", literal);
  } else {
    add("beacon", beacon);
    add("private_key", private_key);
  }
  return options;
}

absl::StatusOr<KeyLine> KeyLine::Read(const KeyArguments& arguments,
                                      const KeyDefaults& defaults) {
  KeyLine line = {.wraps = arguments.wraps,
                  .is_list = arguments.is_list,
                  .recipient = arguments.recipient};
  const std::vector<std::string>& texts = arguments.entries;
  if (texts.empty()) {
    return BadOperand(arguments.entries_key(), "give one, or a list");
  }
  for (size_t i = 0; i < texts.size(); ++i) {
    const std::string name = Nth(arguments.entries_key(), i, texts.size());
    ASSIGN_OR_RETURN(std::string bytes, Named(name, ParseBytes(texts[i])));
    // The library would refuse the other lines of the call too.
    if (line.wraps && bytes.size() != Ibe::kKeyBytes) {
      return BadOperand(name, absl::StrCat("has ", bytes.size(), " bytes, not ",
                                           Ibe::kKeyBytes));
    }
    line.entries.push_back(Secret::Take(bytes));
  }
  RETURN_IF_ERROR(line.wraps ? ReadWrap(arguments, defaults, line)
                             : ReadUnwrap(arguments, defaults, line));
  if (SuiteName(arguments.suite.value_or(line.suite)) != line.suite) {
    return BadOperand("suite", "the key is for " + line.suite);
  }
  return line;
}

void KeyLineRunner::AnswerFirst(std::vector<KeyLine*> lines) {
  std::erase_if(lines, [first = lines.front()](const KeyLine* line) {
    return line->answer.has_value() || line->recipient != first->recipient;
  });
  Outcomes outcomes;
  while (true) {
    lines.resize(std::min(lines.size(), max_lines_));
    outcomes = Call(lines);
    const bool too_much = std::ranges::any_of(
        outcomes,
        [](const auto& outcome) { return WasTooMuch(outcome.status()); });
    if (!too_much || lines.size() == 1) break;
    max_lines_ = (lines.size() + 7) / 8;
  }
  std::span<const absl::StatusOr<Secret>> rest = outcomes;
  for (KeyLine* const line : lines) {
    line->answer = AnswerOf(*line, rest.first(line->entries.size()));
    rest = rest.subspan(line->entries.size());
  }
}

Outcomes KeyLineRunner::Call(std::span<KeyLine* const> lines) {
  std::vector<Secret> entries;
  for (const KeyLine* const line : lines) {
    entries.insert(entries.end(), line->entries.begin(), line->entries.end());
  }
  const KeyLine& first = *lines.front();
  if (!suites_.contains(first.suite)) {
    absl::StatusOr<RemoteSuite> suite = RemoteSuite::Open(client_, first.suite);
    if (!suite.ok()) return Outcomes(entries.size(), suite.status());
    suites_.emplace(first.suite, *std::move(suite));
  }
  return first.call(suites_.at(first.suite), entries);
}

}  // namespace pairingd::cli
