#include "tools/corpus/Expectation.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace bufsmith {

constexpr StringLiteral kExpect = "EXPECT";
constexpr StringLiteral kBudget = "BUDGET";
constexpr StringLiteral kKnownFailure = "KNOWN-FAILURE";
constexpr StringLiteral kSymptom = "SYMPTOM";
constexpr StringLiteral kFailsIn = "FAILS-IN";
constexpr StringLiteral kRefused = "REFUSED";
constexpr StringLiteral kFlaky = "flaky";

constexpr std::array<std::pair<StringLiteral, int64_t Allocations::*>, 3>
    kBudgetFields{{{"allocations=", &Allocations::count},
                   {"copies=", &Allocations::copies},
                   {"peak-bytes=", &Allocations::peakBytes}}};

std::string describeBudget(const Allocations &allocations) {
  return join(map_range(kBudgetFields,
                        [&](const auto &field) {
                          return field.first.str() +
                                 std::to_string(allocations.*field.second);
                        }),
              " ");
}

static bool parseBudget(StringRef text, Allocations &budget) {
  for (auto [key, field] : kBudgetFields) {
    text = text.ltrim();
    if (!text.consume_front(key) || text.consumeInteger(10, budget.*field))
      return false;
  }
  return text.empty();
}

void Expectation::addFailure(RecordedFailure failure) {
  auto kindOnlyRecord = find(failures, RecordedFailure{failure.kind});
  if (kindOnlyRecord != failures.end())
    *kindOnlyRecord = std::move(failure);
  else if (!is_contained(failures, failure))
    failures.push_back(std::move(failure));
}

namespace {

/// One line of the form `// KEYWORD(N): value`.
struct ExpectationLine {
  StringRef keyword;
  size_t pipelineIndex = 0;
  StringRef value;
};

} // namespace

static std::optional<ExpectationLine> parseRecord(StringRef line) {
  static const Regex syntax(R"(^// ([A-Z-]+)(\(([1-9][0-9]{0,5})\))?(:.*)?$)");
  SmallVector<StringRef, 5> groups;
  line = line.trim();
  if (!line.starts_with("// ") || !syntax.match(line, &groups) ||
      !is_contained(
          {kExpect, kBudget, kKnownFailure, kSymptom, kFailsIn, kRefused},
          groups[1]) ||
      groups[4].empty() != (groups[1] == kRefused))
    return std::nullopt;
  size_t pipelineNumber = 1;
  to_integer(groups[3], pipelineNumber);
  return ExpectationLine{groups[1], pipelineNumber - 1,
                         groups[4].substr(1).trim()};
}

static bool parseKind(StringRef word, FailureKind &kind) {
  json::Path::Root root;
  return fromJSON(toValidUTF8(word), kind, root);
}

static bool parseFailures(StringRef text, Expectation &expectation) {
  SmallVector<StringRef> words;
  SplitString(text, words);
  for (StringRef word : words) {
    if (word == kFlaky)
      expectation.isFlaky = true;
    else if (!parseKind(word, expectation.failures.emplace_back().kind))
      return false;
  }
  return !expectation.failures.empty();
}

static bool parseSymptom(StringRef text, RecordedFailure &failure) {
  auto [heading, symptom] = text.split(':');
  auto [kind, pass] = heading.split(" in ");
  failure = {.pass = pass.str(), .symptom = symptom.trim().str()};
  return parseKind(kind, failure.kind) && !pass.empty();
}

