#include "triage/Finding.h"

#include "oracles/localization/Symptom.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace bufsmith {

std::string computeDigest(StringRef text) {
  return formatv("{0:x-10}", xxh3_64bits(text) >> 24);
}

void Finding::setCause(RootCause rootCause) {
  id = getName(verdict.kind).str() + "-" +
       computeDigest(formatv("{0}", toJSON(rootCause)).str());
  title = rootCause.getTitle();
  cause = std::move(rootCause);
}

void sortBySeverity(std::vector<Finding> &findings) {
  llvm::sort(findings, [](const Finding &lhs, const Finding &rhs) {
    return std::tie(lhs.verdict.kind, rhs.hits, lhs.id) <
           std::tie(rhs.verdict.kind, lhs.hits, rhs.id);
  });
}

static void visitFinding(auto &finding, auto &visit) {
  visit.visitOptional("id", finding.id);
  visit.visitOptional("title", finding.title);
  visit.visitOptional("root_cause", finding.cause);
  visit.visitOptional("trigger", finding.trigger);
  visit("pipeline", finding.pipeline);
  visit("hits", finding.hits);
  visit("repeat_rate", finding.repeatRate);
  visit("first_seen_seconds", finding.firstSeenSeconds);
  visit("native", finding.native);
  visit("original_ops", finding.originalOps);
  visit("reduced_ops", finding.reducedOps);
  visit("reduction_seconds", finding.reductionSeconds);
}

json::Value toJSON(const Finding &finding) {
  FieldWriter writer{std::move(*toJSON(finding.verdict).getAsObject())};
  visitFinding(finding, writer);
  writer("signature", join_items(": ", getName(finding.verdict.kind),
                                 finding.verdict.pass, finding.title));
  writer("format", kFormatVersion);
  writer("flaky", finding.isFlaky());
  return std::move(writer.object);
}

/// Format 1 derived the ID and the title from the signature, and had
/// `CountReference` only in the words of the symptom.
static void migrateFromFormat1(const json::Object &record, Finding &finding) {
  StringRef signature = record.getString("signature").value_or("");
  Verdict &verdict = finding.verdict;
  finding.id =
      getName(signature.starts_with(getName(FailureKind::WrongResult))
                  ? FailureKind::WrongResult
                  : verdict.kind)
          .str() +
      "-" + computeDigest(record.getString("shared_cause").value_or(signature));
  finding.title = signature.split(": ").second.split(": ").second;
  if (signature.contains(kDeallocatesEarly))
    verdict.site = kDeallocatesEarly;
  if (verdict.kind == FailureKind::Allocations)
    verdict.countReference =
        verdict.symptom.ends_with("the baseline") ? CountReference::Baseline
        : verdict.symptom.contains(" allocates ") ? CountReference::Twin
                                                  : CountReference::CopyFree;
}

bool fromJSON(const json::Value &value, Finding &finding, json::Path path) {
  FieldReader reader(value, path);
  visitFinding(finding, reader);
  if (!reader.isValid || !fromJSON(value, finding.verdict, path))
    return false;
  if (value.getAsObject()->getInteger("format") == 1)
    migrateFromFormat1(*value.getAsObject(), finding);
  return true;
}

} // namespace bufsmith
