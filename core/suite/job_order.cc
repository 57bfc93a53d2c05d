#include "core/suite/job_order.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/base/encoding.h"
#include "core/suite/suite.h"
#include "core/torus/foreign_forms.h"

namespace pairingd::core {

namespace {

// A list for each value of `key_of(job)`.
template <typename Job, typename Function>
std::vector<std::vector<Job*>> Partition(Jobs<Job> jobs, Function key_of) {
  std::vector<std::vector<Job*>> lists;
  for (Job* job : jobs) {
    auto list = std::ranges::find(lists, key_of(*job), [&](const auto& list) {
      return key_of(*list.front());
    });
    if (list == lists.end()) {
      list = lists.emplace(list);
      list->reserve(jobs.size());
    }
    list->push_back(job);
  }
  return lists;
}

template <typename Job>
Encoding FormOf(const Job& job) {
  return UnderlyingForm(job.encoding);
}

bool IsTrivial(const MillerJob::Pair& pair) {
  return pair.g1->is_identity || pair.g2->is_identity;
}

// Whether to use the lines that pairs have. The two kinds of pair cannot share
// a set of lanes, and lines never save so much as to repay a second set.
bool LinesRepay(Jobs<MillerJob> jobs, int lanes) {
  int with = 0, without = 0;
  for (const MillerJob* job : jobs) {
    for (const MillerJob::Pair& pair : job->pairs) {
      if (!IsTrivial(pair)) ++(pair.lines != nullptr ? with : without);
    }
  }
  return without == 0 || with + without > lanes;
}

// Appends the chunks of the pairs whose lines are used, or of the others, and
// the job of each.
void CutOneKind(Jobs<MillerJob> jobs, bool with_lines, int lanes,
                std::vector<MillerChunk>& chunks,
                std::vector<MillerJob*>& owners) {
  const bool lines_repay = LinesRepay(jobs, lanes);
  std::vector<std::vector<const MillerJob::Pair*>> left(jobs.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    for (const MillerJob::Pair& pair : jobs[i]->pairs) {
      const bool uses_lines = lines_repay && pair.lines != nullptr;
      if (!IsTrivial(pair) && uses_lines == with_lines) {
        left[i].push_back(&pair);
      }
    }
  }
  for (int depth = MillerChunk::kMaxDepth; depth > 0; --depth) {
    size_t count = 0;
    for (const auto& pairs : left) count += pairs.size() / depth;
    if (depth > 1) count -= count % lanes;
    for (size_t i = 0; count > 0; --count) {
      while (left[i].size() < depth) ++i;
      MillerChunk& chunk = chunks.emplace_back(
          MillerChunk{.depth = depth, .uses_lines = with_lines});
      std::copy(left[i].end() - depth, left[i].end(), chunk.pairs);
      left[i].resize(left[i].size() - depth);
      owners.push_back(jobs[i]);
    }
  }
  while (chunks.size() % lanes != 0) {
    chunks.push_back(chunks.back());
    owners.push_back(nullptr);
  }
}

}  // namespace

std::vector<std::vector<MultiplyJob*>> SortByTable(Jobs<MultiplyJob> jobs) {
  return Partition(jobs, HasTable);
}

std::vector<std::vector<DecodeJob*>> SortByForm(Jobs<DecodeJob> jobs) {
  return Partition(jobs, FormOf<DecodeJob>);
}

std::vector<std::vector<EncodeJob*>> SortByForm(Jobs<EncodeJob> jobs) {
  return Partition(jobs, FormOf<EncodeJob>);
}

std::vector<SumJob*> SortByLength(Jobs<SumJob> jobs) {
  std::vector<SumJob*> sorted(jobs.begin(), jobs.end());
  std::ranges::sort(sorted, std::greater(),
                    [](const SumJob* job) { return job->terms.size(); });
  return sorted;
}

std::vector<MillerChunk> CutIntoChunks(Jobs<MillerJob> jobs, int lanes,
                                       size_t value_words) {
  std::vector<MillerChunk> chunks;
  std::vector<MillerJob*> owners;  // Null for a repeat.
  CutOneKind(jobs, /*with_lines=*/false, lanes, chunks, owners);
  CutOneKind(jobs, /*with_lines=*/true, lanes, chunks, owners);

  for (MillerJob* job : jobs) job->out = {.is_identity = true};
  std::vector<size_t> offsets(chunks.size());
  for (size_t i = 0; i < chunks.size(); ++i) {
    if (owners[i] == nullptr) continue;
    MillerValue& value = owners[i]->out;
    offsets[i] = value.words.size();
    value.words.resize(offsets[i] + value_words);
    value.is_identity = false;
  }
  for (size_t i = 0; i < chunks.size(); ++i) {
    chunks[i].out = owners[i] == nullptr
                        ? chunks[i - 1].out
                        : owners[i]->out.words.data() + offsets[i];
  }
  return chunks;
}

std::vector<FinalExponentiationTask> ListValues(
    Jobs<FinalExponentiationJob> jobs, size_t value_words) {
  std::vector<FinalExponentiationTask> tasks(jobs.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    tasks[i].job = jobs[i];
    for (const MillerValue* factor : jobs[i]->factors) {
      for (size_t at = 0; at < factor->words.size(); at += value_words) {
        tasks[i].values.push_back(factor->words.data() + at);
      }
    }
  }
  std::ranges::sort(
      tasks, std::greater(),
      [](const FinalExponentiationTask& task) { return task.values.size(); });
  return tasks;
}

}  // namespace pairingd::core