Expected<Expectation> readExpectation(StringRef name, StringRef text,
                                      size_t pipelineIndex) {
  Expectation expectation;
  std::vector<RecordedFailure> symptoms;
  int lineNumber = 0;
  for (StringRef line : split(text, '\n')) {
    ++lineNumber;
    std::optional<ExpectationLine> record = parseRecord(line);
    if (!record || record->pipelineIndex != pipelineIndex)
      continue;
    auto [keyword, _, value] = *record;
    StringRef expectedSyntax;
    if (keyword == kExpect)
      expectation.results.push_back(value.str());
    else if (keyword == kFailsIn)
      expectation.failingEntryPoints.push_back(value.str());
    else if (keyword == kRefused)
      expectation.isRefused = true;
    else if (keyword == kBudget &&
             !parseBudget(value, expectation.budget.emplace()))
      expectedSyntax = "'allocations=N copies=N peak-bytes=N'";
    else if (keyword == kKnownFailure && !parseFailures(value, expectation))
      expectedSyntax =
          "kinds of finding, such as 'wrong-result' or 'crash flaky'";
    else if (keyword == kSymptom &&
             !parseSymptom(value, symptoms.emplace_back()))
      expectedSyntax = "'KIND in PASS: SYMPTOM'";
    if (!expectedSyntax.empty())
      return createStringError(
          formatv("{0}:{1}: expected {2}", name, lineNumber, expectedSyntax));
  }
  // A symptom only narrows a kind that KNOWN-FAILURE lists.
  for (RecordedFailure &symptom : symptoms)
    if (any_of(expectation.failures, [&](const RecordedFailure &failure) {
          return failure.kind == symptom.kind;
        }))
      expectation.addFailure(std::move(symptom));
  return expectation;
}

static void printRecords(raw_ostream &os, const Expectation &expectation,
                         size_t pipelineIndex) {
  auto beginRecord = [&](StringRef keyword) -> raw_ostream & {
    os << "// " << keyword;
    return pipelineIndex == 0 ? os : os << '(' << pipelineIndex + 1 << ')';
  };
  for (const std::string &result : expectation.results)
    beginRecord(kExpect) << ": " << result << '\n';
  if (expectation.budget)
    beginRecord(kBudget) << ": " << describeBudget(*expectation.budget) << '\n';
  if (expectation.isRefused)
    beginRecord(kRefused) << '\n';
  if (expectation.failures.empty())
    return;
  SetVector<StringRef> words;
  for (const RecordedFailure &failure : expectation.failures)
    words.insert(getName(failure.kind));
  if (expectation.isFlaky)
    words.insert(kFlaky);
  beginRecord(kKnownFailure) << ": " << join(words, " ") << '\n';
  for (const RecordedFailure &failure : expectation.failures)
    if (!failure.pass.empty())
      beginRecord(kSymptom) << ": " << getName(failure.kind) << " in "
                            << failure.pass << ": " << failure.symptom << '\n';
  for (const std::string &entryPoint : expectation.failingEntryPoints)
    beginRecord(kFailsIn) << ": " << entryPoint << '\n';
}

std::string writeExpectations(StringRef text,
                              ArrayRef<Expectation> expectations) {
  std::string header;
  raw_string_ostream os(header);
  for (auto [index, expectation] : enumerate(expectations))
    printRecords(os, expectation, index);
  std::string output;
  for (StringRef line : split(text.rtrim(), '\n')) {
    line.consume_back("\r");
    if (!line.starts_with("//"))
      output += std::exchange(header, "");
    if (!parseRecord(line))
      (output += line) += '\n';
  }
  return join(split(output += header, '\n'),
              text.contains("\r\n") ? "\r\n" : "\n");
}

std::string readDescription(StringRef text) {
  // The directives of bufsmith, lit, FileCheck and --verify-diagnostics.
  static const Regex directive(
      R"([A-Z]{3}[-A-Z0-9_{}]*:|END\.|expected-|// ---)");
  std::string description;
  for (StringRef line : split(text, '\n')) {
    if (!line.starts_with("//"))
      break;
    if (!parseRecord(line) && !directive.match(line))
      (description += line.rtrim()) += '\n';
  }
  return description;
}

std::vector<std::string> describeResults(const TestCase &program,
                                         Semantics &semantics) {
  std::vector<std::string> lines;
  Program decoded(semantics, *program.module);
  for (const Invocation &invocation : program.invocations) {
    RunResult runResult = runProgram(decoded, invocation);
    if (runResult.fault)
      continue;
    std::vector<std::string> results;
    std::string effects;
    for (const Observation &observation : runResult.observations) {
      if (observation.kind == Observation::Result)
        results.push_back(toJSON(observation.data));
      else
        effects +=
            ", " + observation.describe() + " = " + toJSON(observation.data);
    }
    std::string &line = lines.emplace_back(formatv(
        "@{0} -> ({1}){2}", invocation.function, join(results, ", "), effects));
    // A symbol's name may contain a line break.
    std::ranges::replace_if(line, isSpace, ' ');
  }
  return lines;
}

} // namespace bufsmith
