#include "server/main/flags.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "core/suite/registry.h"
#include "net/local.h"
#include "net/processors.h"
#include "server/main/log.h"
#include "server/main/settings.h"
#include "server/net/address.h"

namespace pairingd::server {
namespace {

constexpr int kMaxWorkers = 1024;
constexpr int64_t kKiB = 1024;
constexpr int64_t kGiB = kKiB * kKiB * kKiB;
constexpr absl::Duration kRemoteConnectionAge = absl::Minutes(5);

absl::Status Invalid(std::string_view where, std::string_view problem) {
  return absl::InvalidArgumentError(absl::StrCat(where, ": ", problem));
}

absl::StatusOr<std::optional<Address>> ParseAddressOrNone(
    std::string_view text) {
  if (text.empty()) return std::nullopt;
  return Address::Parse(text);
}

absl::StatusOr<std::optional<Address>> ParsePortOrNone(std::string_view text) {
  auto address = ParseAddressOrNone(text);
  if (address.ok() && !address->value_or(Address()).is_unix()) return address;
  return absl::InvalidArgumentError("expected HOST:PORT, or nothing");
}

absl::StatusOr<mode_t> ParseMode(std::string_view text) {
  mode_t mode = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] =
      std::from_chars(std::to_address(text.begin()), end, mode, 8);
  if (error == std::errc() && stop == end && mode <= 0777) return mode;
  return absl::InvalidArgumentError("expected an octal mode, such as 660");
}

absl::StatusOr<absl::Duration> ParseSeconds(std::string_view text) {
  double seconds = 0;
  if (absl::SimpleAtod(text, &seconds) && seconds >= 0 && seconds <= 86400) {
    return absl::Seconds(seconds);
  }
  return absl::InvalidArgumentError("expected 0 to 86400 seconds");
}

absl::StatusOr<LogFormat> ParseLogFormat(std::string_view text) {
  if (text == "text") return LogFormat::kText;
  if (text == "json") return LogFormat::kJson;
  return absl::InvalidArgumentError("expected text or json");
}

// CLI11 would read 0100 as octal. It runs an option's transforms in reverse, so
// this one is added last.
std::string WithoutLeadingZeros(std::string text) {
  const size_t first = text.find_first_of("0123456789");
  if (first == text.npos) return text;
  const size_t next =
      std::min(text.find_first_not_of("0_'", first), text.size());
  const bool more_digits =
      next < text.size() && absl::ascii_isdigit(text[next]);
  return text.replace(first, next - first, more_digits ? "" : "0");
}

// CLI11 reads "--flag=" as "--flag", and would take the next word for its
// value. It also wants the last word first.
std::vector<std::string> WordsForCli11(const std::vector<std::string>& given) {
  std::vector<std::string> words;
  for (const std::string& word : given) {
    words.push_back(word);
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      words.back().pop_back();
      words.emplace_back();
    }
  }
  std::ranges::reverse(words);
  return words;
}

class Parser {
 public:
  Parser() {
    app_.footer(
        "A SIZE is in bytes, or has a unit, as in 64MiB or 1GB. The variable "
        "PAIRINGD_NAME sets --name.");
    app_.option_defaults()->take_last();
    app_.set_version_flag("--version", absl::StrCat("pairingd ", kVersion));
    AddAccessFlags();
    AddArithmeticFlags();
    AddLimitFlags();
    AddProcessFlags();
  }

  absl::StatusOr<Flags> Parse(const std::vector<std::string>& command_line) {
    try {
      app_.parse(WordsForCli11(command_line));
    } catch (const CLI::CallForHelp&) {
      return Flags{.print_and_exit = app_.help()};
    } catch (const CLI::CallForVersion& version) {
      return Flags{.print_and_exit = absl::StrCat(version.what(), "\n")};
    } catch (const CLI::ParseError& error) {
      // CLI11 starts some messages with the program's name, as the log does.
      return absl::InvalidArgumentError(
          absl::StripPrefix(error.what(), app_.get_name() + ": "));
    }
    if (absl::Status status = ApplySettings(app_); !status.ok()) return status;
    flags_.default_socket = !listen_;
    flags_.listen = listen_.value_or(*Address::Parse(net::kDefaultPort));
    if (absl::Status status = CheckAccess(); !status.ok()) return status;
    return Resolve();
  }

