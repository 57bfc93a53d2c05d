#include "server/engine/cache/cache.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "core/suite/suite.h"
#include "gtest/gtest.h"
#include "server/engine/cache/key.h"

namespace pairingd::server {
namespace {

using core::Table;
using enum Cache::Kind;

constexpr size_t kEntryBytes = Cache::kEntryOverhead + 8;
constexpr size_t kTableBytes = 8 * kEntryBytes;

CacheKey Key(uint32_t id) { return KeyBuilder().Add(id).Finish(); }

Cache::Content ContentOf(uint32_t id) { return {.element = {.words = {id}}}; }

std::shared_ptr<const Table> MakeTable() {
  auto table = std::make_shared<Table>();
  table->words.resize(kTableBytes / 8);
  return table;
}

// Looks a value up as the evaluator does, and computes it on a miss.
Cache::Found Get(Cache& cache, uint32_t id) {
  Cache::Found found = cache.Find(Key(id), kValue);
  if (found.is_new) {
    cache.Publish(*found.entry, ContentOf(id));
    return found;
  }
  const auto settled = std::make_shared<std::promise<void>>();
  std::future<void> wake = settled->get_future();
  if (cache.Wait(*found.entry, [=] { settled->set_value(); })) wake.wait();
  return found;
}

Cache::Precomputation<Table> Use(Cache& cache, const Cache::Found& found,
                                 size_t uses) {
  return cache.Use<Table>(*found.entry, uses, /*payoff=*/10, kTableBytes);
}

TEST(KeyTest, DependsOnEveryFieldAndOnWhereItEnds) {
  const CacheKey key = KeyBuilder().Add("ab").Add("c").Add(1).Finish();
  EXPECT_EQ(key, KeyBuilder().Add("ab").Add("c").Add(1).Finish());
  EXPECT_NE(key, KeyBuilder().Add("a").Add("bc").Add(1).Finish());
  EXPECT_NE(key, KeyBuilder().Add("ab").Add("d").Add(1).Finish());
  EXPECT_NE(key, KeyBuilder().Add("ab").Add("c").Add(2).Finish());
}

TEST(KeyTest, DependsOnAllOfALongField) {
  std::string field(100'000, 'a');
  const CacheKey key = KeyBuilder().Add(field).Finish();
  EXPECT_EQ(key, KeyBuilder().Add(field).Finish());
  field.back() = 'b';
  EXPECT_NE(key, KeyBuilder().Add(field).Finish());
}

TEST(KeyTest, IsTheSameOnEveryThread) {
  EXPECT_EQ(std::async(std::launch::async, Key, 7).get(), Key(7));
}

TEST(CacheTest, CountsValuesAndPointsApart) {
  Cache cache(100 * kEntryBytes);
  EXPECT_TRUE(Get(cache, 1).is_new);
  EXPECT_FALSE(Get(cache, 1).is_new);
  EXPECT_TRUE(cache.Find(Key(2), kPoint).is_new);
  const CacheStats stats = cache.stats();
  EXPECT_EQ(stats.values.hits, 1);
  EXPECT_EQ(stats.values.misses, 1);
  EXPECT_EQ(stats.points.misses, 1);
  EXPECT_EQ(stats.entries, 1);
  EXPECT_EQ(stats.bytes, kEntryBytes);
}

TEST(CacheTest, ASecondMissWaitsForTheFirst) {
  Cache cache(0);
  const Cache::Found first = cache.Find(Key(1), kValue);
  const Cache::Found second = cache.Find(Key(1), kValue);
  EXPECT_FALSE(second.is_new);
  int wakes = 0;
  EXPECT_TRUE(cache.Wait(*second.entry, [&] { ++wakes; }));
  EXPECT_EQ(wakes, 0);
  cache.Publish(*first.entry, ContentOf(1));
  EXPECT_EQ(wakes, 1);
  // It has its answer even though there was no room to keep it.
  EXPECT_TRUE(second.entry->content());
  EXPECT_EQ(cache.stats().values.hits, 1);
  EXPECT_TRUE(Get(cache, 1).is_new);
}

TEST(CacheTest, AFailureWakesItsWaitersAndIsForgotten) {
  Cache cache(100 * kEntryBytes);
  const Cache::Found first = cache.Find(Key(1), kValue);
  int wakes = 0;
  cache.Wait(*cache.Find(Key(1), kValue).entry, [&] { ++wakes; });
  cache.Publish(*first.entry, std::nullopt);
  EXPECT_EQ(wakes, 1);
  EXPECT_FALSE(first.entry->content());
  EXPECT_EQ(cache.stats().values.hits, 0);
  EXPECT_TRUE(Get(cache, 1).is_new);
}

TEST(CacheTest, AScanDoesNotFlushHotKeys) {
  Cache cache(100 * kEntryBytes);
  for (int i = 0; i < 2 * 70; ++i) Get(cache, i / 2);
  for (int id = 1000; id < 3000; ++id) Get(cache, id);
  EXPECT_EQ(cache.stats().bytes, 100 * kEntryBytes);
  EXPECT_EQ(cache.stats().evictions, 70 + 2000 - 100);
  for (int id = 0; id < 70; ++id) EXPECT_FALSE(Get(cache, id).is_new);
}

TEST(CacheTest, NewHotKeysDisplaceOldOnes) {
  Cache cache(100 * kEntryBytes);
  for (int i = 0; i < 2 * 300; ++i) Get(cache, i / 2);
  for (int id = 230; id < 300; ++id) EXPECT_FALSE(Get(cache, id).is_new);
  EXPECT_TRUE(Get(cache, 0).is_new);
}

TEST(CacheTest, OneCallerBuildsATableOnceItPays) {
  Cache cache(100 * kEntryBytes);
  const Cache::Found found = Get(cache, 1);
  EXPECT_FALSE(Use(cache, found, 9).to_build);
  EXPECT_TRUE(Use(cache, found, 1).to_build);
  EXPECT_FALSE(Use(cache, found, 1).to_build);
  // The builder gives up, and the next takes over.
  cache.Attach<Table>(*found.entry, nullptr);
  EXPECT_TRUE(Use(cache, found, 1).to_build);
  const auto table = MakeTable();
  cache.Attach(*found.entry, table);
  EXPECT_EQ(Use(cache, found, 1).ready, table);
  EXPECT_EQ(cache.Use<core::Lines>(*found.entry, 1, 10, 8).ready, nullptr);
  EXPECT_EQ(cache.stats().bytes, kEntryBytes + kTableBytes);
}

TEST(CacheTest, NoTableIsBuiltThatCouldNotBeKept) {
  Cache cache(4 * kTableBytes);
  EXPECT_FALSE(Use(cache, Get(cache, 1), 1000).to_build);
}

TEST(CacheTest, TablesInUseCountAfterTheirEviction) {
  Cache cache(10 * kTableBytes, /*slack_bytes=*/2 * kTableBytes);
  std::vector<std::shared_ptr<Table>> in_use;
  for (int id = 0; id < 100; ++id) {
    const Cache::Found found = Get(cache, id);
    const std::shared_ptr<Table> table = Use(cache, found, 10).to_build;
    if (table == nullptr) continue;
    *table = *MakeTable();
    cache.Attach<Table>(*found.entry, table);
    in_use.push_back(table);
  }
  // The values made way for the tables, and not only within the capacity.
  EXPECT_GE(in_use.size(), 10);
  EXPECT_LE(in_use.size() * kTableBytes + cache.stats().entries * kEntryBytes,
            12 * kTableBytes);
  EXPECT_FALSE(cache.Allocate<Table>(kTableBytes));
  in_use.clear();
  EXPECT_TRUE(Use(cache, Get(cache, 99), 1).to_build);
}

TEST(CacheTest, TablesGoBeforeValues) {
  Cache cache(100 * kEntryBytes);
  for (int id = 0; id < 15; ++id) {
    Get(cache, id);
    cache.Attach(*Get(cache, id).entry, MakeTable());
  }
  EXPECT_EQ(cache.stats().entries, 15);
  EXPECT_NE(Use(cache, Get(cache, 14), 1).ready, nullptr);
  EXPECT_EQ(Use(cache, Get(cache, 0), 1).ready, nullptr);
}

TEST(CacheTest, TablesThatDoNotFitAreNotRebuiltInTurn) {
  Cache cache(100 * kEntryBytes);
  // Uses 20 values in turn, and returns how many tables that builds.
  const auto cycle = [&](int first) {
    int built = 0;
    for (int i = 0; i < 100 * 20; ++i) {
      const Cache::Found found = Get(cache, first + i % 20);
      if (!Use(cache, found, 1).to_build) continue;
      cache.Attach(*found.entry, MakeTable());
      ++built;
    }
    return built;
  };
  // The protected segment has room for those values and seven tables.
  EXPECT_EQ(cycle(0), 7);
  EXPECT_EQ(cycle(0), 0);
  // Idle values make way.
  EXPECT_EQ(cycle(1000), 7);
}

TEST(CacheTest, ConcurrentMissesComputeOnce) {
  Cache cache(1000 * kEntryBytes);
  std::atomic<int> computed = 0;
  {
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (int id = 0; id < 500; ++id) computed += Get(cache, id).is_new;
      });
    }
  }
  EXPECT_EQ(computed, 500);
  EXPECT_EQ(cache.stats().values.hits, 3 * 500);
}

TEST(CacheTest, StaysRightAndWithinItsBudgetUnderContention) {
  Cache cache(50 * kEntryBytes);
  const auto churn = [&](uint32_t seed) {
    for (uint32_t i = 0; i < 5000; ++i) {
      const uint32_t id = i * seed % (i % 2 == 0 ? 7 : 199);
      const Cache::Found found = Get(cache, id);
      ASSERT_EQ(found.entry->content().value_or(ContentOf(-1)).element.words[0],
                id);
      if (Use(cache, found, 4).to_build) {
        cache.Attach(*found.entry, MakeTable());
      }
      ASSERT_LE(cache.stats().bytes, 50 * kEntryBytes);
    }
  };
  const std::jthread threads[] = {
      std::jthread(churn, 3), std::jthread(churn, 5), std::jthread(churn, 11)};
}

}  // namespace
}  // namespace pairingd::server
