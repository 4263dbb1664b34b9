#include "triage/causes/RootCause.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace bufsmith {

static std::string describeRequirements(const Names &names) {
  return names.empty() ? "" : ", with " + join(names, " and ");
}

static std::string describeCause(const MissingCopy &cause) {
  constexpr std::array kRoleFormats{
      "that {0} yields",     "captured by {0}",
      "from an earlier {0}", "that enters a region of {0}",
      "passed to {0}",       "returned by {0}"};
  const CopySite &site = cause.site;
  return formatv("missing copy of {0} tensor {1}{2}{3}{4}{5}",
                 site.isUnranked ? "an unranked" : "a",
                 formatv(kRoleFormats[site.role], site.owner),
                 site.isOwnOperand ? ", and also its operand" : "",
                 site.isMasked     ? " under a mask"
                 : site.isPermuted ? " with a permutation map"
                                   : "",
                 describeRequirements(cause.options),
                 cause.earlierPasses.empty()
                     ? ""
                     : ", after " + join(cause.earlierPasses, " and "));
}

static std::string describeCause(const FaultyRewrite &cause) {
  if (!cause.pattern.empty())
    return formatv("faulty pattern {0} on {1} ops", cause.pattern, cause.root);
  return formatv("faulty {0}fold of {1}", cause.isInPlace ? "in-place " : "",
                 cause.root);
}

static std::string describeCause(const WrongResultType &cause) {
  return "wrong type for the result of " + cause.producer;
}

static std::string describeCause(const HeapDependence &cause) {
  return "heap-dependent failure" +
         (cause.rewrite.empty() ? "" : " in " + cause.rewrite) +
         describeRequirements(cause.options);
}

static std::string describeCause(const UnrepairedFailure &cause) {
  return cause.symptom + describeRequirements(cause.ops);
}

std::string RootCause::getTitle() const {
  return std::visit([](const auto &form) { return describeCause(form); },
                    detail) +
         (inBaseline ? "; in the baseline too" : "");
}

json::Value toJSON(const RootCause &cause) {
  json::Object object{{"pass", toValidUTF8(cause.pass)},
                      {"in_baseline", cause.inBaseline}};
  std::visit([&](const auto &form) { object[form.kName] = form; },
             cause.detail);
  return object;
}

/// Reads the one alternative of `detail` that `value` has as a member.
template <typename... Forms>
static bool readDetail(const json::Value &value, json::Path path,
                       std::variant<Forms...> &detail) {
  json::ObjectMapper mapper(value, path);
  bool isRead = ((value.getAsObject()->get(Forms::kName) &&
                  mapper.map(Forms::kName, detail.template emplace<Forms>())) ||
                 ...);
  const auto *missingCopy = std::get_if<MissingCopy>(&detail);
  if (isRead && (!missingCopy || missingCopy->site.role <= CopySite::Result))
    return true;
  path.report("expected a root cause");
  return false;
}

bool fromJSON(const json::Value &value, RootCause &cause, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("pass", cause.pass) &&
         object.map("in_baseline", cause.inBaseline) &&
         readDetail(value, path, cause.detail);
}

} // namespace bufsmith
