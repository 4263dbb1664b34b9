#include "oracles/Verdict.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace bufsmith {

constexpr std::array<StringRef, kNumVerdictKinds> kVerdictKindNames{
    "ok",          "finding",       "refused",       "undefined",
    "unsupported", "invalid-input", "internal-error"};
constexpr std::array<StringRef, 8> kFailureKindNames{
    "wrong-result", "memory", "race",    "invalid-ir",
    "crash",        "hang",   "refusal", "allocations"};

StringRef getName(VerdictKind answer) {
  return kVerdictKindNames[to_underlying(answer)];
}
StringRef getName(FailureKind kind) {
  return kFailureKindNames[to_underlying(kind)];
}

constexpr std::array<StringRef, 5> kRelationNames{
    "", "same", "different", "fixed-failure", "fewer-allocations"};

StringRef getName(BaselineRelation relation) {
  return kRelationNames[to_underlying(relation)];
}

constexpr std::array<StringRef, 5> kCountReferenceNames{"", "twin", "copy-free",
                                                        "baseline", "budget"};

template <typename Enum>
static bool parseName(const json::Value &value, ArrayRef<StringRef> names,
                      Enum &result, json::Path path) {
  const StringRef *found = find(names, value.getAsString().value_or(""));
  if (found == names.end())
    path.report("unknown name");
  else
    result = static_cast<Enum>(found - names.begin());
  return found != names.end();
}

static bool fromJSON(const json::Value &value, VerdictKind &answer,
                     json::Path path) {
  return parseName(value, kVerdictKindNames, answer, path);
}

static bool fromJSON(const json::Value &value, BaselineRelation &relation,
                     json::Path path) {
  return parseName(value, kRelationNames, relation, path);
}

static bool fromJSON(const json::Value &value, CountReference &reference,
                     json::Path path) {
  return parseName(value, kCountReferenceNames, reference, path);
}

bool fromJSON(const json::Value &value, FailureKind &kind, json::Path path) {
  return parseName(value, kFailureKindNames, kind, path);
}

Note Note::fromLocation(std::optional<mlir::Location> location,
                        std::string text) {
  mlir::FileLineColLoc position;
  if (location)
    position = (*location)->findInstanceOf<mlir::FileLineColLoc>();
  if (!position)
    return {.text = std::move(text)};
  return {static_cast<int>(position.getLine()),
          static_cast<int>(position.getColumn()), std::move(text)};
}

json::Value toJSON(const Allocations &allocations) {
  return json::Object{{"count", allocations.count},
                      {"bytes", allocations.bytes},
                      {"copies", allocations.copies},
                      {"copied_bytes", allocations.copiedBytes},
                      {"peak_bytes", allocations.peakBytes}};
}

bool fromJSON(const json::Value &value, Allocations &allocations,
              json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("count", allocations.count) &&
         object.map("bytes", allocations.bytes) &&
         object.map("copies", allocations.copies) &&
         object.map("copied_bytes", allocations.copiedBytes) &&
         object.map("peak_bytes", allocations.peakBytes);
}

/// The fields that are plain text.
constexpr std::array<std::pair<StringLiteral, std::string Verdict::*>, 4>
    kTextFields{{{"symptom", &Verdict::symptom},
                 {"site", &Verdict::site},
                 {"pass", &Verdict::pass},
                 {"message", &Verdict::message}}};

std::string Verdict::getSignature() const {
  return join_items(": ", getName(kind), pass, symptom) +
         (site.empty() ? "" : "; " + site) +
         (inBaseline ? "; in the baseline too" : "");
}

json::Value toJSON(const Verdict &verdict) {
  json::Object object{{"verdict", getName(verdict.verdictKind)}};
  if (verdict.isFinding()) {
    object["kind"] = getName(verdict.kind);
    object["signature"] = toValidUTF8(verdict.getSignature());
  }
  if (verdict.countReference != CountReference::None)
    object["compared_with"] =
        kCountReferenceNames[to_underlying(verdict.countReference)];
  for (auto [key, field] : kTextFields)
    if (!(verdict.*field).empty())
      object[key] = toValidUTF8(verdict.*field);
  if (verdict.inBaseline)
    object["in_baseline"] = true;
  if (verdict.baselineRelation != BaselineRelation::None)
    object["against_baseline"] = getName(verdict.baselineRelation);
  if (!verdict.notes.empty())
    object["notes"] = verdict.notes;
  if (verdict.invocation)
    object["invocation"] = *verdict.invocation;
  if (verdict.allocations)
    object["allocations"] = *verdict.allocations;
  if (!verdict.before.text.empty())
    object["before"] = verdict.before;
  if (!verdict.after.text.empty())
    object["after"] = verdict.after;
  return object;
}

bool fromJSON(const json::Value &value, Verdict &verdict, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("verdict", verdict.verdictKind) &&
         object.mapOptional("kind", verdict.kind) &&
         all_of(kTextFields,
                [&](const auto &field) {
                  return object.mapOptional(field.first, verdict.*field.second);
                }) &&
         object.mapOptional("compared_with", verdict.countReference) &&
         object.mapOptional("in_baseline", verdict.inBaseline) &&
         object.mapOptional("against_baseline", verdict.baselineRelation) &&
         object.mapOptional("notes", verdict.notes) &&
         object.map("invocation", verdict.invocation) &&
         object.map("allocations", verdict.allocations) &&
         object.mapOptional("before", verdict.before) &&
         object.mapOptional("after", verdict.after);
}

} // namespace bufsmith
