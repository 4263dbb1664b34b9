#include "tools/corpus/Export.h"

#include "generators/twins/Twins.h"
#include "reports/Markup.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// Returns `text` with each match of `pattern` passed through `replace`, and
/// the text between matches through `transformRest`.
std::string replaceMatches(
    StringRef text, const llvm::Regex &pattern,
    function_ref<std::string(StringRef)> replace,
    function_ref<std::string(StringRef)> transformRest = [](StringRef rest) {
      return rest.str();
    }) {
  std::string result;
  for (SmallVector<StringRef, 1> match; pattern.match(text, &match);
       text = text.drop_front(match[0].end() - text.begin())) {
    result += transformRest(text.take_front(match[0].begin() - text.begin()));
    result += replace(match[0]);
  }
  return result + transformRest(text);
}

/// Returns the pattern of lit and FileCheck directives, which those tools
/// recognize anywhere in a file.
const llvm::Regex &getDirectivePattern() {
  static const llvm::Regex pattern(R"([A-Z]{3}[-A-Z0-9_{}]*:|END\.)");
  return pattern;
}

/// Escapes the directives in `text`, a printed program, in which they can only
/// be inside a string.
std::string escapeDirectives(StringRef text) {
  return replaceMatches(text, getDirectivePattern(), [](StringRef match) {
    return "\\" + llvm::toHex(match.take_front()) +
           match.drop_front().drop_back().str() + "\\" +
           llvm::toHex(match.take_back());
  });
}

/// Returns a FileCheck pattern that matches `text` literally.
std::string escapeFileCheckPattern(StringRef text) {
  static const llvm::Regex specialPattern(R"(\[\[+|\{\{+)");
  std::string quoted =
      replaceMatches(text, specialPattern, [](StringRef match) {
        return "{{" + llvm::Regex::escape(match) + "}}";
      });
  return replaceMatches(quoted, getDirectivePattern(), [](StringRef match) {
    return "{{[" + match.take_front().str() + "]}}" +
           match.drop_front().drop_back().str() + "{{[" +
           match.take_back().str() + "]}}";
  });
}

/// Returns a CHECK line for each function in `printed` and, with
/// `checksBuffers`, for each op that has a memref type.
std::string formatChecks(StringRef printed, bool checksBuffers) {
  static const llvm::Regex valuePattern("%[-a-zA-Z0-9_$.]+");
  std::string checks;
  llvm::StringMap<std::string> variableNames;
  for (StringRef line : llvm::split(printed, '\n')) {
    line = line.split("  // ").first.trim();
    bool isFunction = line.starts_with("func.func ");
    if (isFunction) {
      variableNames.clear();
      size_t end = line.find('(') + 1;
      checks +=
          "\n// CHECK-LABEL: " + escapeFileCheckPattern(line.take_front(end)) +
          "\n";
      line = line.drop_front(end);
    }
    StringRef results = line.starts_with("%") ? line.split(" = ").first : "";
    if (!checksBuffers || !line.contains("memref<")) {
      variableNames.erase(results.split(':').first);
      continue;
    }
    auto formatValuePattern = [&](StringRef name) -> std::string {
      if (isFunction || (!results.empty() && name.begin() < results.end())) {
        std::string variable = name.drop_front().upper();
        std::ranges::replace_if(variable, std::not_fn(llvm::isAlnum), '_');
        variableNames[name] =
            llvm::isAlpha(name[1]) ? variable : "V" + variable;
        return "%[[" + variableNames[name] + ":[^ ,:]+]]";
      }
      return variableNames.contains(name) ? "%[[" + variableNames[name] + "]]"
                                          : "%{{[^ ]+}}";
    };
    checks += isFunction ? "//  CHECK-SAME:   " : "//       CHECK:   ";
    checks += replaceMatches(line, valuePattern, formatValuePattern,
                             escapeFileCheckPattern) +
              "\n";
  }
  return checks;
}

std::string quoteForLit(StringRef word) {
  return replaceMatches(quoteShellWord(word), llvm::Regex("%"),
                        [](StringRef) -> std::string { return "%%"; });
}

} // namespace

llvm::Expected<std::string> exportTest(CheckContext &checkContext,
                                       const TestCase &program, Passes pipeline,
                                       const Verdict &verdict,
                                       StringRef description) {
  std::string source = checkContext.target.printInOwnSyntax(
      *cloneWithoutTwinMark(*program.module));
  std::string command =
      "mlir-opt %s --pass-pipeline=" + quoteForLit(printPipeline(pipeline));
  std::string checks;
  std::string remark;
  if (verdict.verdictKind == VerdictKind::Refused) {
    command = "not " + command + " 2>&1 | FileCheck %s";
    checks =
        "\n// CHECK: error: " +
        escapeFileCheckPattern(StringRef(verdict.message).split('\n').first) +
        "\n";
  } else if (verdict.isFinding() && !isWrongCode(verdict.kind) &&
             verdict.kind != FailureKind::Allocations) {
    command += " | mlir-opt | FileCheck %s";
    checks = formatChecks(source, /*checksBuffers=*/false);
  } else {
    std::string output =
        runIsolated(
            getResourceLimits(checkContext, countOps(*program.module)),
            [&] {
              Compilation compilation = checkContext.target.compile(
                  cloneWithoutTwinMark(*program.module), program.pipeline);
              return compilation.module ? checkContext.target.printInOwnSyntax(
                                              *compilation.module)
                                        : "";
            })
            .value.value_or("");
    if (output.empty())
      return llvm::createStringError("it did not compile a second time");
    checks = formatChecks(output, /*checksBuffers=*/true);
    command += verdict.isFinding() ? " | not FileCheck %s" : " | FileCheck %s";
    command += " --implicit-check-not=memref.alloc"
               " --implicit-check-not=memref.copy";
    if (verdict.isFinding())
      remark = "// The checks match the faulty output. Once that is fixed, "
               "export this again.\n";
  }
  return "// RUN: " + command + "\n" +
         (verdict.isFinding() ? "// XFAIL: *\n" : "") +
         (description.empty() && remark.empty() ? "" : "\n") +
         description.str() + remark + checks + "\n" + escapeDirectives(source);
}

} // namespace bufsmith
