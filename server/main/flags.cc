#include "server/main/flags.h"

#include <sched.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "core/suite/registry.h"
#include "server/main/address.h"

namespace pairingd::server {
namespace {

constexpr int kMaxWorkers = 1024;
constexpr int64_t kKiB = 1024;
constexpr int64_t kGiB = kKiB * kKiB * kKiB;

int UsableProcessors() {
  cpu_set_t allowed;
  const int count = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : std::thread::hardware_concurrency();
  return std::clamp(count, 1, kMaxWorkers);
}

absl::Status BadFlag(std::string_view flag, std::string_view problem) {
  return absl::InvalidArgumentError(absl::StrCat(flag, ": ", problem));
}

void AddSize(CLI::App& app, const std::string& name, size_t& size,
             const std::string& default_size, int64_t least, int64_t most,
             const std::string& help) {
  app.add_option(name, size, help)
      ->type_name("SIZE")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""))
      ->check(CLI::Range(least, most).description(""))
      ->default_val(default_size);
}

// CLI11 reads "--flag=" as "--flag", and would take the next word for its
// value. It also wants the last word first.
std::vector<std::string> WordsForCli11(int argc, const char* const* argv) {
  std::vector<std::string> words;
  for (int i = argc - 1; i > 0; --i) {
    std::string word = argv[i];
    if (word.starts_with("--") && word.find('=') == word.size() - 1) {
      word.pop_back();
      words.emplace_back();
    }
    words.push_back(std::move(word));
  }
  return words;
}

}  // namespace

absl::StatusOr<Flags> ParseFlags(int argc, const char* const* argv) {
  Flags flags = {.workers = UsableProcessors()};
  std::string listen = "127.0.0.1:50051";
  std::string metrics_listen = "127.0.0.1:9464";
  std::string kernel = "auto";
  bool allow_plaintext = false;

  CLI::App app("Computes cryptographic pairings over gRPC.", "pairingd");
  app.footer("A SIZE is in bytes, or has a unit, as in 64MiB or 1GB.");
  app.option_defaults()->take_last();
  app.set_version_flag("--version", absl::StrCat("pairingd ", kVersion));
  app.add_option("--listen", listen, "Where to serve: HOST:PORT or unix:PATH")
      ->type_name("ADDRESS")
      ->capture_default_str();
  app.add_option("--metrics_listen", metrics_listen,
                 "Where to serve /metrics: HOST:PORT, or empty for nowhere")
      ->type_name("ADDRESS")
      ->capture_default_str();
  app.add_flag("--allow_plaintext", allow_plaintext,
               "Serve without encryption on an address that is not loopback");
  app.add_flag("--allow_broken_suites", flags.allow_broken_suites,
               "Serve the suites that give 80 bits of security or less");
  app.add_option("--kernel", kernel,
                 "The instructions to compute with: auto, portable or avx512")
      ->type_name("NAME")
      ->capture_default_str();
  app.add_option("--workers", flags.workers,
                 "Threads for arithmetic; by default one for each processor")
      ->check(CLI::Range(1, kMaxWorkers).description(""));
  AddSize(app, "--cache_bytes", flags.cache_bytes, "256MiB", 0, kKiB * kGiB,
          "Memory for cached values, fixed points and their tables");
  AddSize(app, "--queue_bytes", flags.queue_bytes, "64MiB", 1, kKiB * kGiB,
          "Memory for requests in progress; calls beyond it are refused");
  AddSize(app, "--max_message_bytes", flags.max_message_bytes, "4MiB", 1, kGiB,
          "The longest request or response");
  app.add_option(
         "--max_items", flags.max_items,
         "The most operations, factors, terms and exponents in a request")
      ->type_name("INT")
      ->check(CLI::Range(1, 1 << 24).description(""))
      ->default_val(8192);

  try {
    app.parse(WordsForCli11(argc, argv));
  } catch (const CLI::CallForHelp&) {
    return Flags{.print_and_exit = app.help()};
  } catch (const CLI::CallForVersion& version) {
    return Flags{.print_and_exit = absl::StrCat(version.what(), "\n")};
  } catch (const CLI::ParseError& error) {
    return absl::InvalidArgumentError(error.what());
  }

  absl::StatusOr<Address> address = Address::Parse(listen);
  if (!address.ok()) return BadFlag("--listen", address.status().message());
  if (!address->IsLocal() && !allow_plaintext) {
    return BadFlag("--listen",
                   absl::StrCat(listen,
                                " is not loopback, and calls carry secrets "
                                "unencrypted; pass --allow_plaintext to accept "
                                "that"));
  }
  flags.listen = *address;

  if (!metrics_listen.empty()) {
    address = Address::Parse(metrics_listen);
    if (!address.ok() || address->is_unix()) {
      return BadFlag("--metrics_listen", "expected HOST:PORT, or nothing");
    }
    flags.metrics_listen = *address;
  }

  const absl::StatusOr<core::Kernel> chosen = core::ChooseKernel(kernel);
  if (!chosen.ok()) return BadFlag("--kernel", chosen.status().message());
  flags.kernel = *chosen;
  return flags;
}

}  // namespace pairingd::server
