#include "reports/Diagnostics.h"

#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace bufsmith {

static std::string formatHeadline(const Verdict &verdict) {
  std::string text = (verdict.isFinding() ? getName(verdict.kind)
                                          : getName(verdict.verdictKind))
                         .str();
  if (!verdict.pass.empty())
    text += (verdict.isFinding() ? " in " : " by ") + verdict.pass;
  if (verdict.inBaseline)
    text += " (no regression: the baseline fails too)";
  return verdict.message.empty() ? text : text + ": " + verdict.message;
}

void printDiagnostics(raw_ostream &os, const Verdict &verdict, StringRef name,
                      StringRef source) {
  SourceMgr sources;
  unsigned buffer = sources.AddNewSourceBuffer(
      MemoryBuffer::getMemBuffer(source, name, false), SMLoc());
  auto printNote = [&](const Note &note, SourceMgr::DiagKind kind,
                       const std::string &text) {
    SMLoc location =
        note.line > 0
            ? sources.FindLocForLineAndColumn(buffer, note.line, note.column)
            : SMLoc();
    if (location.isValid())
      sources.PrintMessage(os, location, kind, text);
    else
      SMDiagnostic(name, kind, text).print(nullptr, os);
  };
  bool isError = verdict.isNewFinding() ||
                 verdict.verdictKind >= VerdictKind::InvalidInput;
  printNote(verdict.notes.empty() ? Note() : verdict.notes.front(),
            isError ? SourceMgr::DK_Error : SourceMgr::DK_Warning,
            formatHeadline(verdict));
  for (const Note &note : verdict.notes)
    if (!note.text.empty())
      printNote(note, SourceMgr::DK_Note, note.text);
}

} // namespace bufsmith
