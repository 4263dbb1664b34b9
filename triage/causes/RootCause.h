// What identifies a bug: the repair that removes its failure where one is
// found, and otherwise how it fails. Findings with equal root causes are one
// finding.

#ifndef BUFSMITH_TRIAGE_CAUSES_ROOTCAUSE_H
#define BUFSMITH_TRIAGE_CAUSES_ROOTCAUSE_H

#include "oracles/Verdict.h"

#include <variant>

namespace bufsmith {

using Names = std::vector<std::string>;

/// A class of tensor uses, by the op whose bufferization model governs them.
struct CopySite {
  /// Stored as numbers. A root cause takes the first role that repairs it.
  enum Role : uint8_t {
    /// A terminator in a region of `owner` passes the tensor on.
    Yield,
    /// A region of `owner` uses a tensor that is defined outside.
    Capture,
    /// The tensor comes from another block of the same region.
    LaterBlock,
    /// The tensor is an argument of a region of `owner`.
    RegionArgument,
    Operand,
    Result,
  };

  Role role = Operand;
  /// An op name, or a class of ops that share one default model.
  std::string owner;
  /// For `Capture`: `owner` has the tensor as an operand too.
  bool isOwnOperand = false;
  bool isMasked = false;
  /// `owner` is a vector transfer that permutes, drops or adds dimensions.
  bool isPermuted = false;
  bool isUnranked = false;

  auto operator<=>(const CopySite &) const = default;
  static void visitFields(auto &self, auto &visit) {
    visit("role", self.role);
    visit("owner", self.owner);
    visit("own_operand", self.isOwnOperand);
    visit("masked", self.isMasked);
    visit("permuted", self.isPermuted);
    visit("unranked", self.isUnranked);
  }
};

/// A bufferizer's output is right once the tensors at `site` are copied.
struct MissingCopy {
  static constexpr llvm::StringLiteral kName = "missing_copy";
  CopySite site;
  /// The bufferizer's options, and the passes before it, that the failure
  /// needs.
  Names options;
  Names earlierPasses;

  bool operator==(const MissingCopy &) const = default;
  static void visitFields(auto &self, auto &visit) {
    visit("site", self.site);
    visit("earlier_passes", self.earlierPasses);
    visit("options", self.options);
  }
};

/// The IR is right before one step of the greedy driver, and wrong or invalid
/// after it.
struct FaultyRewrite {
  static constexpr llvm::StringLiteral kName = "rewrite";
  /// Empty for a fold.
  std::string pattern;
  /// The folded op, or the dialect of the pattern's root op: one pattern serves
  /// many ops, but each dialect has its own instance of a template.
  std::string root;
  /// For a fold: it changes the op instead of replacing it.
  bool isInPlace = false;

  bool operator==(const FaultyRewrite &) const = default;
  static void visitFields(auto &self, auto &visit) {
    visit("pattern", self.pattern);
    visit("root", self.root);
    visit("in_place", self.isInPlace);
  }
};

/// The result of `producer` gets a type that its users reject, each with its
/// own message.
struct WrongResultType {
  static constexpr llvm::StringLiteral kName = "result_type";
  std::string producer;

  bool operator==(const WrongResultType &) const = default;
  static void visitFields(auto &self, auto &visit) {
    visit("producer", self.producer);
  }
};

/// The pass reads freed or uninitialized memory, so its symptom varies between
/// runs on one program.
struct HeapDependence {
  static constexpr llvm::StringLiteral kName = "heap_dependence";
  /// The pattern or fold in the backtrace, if there is one.
  std::string rewrite;
  Names options;

  bool operator==(const HeapDependence &) const = default;
  static void visitFields(auto &self, auto &visit) {
    visit("rewrite", self.rewrite);
    visit("options", self.options);
  }
};

/// A failure for which no repair is known, such as a crash.
struct UnrepairedFailure {
  static constexpr llvm::StringLiteral kName = "symptom";
  FailureKind kind = FailureKind::Crash;
  std::string symptom;
  /// The most distinctive ops of the reduced program, unless `symptom` is
  /// specific enough.
  Names ops;

  bool operator==(const UnrepairedFailure &) const = default;
  static void visitFields(auto &self, auto &visit) {
    visit("kind", self.kind);
    visit("symptom", self.symptom);
    visit("ops", self.ops);
  }
};

struct RootCause {
  /// Empty for a `FaultyRewrite`, which any pass may apply.
  std::string pass;
  std::variant<UnrepairedFailure, MissingCopy, FaultyRewrite, WrongResultType,
               HeapDependence>
      detail;
  bool inBaseline = false;

  /// One line that tells apart the root causes of one pass and kind of failure.
  std::string getTitle() const;
  bool operator==(const RootCause &) const = default;
};

llvm::json::Value toJSON(const RootCause &cause);
bool fromJSON(const llvm::json::Value &value, RootCause &cause,
              llvm::json::Path path);

} // namespace bufsmith

#endif // BUFSMITH_TRIAGE_CAUSES_ROOTCAUSE_H
