#include "oracles/localization/Symptom.h"

#include "support/Backtrace.h"
#include "support/Strings.h"

#include "llvm/Support/Regex.h"

using namespace mlir;

namespace bufsmith {

std::string normalizeDiagnostic(StringRef message) {
  // An apostrophe would be parsed as a quote.
  std::string text = replaceAll(message.split('\n').first, "n't", " not");
  message = text;
  std::string normalized;
  // The op's name is the one quoted word that matters.
  if (size_t end = message.find("' op ");
      message.starts_with("'") && end != StringRef::npos) {
    normalized = message.take_front(end + 1);
    message = message.drop_front(end + 1);
  }
  static const llvm::Regex variablePart(
      R"('[^']*'|"[^"]*"|[@%^#][-a-zA-Z0-9_.]+|\[[^]]*\]|[a-z]+<.*>|-?[0-9]+)");
  SmallVector<StringRef, 1> match;
  while (variablePart.match(message, &match)) {
    normalized += message.take_front(match[0].begin() - message.begin());
    normalized += '_';
    message = message.drop_front(match[0].end() - message.begin());
  }
  return normalized + message.str();
}

std::string findAssertion(StringRef log) {
  // The formats of the C library, of `llvm_unreachable` and of
  // `report_fatal_error`.
  static const llvm::Regex assertion("Assertion `(.*)' failed",
                                     llvm::Regex::Newline);
  static const llvm::Regex unreachable("^(.*)\nUNREACHABLE executed",
                                       llvm::Regex::Newline);
  static const llvm::Regex fatalError("LLVM ERROR: (.*)", llvm::Regex::Newline);
  SmallVector<StringRef, 2> match;
  if (assertion.match(log, &match) || unreachable.match(log, &match))
    return match[1].str();
  return fatalError.match(log, &match) ? normalizeDiagnostic(match[1]) : "";
}

std::string findRewriteFrame(ArrayRef<std::string> frames) {
  const auto *frame = llvm::find_if(frames, [](StringRef name) {
    return name.ends_with("::matchAndRewrite") || name.ends_with("Op::fold");
  });
  return frame == frames.end() ? "" : *frame;
}

std::string getCrashName(ArrayRef<std::string> functions) {
  constexpr int kMinRecursiveFrames = 4;
  constexpr size_t kDeepStackFrames = 200;
  std::vector<std::string> names = selectRelevantFrames(functions);
  // The function in which a stack overflows is arbitrary.
  if (functions.size() > kDeepStackFrames &&
      llvm::any_of(names, [&](const std::string &name) {
        return llvm::count(names, name) >= kMinRecursiveFrames;
      }))
    return kEndlessRecursion.str();
  if (names.empty())
    return "no backtrace";
  // The core IR classes detect a bad value, but do not produce it.
  static const llvm::Regex coreFunction(
      "^(emitDiag|mlir::(Value|Type|Attribute|Op|"
      "Block|Region|Rewriter|DataLayout|"
      "[A-Za-z]*(Type|Attr|Builder|Range)::))");
  auto firstNonCore = llvm::find_if(
      names, [](StringRef name) { return !coreFunction.match(name); });
  if (firstNonCore == names.begin() || firstNonCore == names.end())
    return names.front();
  return names.front() + " < " + *firstNonCore;
}

StringRef getCrashIdentity(StringRef symptom) {
  if (symptom.contains(kAssertionSeparator))
    return symptom;
  symptom.consume_front(kAbortPrefix);
  return symptom.contains(" < ") ? symptom.split(" < ").second : symptom;
}

} // namespace bufsmith
