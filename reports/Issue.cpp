#include "reports/Issue.h"

#include "ir/Queries.h"
#include "oracles/localization/Symptom.h"
#include "reports/Descriptions.h"
#include "reports/Markup.h"
#include "reports/Reproducer.h"
#include "reports/templates/Embedded.h"
#include "triage/RecordedFailure.h"

#include "llvm/ADT/StringExtras.h"

#include <cstring>
#include <set>
#include <utility>

using namespace llvm;

namespace bufsmith {
namespace {

struct IssueText {
  StringLiteral title;
  StringLiteral expectation;
};

/// Indexed by `FailureKind`.
constexpr std::array kIssueTexts{
    IssueText{"Wrong result from", "The passes keep the program's results."},
    IssueText{
        "Memory error from",
        "The program is well defined, so the output uses memory correctly "
        "too."},
    IssueText{"Data race from",
              "The program has no data race, so the output has none either."},
    IssueText{"Invalid IR from",
              "The output verifies and parses, or the pass refuses the program "
              "with a diagnostic of its own."},
    IssueText{"Crash in",
              "The pass succeeds, or refuses the program with a diagnostic."},
    IssueText{"Hang in", "The pass finishes."},
    IssueText{"Program refused by",
              "The program compiles, as it does with the baseline build."},
    IssueText{"Needless allocation from",
              "The passes allocate and copy no more than the program needs."},
};
static_assert(kIssueTexts.size() ==
              std::to_underlying(FailureKind::Allocations) + 1);

/// GitHub limits a title to 256 characters.
std::string makeTitle(const Finding &finding) {
  constexpr size_t kMaxCauseLength = 160;
  std::string cause = finding.title;
  if (cause.size() > kMaxCauseLength)
    cause = toValidUTF8(cause.substr(0, kMaxCauseLength)) + "...";
  return kIssueTexts[std::to_underlying(finding.verdict.kind)].title.str() +
         " " + formatCodeSpan(finding.verdict.pass) + ": " +
         formatCodeSpan(cause);
}

/// Returns whether `reduced` fails on the target as `finding` records.
bool reproducesOnTarget(const Finding &finding, const TestCase &reduced,
                        CheckContext checkContext) {
  TestCase program = reduced.clone();
  if (errorToBool(resolveStoredPipeline(checkContext, program.pipeline)))
    return false;
  // A hang has already been confirmed with the full timeout.
  if (finding.verdict.kind == FailureKind::Hang)
    checkContext.timeout /= 10;
  for (int attemptsLeft = finding.isFlaky() ? 10 : 1; attemptsLeft > 0;
       --attemptsLeft) {
    Verdict verdict = checkIsolated(checkContext, program, CheckMode::Thorough);
    // The symptom of a flaky finding depends on the heap.
    if (verdict.isFindingOf(finding.verdict.kind) &&
        verdict.pass == finding.verdict.pass &&
        (finding.isFlaky() || recordFailure(finding.verdict).matches(verdict)))
      return true;
  }
  return false;
}

void describeExpectedResults(json::Object &data, const TestCase &program,
                             const Invocation &invocation,
                             Semantics &semantics) {
  Program decoded(semantics, *program.module);
  std::string results;
  for (const Observation &observation :
       runProgram(decoded, invocation).observations)
    results += observation.describe() + ": " + toJSON(observation.data) + "\n";
  if (results.empty())
    return;
  auto arguments = map_range(invocation.arguments,
                             [](const Data &value) { return toJSON(value); });
  data["call"] = formatCodeSpan("@" + invocation.function + "(" +
                                join(arguments, ", ") + ")");
  data["results"] = formatCodeBlock("text", results);
}

/// Returns the start of `text`: a stack dump may have hundreds of long lines.
std::string truncateOutput(StringRef text) {
  constexpr size_t kMaxLines = 16;
  constexpr size_t kMaxColumns = 240;
  std::string truncated;
  size_t lineCount = 0;
  for (StringRef line : split(text.rtrim(), '\n')) {
    if (++lineCount > kMaxLines)
      return truncated + "[...]";
    truncated += line.take_front(kMaxColumns);
    truncated += line.size() > kMaxColumns ? " [...]\n" : "\n";
  }
  return truncated;
}

/// Returns the end of a sentence that starts with "The commands". If the
/// commands print `text`, it follows as a code block.
std::string describeOutput(StringRef termination, StringRef text) {
  if (text.trim().empty())
    return termination.empty() ? "print nothing." : termination.str() + ".";
  return (termination + (termination.empty() ? "" : ", and ") + "print:\n\n" +
          formatCodeBlock("text", text))
      .str();
}

std::string describeActualOutput(const CommandOutput &output,
                                 FailureKind kind) {
  std::string termination;
  if (output.exceededLimits || (kind == FailureKind::Hang && output.status > 0))
    termination = "do not finish";
  else if (int signal = output.getSignal())
    termination = formatv("crash ({0})", strsignal(signal));
  // `grep -c` exits with 1 for a count of 0.
  else if (output.status != 0 && kind != FailureKind::Allocations)
    termination = formatv("exit with status {0}", output.status);
  // The stack dump of `mlir-runner` has no frame of the faulty pass.
  StringRef log = output.standardError;
  if (isWrongCode(kind))
    log = log.split("PLEASE submit").first;
  return describeOutput(termination,
                        output.standardOutput + truncateOutput(log));
}

/// Returns the distinct builds that the campaign of `summary` used as its
/// target or, with `isBaseline`, as its baseline.
std::string describeTestedBuilds(const Summary &summary, bool isBaseline) {
  std::set<std::string> builds;
  for (const TestedConfiguration &tested : summary.tested)
    if (std::optional<CompilerIdentity> compiler =
            isBaseline ? tested.baseline : tested.target) {
      // The build ID of the linked MLIR is that of bufsmith.
      if (compiler->program.empty())
        compiler->buildId.clear();
      builds.insert(describeBuild(*compiler));
    }
  return join(builds, "; ");
}

/// Adds the list of `issues` to `data`. An issue with the same cause makes the
/// similar ones irrelevant.
void describeRelatedIssues(json::Object &data, ArrayRef<RelatedIssue> issues) {
  bool isKnown = std::ranges::any_of(issues, &RelatedIssue::hasSameCause);
  std::string list;
  for (const RelatedIssue &issue : issues) {
    if (issue.hasSameCause != isKnown)
      continue;
    list += "\n- " + formatCodeSpan(issue.name);
    if (!issue.upstreamLinks.empty())
      list += ": <" + join(issue.upstreamLinks, ">, <") + ">";
  }
  if (!list.empty())
    data[isKnown ? "known" : "similar"] = list;
}

std::string markLines(const Listing &listing) {
  std::string text;
  int lineNumber = 0;
  for (StringRef line : split(listing.text, '\n'))
    text += line.str() +
            (is_contained(listing.marked, ++lineNumber) ? "  // <--\n" : "\n");
  return text;
}

} // namespace

std::string renderIssue(const Finding &finding, const Summary &summary,
                        ArrayRef<RelatedIssue> relatedIssues,
                        CheckContext &checkContext, const StockTools &tools) {
  const Verdict &verdict = finding.verdict;
  SourceFile file =
      readSource(kReproducerFile, finding.reduced, checkContext.context,
                 checkContext.semantics.types);
  std::optional<TestCase> &program = file.chunks.front().program;
  if (program)
    generateInputs(*program, checkContext.semantics, 0);
  bool repeats = program && reproducesOnTarget(finding, *program, checkContext);
  bool needsBaseline =
      verdict.kind == FailureKind::Refusal || exceedsBaseline(verdict);
  Reproducer reproducer =
      makeReproducer(finding, file.chunks.front(), checkContext, tools,
                     repeats || needsBaseline || finding.isFlaky());
  repeats |= reproducer.showsFailure;

  json::Object data{
      {"title", makeTitle(finding)},
      {"build", tools.build},
      {"repeats", repeats},
      {"showsFailure", reproducer.showsFailure},
      {"commandsPass",
       repeats && reproducer.actualOutput && !reproducer.showsFailure},
      {"downstream", reproducer.needsDownstreamPass},
      {"flaky", describeFlakiness(finding)},
      {"recurses", program &&
                       getPassRole(verdict.pass) == PassRole::Bufferizer &&
                       containsOp(*program->module, isRecursiveCall)},
      {"deallocatesEarly", verdict.site == kDeallocatesEarly},
      {"generalPass", hasTrait(verdict.pass, PassTrait::Cleanup)},
      {"program", formatCodeBlock("mlir", reproducer.program)},
      {"commands", formatCodeBlock("sh", reproducer.commands)},
      {"expectation",
       differsFromTwin(verdict)
           ? "The two programs allocate equally often, so the commands should "
             "print the same number twice."
           : kIssueTexts[std::to_underlying(verdict.kind)].expectation},
      {"message", formatCodeBlock("text", verdict.message)},
      {"crashes", verdict.kind == FailureKind::Crash},
      {"counts", verdict.kind == FailureKind::Allocations},
      {"explanation",
       formatCodeBlock("text", explainFinding(finding, kReproducerFile,
                                              reproducer.program))}};
  for (const auto &[key, text] :
       {std::pair{"passPlugin", reproducer.unknownPass},
        {"dialectPlugin", reproducer.parseError},
        {"native", finding.native}})
    if (!text.empty())
      data[key] = formatCodeSpan(text);
  if (!reproducer.twin.empty())
    data["twin"] = formatCodeBlock("mlir", reproducer.twin);
  if (!reproducer.whyNotRun.empty())
    data["notRun"] = reproducer.whyNotRun;
  if (!verdict.after.text.empty() && !differsFromTwin(verdict))
    data["output"] = formatCodeBlock("mlir", markLines(verdict.after));
  if (std::string builds = describeTestedBuilds(summary, /*isBaseline=*/false);
      !builds.empty())
    data["tested"] = builds;
  if (std::string builds = describeTestedBuilds(summary, /*isBaseline=*/true);
      !builds.empty() && !verdict.inBaseline)
    data["baseline"] = builds;
  describeRelatedIssues(data, relatedIssues);
  if (reproducer.actualOutput && repeats)
    data["actual"] =
        describeActualOutput(*reproducer.actualOutput, verdict.kind);
  if (!reproducer.printedScalars.empty())
    data["printed"] =
        join(map_range(reproducer.printedScalars, formatCodeSpan), ", ");
  if (reproducer.expectedOutput)
    data["expected"] = reproducer.expectedOutput->empty()
                           ? "exit with status 0."
                           : describeOutput("", *reproducer.expectedOutput);
  else if (program && verdict.invocation &&
           static_cast<size_t>(*verdict.invocation) <
               program->invocations.size())
    describeExpectedResults(data, *program,
                            program->invocations[*verdict.invocation],
                            checkContext.semantics);
  return fillTemplate(embedded::kIssue, std::move(data));
}

} // namespace bufsmith
