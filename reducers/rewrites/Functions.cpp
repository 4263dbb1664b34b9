// Rewrites of functions and calls.

#include "generators/FunctionEdits.h"
#include "ir/Queries.h"
#include "reducers/Rewrite.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;

namespace bufsmith {

static func::FuncOp getDefinedFunction(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op);
  return function && !function.isExternal() ? function : nullptr;
}

static SmallVector<func::CallOp> findRecursiveCalls(func::FuncOp function) {
  return llvm::filter_to_vector(findCalls(function), isRecursiveCall);
}

static bool eraseUnusedSymbols(ModuleOp module) {
  bool erased = false;
  for (bool changed = true; std::exchange(changed, false);)
    for (auto symbol :
         llvm::make_early_inc_range(module.getOps<SymbolOpInterface>())) {
      auto uses = symbol.getSymbolUses(module);
      if (symbol.isPublic() || !uses ||
          !llvm::all_of(*uses, [&](const auto &use) {
            return symbol->isAncestor(use.getUser());
          }))
        continue;
      symbol->erase();
      erased = changed = true;
    }
  return erased;
}

const Rewrite kEraseSymbols{
    "erase-symbols",
    [](const TestCase &, Operation *op) { return countIfModule(op, 1); },
    [](Candidate &candidate, Operation *, int) {
      return eraseUnusedSymbols(candidate.getModule());
    }};

/// Makes a callee the entry point, with the arguments of its first call.
const Rewrite kStartAtCallee{
    "start-at-callee",
    [](const TestCase &, Operation *op) -> int {
      return getDefinedFunction(op) && !getDefinedFunction(op).isPublic();
    },
    [](Candidate &candidate, Operation *op, int) {
      auto callee = cast<func::FuncOp>(op);
      Invocation invocation{callee.getName().str()};
      for (Value argument : callee.getArguments())
        if (!invocation.arguments
                 .emplace_back(candidate.makeSpecifiedData(argument))
                 .format.type)
          return false;
      for (auto function : candidate.getModule().getOps<func::FuncOp>())
        function.setPrivate();
      callee.setPublic();
      candidate.program.invocations = {invocation};
      return eraseUnusedSymbols(candidate.getModule());
    }};

const Rewrite kInlineCall{
    "inline-call",
    [](const TestCase &, Operation *op) -> int {
      return isa<func::CallOp>(op);
    },
    [](Candidate &candidate, Operation *op, int) {
      auto call = cast<func::CallOp>(op);
      auto callee =
          candidate.getModule().lookupSymbol<func::FuncOp>(call.getCallee());
      if (!callee || callee.isExternal() || callee->isAncestor(call))
        return false;
      if (callee.getBody().hasOneBlock()) {
        OpBuilder builder(call);
        IRMapping mapping;
        mapping.map(callee.getArguments(), call.getOperands());
        for (Operation &inner : callee.front().without_terminator())
          builder.clone(inner, mapping);
        call.replaceAllUsesWith(llvm::map_to_vector(
            callee.front().getTerminator()->getOperands(),
            [&](Value value) { return mapping.lookup(value); }));
      } else {
        InlinerInterface inliner(call.getContext());
        if (failed(inlineCall(inliner, InlinerConfig().getCloneCallback(), call,
                              callee, &callee.getBody())))
          return false;
      }
      call.erase();
      eraseUnusedSymbols(candidate.getModule());
      return true;
    }};

/// Replaces recursion by a chain of clones, in the last of which constants
/// replace the call.
const Rewrite kUnrollRecursion{
    "unroll-recursion",
    [](const TestCase &, Operation *op) {
      return getDefinedFunction(op) &&
                     !findRecursiveCalls(getDefinedFunction(op)).empty()
                 ? 2
                 : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      auto function = cast<func::FuncOp>(op);
      SymbolTable symbols(candidate.getModule());
      for (int depth = 0; depth <= alternative; ++depth) {
        SmallVector<func::CallOp> calls = findRecursiveCalls(function);
        func::FuncOp copy = function.clone();
        copy.setPrivate();
        StringAttr name = symbols.insert(copy, function->getIterator());
        copy.walk([&](func::CallOp call) {
          if (call.getCallee() == function.getName())
            call.setCallee(name);
        });
        for (func::CallOp call : calls)
          call.setCallee(name);
        function = copy;
      }
      return llvm::all_of(findRecursiveCalls(function), [&](func::CallOp call) {
        return Candidate::replaceOp(
            call, llvm::map_to_vector(call.getResults(), [&](Value result) {
              return candidate.makeConstant(result, call);
            }));
      });
    }};