 private:
  void AddAccessFlags() {
    Add("--listen", "ADDRESS", listen_, Address::Parse,
        absl::StrCat("Where to serve: HOST:PORT or unix:PATH; by default ",
                     net::kDefaultPort, " and this user's private socket"));
    Add("--health_listen", "ADDRESS", flags_.health_listen, ParseAddressOrNone,
        "Where to serve health alone, in plaintext, for probes");
    Add("--metrics_listen", "ADDRESS", flags_.metrics_listen, ParsePortOrNone,
        "Where to serve /metrics: HOST:PORT, or empty for nowhere")
        ->default_val("127.0.0.1:9464");
    Add("--socket_mode", "MODE", flags_.socket_mode, ParseMode,
        "The permissions of a Unix socket, in octal")
        ->default_val("600");
    AddPath("--tls_cert", flags_.tls.cert,
            "Serve TLS with this PEM certificate chain");
    AddPath("--tls_key", flags_.tls.key, "The certificate's PEM private key");
    // Otherwise an unset shell variable would let every client in.
    AddPath("--tls_client_ca", flags_.tls.ca,
            "Require client certificates from these PEM authorities")
        ->check([](const std::string& path) -> std::string {
          return path.empty() ? "is empty" : "";
        });
    app_.add_flag("--allow_plaintext", allow_plaintext_,
                  "Serve without TLS on an address that is not loopback");
  }

  void AddArithmeticFlags() {
    app_.add_flag("--allow_broken_suites", flags_.allow_broken_suites,
                  "Serve the suites that give 80 bits of security or less");
    app_.add_option(
            "--kernel", kernel_,
            "The instructions to compute with: auto, portable, avx2 or avx512")
        ->type_name("NAME")
        ->capture_default_str();
    AddCount("--workers", workers_, kMaxWorkers,
             "Threads for arithmetic; by default one for each processor that "
             "the affinity mask and the CPU quota allow");
    AddPath("--procfs", procfs_, "Where to look up the cgroup and its quota")
        ->capture_default_str();
  }

  void AddLimitFlags() {
    AddSize("--cache_bytes", flags_.cache_bytes, 0, kKiB * kGiB,
            "Memory for cached values, fixed points and their tables")
        ->default_val("256MiB");
    AddSize("--queue_bytes", flags_.queue_bytes, 1, kKiB * kGiB,
            "Memory for requests in progress; calls beyond it are refused")
        ->default_val("64MiB");
    AddSeconds("--queue_seconds", flags_.queue_time,
               "Estimated work in progress; calls beyond it are refused")
        ->check(CLI::Range(0.001, 86400.0).description(""))
        ->default_val("60");
    AddSize("--max_message_bytes", flags_.max_message_bytes, 1, kGiB,
            "The longest request or response")
        ->default_val("4MiB");
    AddCount("--max_items", flags_.max_items, 1 << 24,
             "The most operations, factors, terms and exponents in a request")
        ->default_val(8192);
    AddCount("--max_connections", flags_.max_connections, 1 << 20,
             "The most connections at once; further ones are closed")
        ->default_val(4096);
    AddCount("--max_streams", flags_.max_streams, 1 << 20,
             "The most calls at once on a connection; further ones wait")
        ->default_val(8192);
  }

  void AddProcessFlags() {
    AddSeconds("--max_connection_age_seconds", max_connection_age_,
               "When a client is asked to reconnect, or 0 for never; by "
               "default 300, or 0 on loopback and Unix sockets");
    AddSeconds("--shutdown_delay_seconds", flags_.shutdown_delay,
               "How long to go on serving after health turns to NOT_SERVING")
        ->default_val("0");
    AddSeconds("--shutdown_grace_seconds", flags_.shutdown_grace,
               "How long accepted calls then have to finish")
        ->default_val("10");
    Add("--log_format", "NAME", flags_.log_format, ParseLogFormat,
        "text or json")
        ->default_val("text");
    app_.add_flag("--allow_core_dumps", flags_.allow_core_dumps,
                  "Let core dumps and debuggers see callers' secrets");
    AddPath("--flagfile", flagfile_, "A file of flags, one on each line")
        ->configurable(false);
  }

