// The answer of a check.

#ifndef BUFSMITH_ORACLES_VERDICT_H
#define BUFSMITH_ORACLES_VERDICT_H

#include "interpreter/Fault.h"
#include "support/JSONFields.h"

#include "mlir/IR/Location.h"
#include "llvm/Support/JSON.h"

namespace bufsmith {

enum class VerdictKind : uint8_t {
  Ok,
  Finding,
  Refused,
  Undefined,
  Unsupported,
  InvalidInput,
  /// Our own code failed.
  InternalError,
};
constexpr size_t kNumVerdictKinds = 7;

/// Worst first.
enum class FailureKind : uint8_t {
  WrongResult,
  Memory,
  Race,
  InvalidIR,
  Crash,
  Hang,
  Refusal,
  Allocations,
};

llvm::StringRef getName(VerdictKind answer);
llvm::StringRef getName(FailureKind kind);
bool fromJSON(const llvm::json::Value &value, FailureKind &kind,
              llvm::json::Path path);

inline bool isWrongCode(FailureKind kind) { return kind <= FailureKind::Race; }

/// What a finding of kind `Allocations` compares the output's counts with.
enum class CountReference : uint8_t { None, Twin, CopyFree, Baseline, Budget };

/// How the target's output relates to the baseline's, if it is not worse.
enum class BaselineRelation : uint8_t {
  /// There is no baseline, or the target is worse.
  None,
  Same,
  Different,
  /// The baseline fails or refuses, and the target gives right code.
  FixedFailure,
  FewerAllocations,
};

llvm::StringRef getName(BaselineRelation relation);

/// A remark on a line of the source; line 0 is nowhere in particular.
struct Note {
  int line = 0;
  int column = 0;
  std::string text;

  static Note fromLocation(std::optional<mlir::Location> location,
                           std::string text);

  static void visitFields(auto &self, auto &visit) {
    visit("line", self.line);
    visit("column", self.column);
    visit("text", self.text);
  }
};

/// The program on one side of the failing pass.
struct Listing {
  std::string text;
  /// The lines that the notes are about, from 1.
  std::vector<int> marked;

  static void visitFields(auto &self, auto &visit) {
    visit("text", self.text);
    visit("marked", self.marked);
  }
};

struct Verdict {
  VerdictKind verdictKind = VerdictKind::Ok;
  /// These four describe a finding.
  FailureKind kind = FailureKind::WrongResult;
  /// What went wrong, apart from where. A reduction keeps it the same.
  std::string symptom;
  /// Where it went wrong, in words that do not depend on the program: the role
  /// of a twin's operand, or the pattern or fold that crashed. May be empty.
  std::string site;
  CountReference countReference = CountReference::None;
  /// The results, arguments and globals that have a wrong element, if the run
  /// ended without a fault.
  std::vector<std::string> wrongOutputs;
  /// The baseline fails on this program too, so it is no regression.
  bool inBaseline = false;
  BaselineRelation baselineRelation = BaselineRelation::None;
  /// The failing pass, or the one that refused.
  std::string pass;
  std::string message;
  /// The first says where `message` applies, and has no text of its own.
  std::vector<Note> notes;
  /// The invocation that showed wrong code.
  std::optional<int> invocation;
  /// Summed over the invocations, after the last pass that ran.
  std::optional<Allocations> allocations;
  Listing before;
  Listing after;

  /// A finding's kind, pass, symptom and site, for display. Unlike a root
  /// cause, it needs no reduced program.
  std::string getSignature() const;

  bool isFinding() const { return verdictKind == VerdictKind::Finding; }
  bool isFindingOf(FailureKind expected) const {
    return isFinding() && kind == expected;
  }
  /// A finding that fails a run.
  bool isNewFinding() const { return isFinding() && !inBaseline; }
  /// Wrong code, invalid IR or a crash, of which one bug can give several.
  bool hasVariableSymptom() const {
    return isFinding() &&
           (isWrongCode(kind) || kind == FailureKind::InvalidIR ||
            kind == FailureKind::Crash);
  }
  /// Whether this may be the bug of `other`, in another program. Wrong code and
  /// invalid IR are two classes, and either can end in a crash.
  bool hasSameFailureClass(const Verdict &other) const {
    return hasVariableSymptom() && other.hasVariableSymptom() &&
           pass == other.pass && inBaseline == other.inBaseline &&
           (isWrongCode(kind) == isWrongCode(other.kind) ||
            other.kind == FailureKind::Crash);
  }
  bool hasSameFailure(const Verdict &other) const {
    return isFinding() && other.isFinding() && kind == other.kind &&
           pass == other.pass && symptom == other.symptom &&
           inBaseline == other.inBaseline;
  }
};

llvm::json::Value toJSON(const Allocations &allocations);
bool fromJSON(const llvm::json::Value &value, Allocations &allocations,
              llvm::json::Path path);
/// Leaves out what is empty.
llvm::json::Value toJSON(const Verdict &verdict);
bool fromJSON(const llvm::json::Value &value, Verdict &verdict,
              llvm::json::Path path);

} // namespace bufsmith

#endif // BUFSMITH_ORACLES_VERDICT_H
