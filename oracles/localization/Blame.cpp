#include "oracles/localization/Blame.h"

#include "oracles/checker/Diagnosis.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using llvm::formatv;

namespace bufsmith {
namespace {

/// Enough for any reduced program. A longer run is explained by its results
/// alone.
constexpr size_t kMaxReads = 1 << 20;

struct ReadEvent {
  Operation *op;
  Cell cell;
  const ScalarFormat *format;
};

/// A compiled op has the location of the source op that it came from, so the
/// reads of two runs can be matched by location.
struct ReadTrace {
  ReadTrace(Semantics &semantics, const ProgramVersion &version,
            const Invocation &invocation)
      : program(semantics, version.module) {
    RunOptions options = version.options;
    options.observer = [&](Operation *op, const Cell &cell,
                           const ScalarFormat &format) {
      if (reads.size() < kMaxReads)
        reads.push_back({op, cell, &format});
    };
    outcome = runProgram(program, invocation, options);
    if (reads.size() == kMaxReads)
      reads.clear();
    for (const ReadEvent &read : reads)
      cellsByLocation[read.op->getLoc()].push_back(read.cell);
  }

  Program program;
  RunResult outcome;
  std::vector<ReadEvent> reads;
  DenseMap<Location, std::vector<Cell>> cellsByLocation;
};

/// Returns the first read of `actual` that has no counterpart in `expected`,
/// and the cell that it should have read if that is known.
std::pair<const ReadEvent *, const Cell *> findWrongRead(ReadTrace &expected,
                                                         ReadTrace &actual) {
  DenseMap<Location, size_t> readCounts;
  for (const ReadEvent &read : actual.reads) {
    Location location = read.op->getLoc();
    size_t readIndex = readCounts[location]++;
    const std::vector<Cell> &expectedCells = expected.cellsByLocation[location];
    auto matchesRead = [&](const Cell &cell) {
      return !cell.isSpecified() ||
             (read.cell.isSpecified() &&
              read.format->equal(cell.bits, read.cell.bits));
    };
    if (expectedCells.size() == actual.cellsByLocation[location].size()) {
      if (!matchesRead(expectedCells[readIndex]))
        return {&read, &expectedCells[readIndex]};
    } else if (!expectedCells.empty() && expectedCells.size() < 4096 &&
               llvm::none_of(expectedCells, matchesRead)) {
      return {&read, nullptr};
    }
  }
  return {};
}

/// Returns the outermost op of `source` that `compiled` came from, or
/// `compiled` if there is none.
Operation *findOrigin(ModuleOp source, Operation *compiled) {
  auto location = compiled->getLoc()->findInstanceOf<FileLineColLoc>();
  Operation *origin = compiled;
  source.walk([&](Operation *op) {
    if (op->getLoc() == Location(location))
      origin = op;
  });
  return origin;
}

Operation *getEnclosingRegionOp(Operation *op) {
  Operation *parent = op->getParentOp();
  return !parent || isa<FunctionOpInterface, ModuleOp>(parent) ? nullptr
                                                               : parent;
}

std::string quoteOpName(Operation *op) {
  return formatv("'{0}'", op->getName().getStringRef());
}

} // namespace

void explainWrongCode(Verdict &verdict, Semantics &semantics, ModuleOp source,
                      const ProgramVersion &before, const ProgramVersion &after,
                      const Invocation &invocation) {
  ReadTrace actual(semantics, after, invocation);
  if (actual.outcome.fault)
    return;

  ReadTrace expected(semantics, before, invocation);
  auto [read, expectedCell] = findWrongRead(expected, actual);
  std::optional<Cell> wrongCell;
  if (read) {
    wrongCell = read->cell;
    Operation *origin = findOrigin(source, read->op);
    std::string text =
        quoteOpName(origin) + " read " +
        (wrongCell->isSpecified() ? read->format->print(wrongCell->bits)
                                  : "uninitialised data");
    if (expectedCell)
      text += ", expected " + read->format->print(expectedCell->bits);
    verdict.notes.push_back(Note::fromLocation(origin->getLoc(), text));
  } else if (auto difference =
                 findDifference(expected.outcome, actual.outcome)) {
    wrongCell = difference->cell;
  }

  Operation *writer =
      wrongCell ? actual.program.getOpById(wrongCell->writer) : nullptr;
  if (!writer)
    return;
  writer = findOrigin(source, writer);
  std::string text =
      "the element was last written by this " + quoteOpName(writer);
  if (Operation *region = getEnclosingRegionOp(writer))
    text += ", inside " + quoteOpName(region);
  verdict.notes.push_back(Note::fromLocation(writer->getLoc(), text));
}

Listing printListing(ModuleOp module, ArrayRef<Note> notes) {
  Listing listing;
  AsmState::LocationMap lines;
  AsmState state(module, OpPrintingFlags().assumeVerified(), &lines);
  llvm::raw_string_ostream os(listing.text);
  module->print(os, state);
  std::set<int> marked;
  for (auto [op, position] : lines) {
    Note opNote = Note::fromLocation(op->getLoc(), "");
    if (opNote.line && llvm::any_of(notes, [&](const Note &note) {
          return note.line == opNote.line && note.column == opNote.column;
        }))
      marked.insert(static_cast<int>(position.first));
  }
  listing.marked.assign(marked.begin(), marked.end());
  return listing;
}

} // namespace bufsmith
