// Splits machine code into basic blocks.

#include "fuzz/feedback/Code.h"

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace bufsmith {

static std::vector<const uint8_t *> splitIntoBlocks(ArrayRef<uint8_t> code,
                                                    MCDisassembler &decoder,
                                                    MCInstrInfo &info,
                                                    MCInstrAnalysis &analysis) {
  std::vector<uint64_t> instructions;
  DenseSet<uint64_t> leaders;
  bool startsBlock = true;
  for (uint64_t offset = 0, size = 0; offset < code.size(); offset += size) {
    MCInst instruction;
    if (decoder.getInstruction(instruction, size, code.drop_front(offset),
                               offset, nulls()) != MCDisassembler::Success)
      return {};
    instructions.push_back(offset);
    // Padding before an aligned block never runs.
    if (info.getName(instruction.getOpcode()).starts_with("NOOP"))
      continue;
    if (startsBlock)
      leaders.insert(offset);
    startsBlock =
        analysis.isBranch(instruction) || analysis.isReturn(instruction);
    if (uint64_t target = 0;
        analysis.isBranch(instruction) &&
        analysis.evaluateBranch(instruction, offset, size, target) &&
        target < code.size())
      leaders.insert(target);
  }
  std::vector<const uint8_t *> blocks;
  for (uint64_t offset : instructions)
    if (leaders.contains(offset))
      blocks.push_back(&code[offset]);
  return blocks;
}

std::vector<std::vector<const uint8_t *>>
findBlocks(ArrayRef<CodeFunction> functions) {
  std::vector<std::vector<const uint8_t *>> blocks(functions.size());
  Triple triple(sys::getProcessTriple());
  if (triple.getArch() != Triple::x86_64 || InitializeNativeTarget() ||
      InitializeNativeTargetDisassembler())
    return blocks;
  std::string error;
  const llvm::Target &target = *TargetRegistry::lookupTarget(triple, error);
  std::unique_ptr<MCRegisterInfo> registers(target.createMCRegInfo(triple));
  std::unique_ptr<MCAsmInfo> asmInfo(
      target.createMCAsmInfo(*registers, triple, MCTargetOptions()));
  std::unique_ptr<MCSubtargetInfo> subtargetInfo(
      target.createMCSubtargetInfo(triple, "", ""));
  MCContext context(triple, asmInfo.get(), registers.get(),
                    subtargetInfo.get());
  std::unique_ptr<MCDisassembler> decoder(
      target.createMCDisassembler(*subtargetInfo, context));
  std::unique_ptr<MCInstrInfo> info(target.createMCInstrInfo());
  std::unique_ptr<MCInstrAnalysis> analysis(
      target.createMCInstrAnalysis(info.get()));
  for (auto [function, starts] : zip(functions, blocks))
    starts = splitIntoBlocks(function.code, *decoder, *info, *analysis);
  return blocks;
}

} // namespace bufsmith
