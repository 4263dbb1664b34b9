#include "reports/store/Records.h"

#include "llvm/Support/FormatVariadic.h"

#include <random>

using namespace llvm;

namespace bufsmith {

std::string generateCampaignId() {
  std::random_device device;
  return computeDigest(formatv("{0} {1}", device(), device()).str());
}

namespace {

void visitSummary(auto &summary, auto &visit) {
  visit("seed", summary.seed);
  visit("next_case", summary.nextCase);
  visit("programs", summary.programs);
  visit("checks", summary.checks);
  visit("ops", summary.ops);
  visit("seconds", summary.seconds);
  visit("cpu_seconds", summary.cpuSeconds);
  visit("pass_cpu_seconds", summary.passCpuSeconds);
  visit("triage_cpu_seconds", summary.triageCpuSeconds);
  visit("pending", summary.pending);
  visit("features", summary.features);
  visit("timeline", summary.timeline);
  visit("id", summary.id);
  visit("shard", summary.shard);
  visit("has_baseline", summary.hasBaseline);
  visit("other_cpu_seconds", summary.otherCpuSeconds);
  visit("sources", summary.sources);
  visit("known", summary.known);
  visit.visitOptional("baseline", summary.baseline);
  visit.visitOptional("tested", summary.tested);
  visit.visitOptional("inconclusive", summary.inconclusive);
  visit("merged", summary.merged);
}

} // namespace

json::Value toJSON(const Summary &summary) {
  FieldWriter writer;
  visitSummary(summary, writer);
  json::Object verdicts;
  for (auto [kindIndex, count] : enumerate(summary.verdicts))
    verdicts[getName(static_cast<VerdictKind>(kindIndex))] = count;
  writer.object["verdicts"] = std::move(verdicts);
  writer.object["blocks"] =
      json::Object{{"hit", summary.blocksHit}, {"total", summary.blocksTotal}};
  writer("format", kFormatVersion);
  return std::move(writer.object);
}

bool fromJSON(const json::Value &value, Summary &summary, json::Path path) {
  FieldReader reader(value, path);
  visitSummary(summary, reader);
  std::map<std::string, int64_t> verdicts;
  std::map<std::string, int64_t> blocks;
  reader("verdicts", verdicts);
  reader("blocks", blocks);
  for (auto [kindIndex, count] : enumerate(summary.verdicts))
    count = verdicts[getName(static_cast<VerdictKind>(kindIndex)).str()];
  summary.blocksHit = blocks["hit"];
  summary.blocksTotal = blocks["total"];
  return reader.isValid;
}

} // namespace bufsmith