static bool dropResults(Candidate &candidate, func::FuncOp function,
                        const BitVector &dropped) {
  if (failed(function.eraseResults(dropped)))
    return false;
  for (func::CallOp call : findCalls(function)) {
    OpBuilder builder(call);
    auto newCall = func::CallOp::create(builder, call.getLoc(), function,
                                        call.getOperands());
    SmallVector<Value> values;
    unsigned next = 0;
    for (OpResult result : call.getResults())
      if (!dropped[result.getResultNumber()])
        values.push_back(newCall.getResult(next++));
      else
        values.push_back(result.use_empty()
                             ? Value()
                             : candidate.makeReplacement(result, newCall));
    if (newCall.getNumOperands() != function.getNumArguments() ||
        !Candidate::replaceOp(call, values))
      return false;
  }
  for (Block &block : function)
    if (auto returnOp = dyn_cast<func::ReturnOp>(block.getTerminator()))
      returnOp->eraseOperands(dropped);
  return true;
}

/// Drops function results. The alternatives are all results, then all but one,
/// then one.
const Rewrite kDropResults{
    "drop-results",
    [](const TestCase &, Operation *op) {
      int resultCount =
          getDefinedFunction(op)
              ? static_cast<int>(getDefinedFunction(op).getNumResults())
              : 0;
      return resultCount < 2 ? resultCount : 1 + (2 * resultCount);
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      auto function = cast<func::FuncOp>(op);
      int resultCount = static_cast<int>(function.getNumResults());
      BitVector dropped(resultCount, alternative <= resultCount);
      if (alternative > 0)
        dropped.flip((alternative - 1) % resultCount);
      return dropResults(candidate, function, dropped);
    }};

/// Drops function arguments. The alternatives are all unused arguments, then
/// each argument, which a constant replaces.
const Rewrite kDropArguments{
    "drop-arguments",
    [](const TestCase &, Operation *op) {
      return getDefinedFunction(op)
                 ? 1 + static_cast<int>(
                           getDefinedFunction(op).getNumArguments())
                 : 0;
    },
    [](Candidate &candidate, Operation *op, int alternative) {
      auto function = cast<func::FuncOp>(op);
      if (alternative > 0 &&
          !function.getArgument(alternative - 1).use_empty()) {
        Value argument = function.getArgument(alternative - 1);
        Value constant =
            candidate.makeConstant(argument, &function.front().front());
        if (!constant)
          return false;
        argument.replaceAllUsesWith(constant);
      }
      BitVector dropped;
      for (BlockArgument argument : function.getArguments())
        dropped.push_back(
            argument.use_empty() &&
            (alternative == 0 ||
             std::cmp_equal(argument.getArgNumber(), alternative - 1)));
      for (func::CallOp call : findCalls(function))
        call->eraseOperands(dropped);
      for (Invocation &invocation : candidate.program.invocations)
        if (invocation.function == function.getName())
          for (int index = dropped.find_last(); index >= 0;
               index = dropped.find_prev(index))
            invocation.arguments.erase(invocation.arguments.begin() + index);
      return succeeded(function.eraseArguments(dropped));
    }};

constexpr int kMaxOperands = 4;

/// Makes an entry point return an operand of an op instead of its result.
const Rewrite kReturnOperand{
    "return-operand",
    [](const TestCase &, Operation *op) {
      return isa<func::ReturnOp>(op)
                 ? kMaxOperands * static_cast<int>(op->getNumOperands())
                 : 0;
    },
    [](Candidate &, Operation *op, int alternative) {
      auto function = cast<func::FuncOp>(op->getParentOp());
      OpOperand &returned = op->getOpOperand(alternative / kMaxOperands);
      Operation *source = returned.get().getDefiningOp();
      unsigned index = alternative % kMaxOperands;
      if (!source || index >= source->getNumOperands() ||
          !findCalls(function).empty())
        return false;
      returned.set(source->getOperand(index));
      updateSignature(cast<func::ReturnOp>(op));
      return true;
    }};

} // namespace bufsmith