  // `parse` turns text into a StatusOr of the value.
  template <typename Value, typename ParseFunction>
  CLI::Option* Add(const std::string& name, const std::string& type,
                   Value& value, ParseFunction parse, const std::string& help) {
    const auto set = [name, &value, parse](const std::string& text) {
      const auto parsed = parse(text);
      if (!parsed.ok()) {
        throw CLI::ValidationError(name,
                                   std::string(parsed.status().message()));
      }
      value = *parsed;
    };
    return app_.add_option_function<std::string>(name, set, help)
        ->type_name(type)
        ->run_callback_for_default();
  }

  template <typename Value>
  CLI::Option* AddSeconds(const std::string& name, Value& duration,
                          const std::string& help) {
    return Add(name, "SECONDS", duration, ParseSeconds, help);
  }

  template <typename Count>
  CLI::Option* AddCount(const std::string& name, Count& count, int most,
                        const std::string& help) {
    return app_.add_option(name, count, help)
        ->type_name("INT")
        ->transform(WithoutLeadingZeros)
        ->check(CLI::Range(1, most).description(""));
  }

  CLI::Option* AddSize(const std::string& name, size_t& size, int64_t least,
                       int64_t most, const std::string& help) {
    return app_.add_option(name, size, help)
        ->type_name("SIZE")
        ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""))
        ->transform(WithoutLeadingZeros)
        ->check(CLI::Range(least, most).description(""));
  }

  CLI::Option* AddPath(const std::string& name, std::string& path,
                       const std::string& help) {
    return app_.add_option(name, path, help)->type_name("PATH");
  }

  absl::Status CheckAccess() const {
    const net::TlsFiles& tls = flags_.tls;
    if (!tls.cert.empty()) {
      return tls.key.empty() ? Invalid("--tls_cert", "needs --tls_key")
                             : absl::OkStatus();
    }
    if (!tls.key.empty()) return Invalid("--tls_key", "needs --tls_cert");
    if (!tls.ca.empty()) {
      return Invalid("--tls_client_ca", "needs --tls_cert and --tls_key");
    }
    if (flags_.listen.IsLocal() || allow_plaintext_) return absl::OkStatus();
    return Invalid("--listen",
                   absl::StrCat(flags_.listen.ToString(),
                                " is not loopback, and calls carry secrets; "
                                "pass --tls_cert and --tls_key, or "
                                "--allow_plaintext to send them unencrypted"));
  }

  // Fills in what depends on the machine, or on other flags.
  absl::StatusOr<Flags> Resolve() {
    const absl::StatusOr<core::Kernel> kernel = core::ChooseKernel(kernel_);
    if (!kernel.ok()) return Invalid("--kernel", kernel.status().message());
    flags_.kernel = *kernel;
    flags_.workers =
        workers_ != 0 ? workers_
                      : std::min(net::UsableProcessors(procfs_), kMaxWorkers);
    // A local client has no other replica to move to.
    flags_.max_connection_age = max_connection_age_.value_or(
        flags_.listen.IsLocal() ? absl::ZeroDuration() : kRemoteConnectionAge);
    return flags_;
  }

  CLI::App app_{"Computes cryptographic pairings over gRPC.", "pairingd"};
  Flags flags_;
  std::optional<Address> listen_;
  bool allow_plaintext_ = false;
  std::string kernel_ = "auto";
  int workers_ = 0;
  std::string procfs_ = "/proc";
  std::optional<absl::Duration> max_connection_age_;
  std::string flagfile_;
};

}  // namespace

absl::StatusOr<Flags> ParseFlags(int argc, const char* const* argv) {
  return Parser().Parse({argv + std::min(argc, 1), argv + argc});
}

}  // namespace pairingd::server
