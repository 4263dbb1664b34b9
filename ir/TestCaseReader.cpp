#include "ir/TestCaseReader.h"

#include "ir/FirstErrorHandler.h"
#include "ir/Queries.h"
#include "ir/RunLine.h"
#include "support/RunIsolated.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace bufsmith {
namespace {

/// MLIR's passes and printer recurse into regions, and so does bufsmith.
constexpr int kMaxNesting = 200;

LogicalResult checkNesting(Operation *op, int depth = 0) {
  if (depth > kMaxNesting)
    return op->emitError() << "regions nest deeper than the limit of "
                           << kMaxNesting;
  for (Region &region : op->getRegions())
    for (Operation &nestedOp : region.getOps())
      if (failed(checkNesting(&nestedOp, depth + 1)))
        return failure();
  return success();
}

/// Fails if a transform script in `module` applies a pass that a pipeline from
/// a file must not contain.
LogicalResult checkTransformScripts(ModuleOp module) {
  return failure(containsOp(module, [](Operation *op) {
    if (op->getName().getStringRef() != "transform.apply_registered_pass")
      return false;
    llvm::Error error = verifyNoSideEffects(
        PassCall{op->getAttrOfType<StringAttr>("pass_name").str()});
    if (!error)
      return false;
    op->emitError(toString(std::move(error)));
    return true;
  }));
}

class ChunkReader {
public:
  ChunkReader(StringRef name, MLIRContext &context, TypeCache &types)
      : name(name), context(context), types(types), error(&context),
        config(&context, /*verifyAfterParse=*/false, &otherResources) {
    config.attachResourceParser(
        "mlir_reproducer", [this](AsmParsedResourceEntry &entry) {
          if (entry.getKey() == "pipeline")
            pipelineText = entry.parseAsString().value_or("");
          return success();
        });
  }

  /// Returns the bytecode `contents` as text. Bytecode has no line numbers for
  /// diagnostics, so its printed form is parsed instead.
  FailureOr<std::string> printBytecode(StringRef contents) {
    Block block;
    if (failed(readBytecodeFile({contents, name}, &block, config)))
      return failure();
    OwningOpRef<ModuleOp> module = wrapInModule(block);
    if (failed(checkNesting(*module)) || failed(verify(*module)))
      return failure();
    if (pipelineText && !module.get()->hasAttr(kPipelineAttr))
      module.get()->setAttr(kPipelineAttr,
                            StringAttr::get(&context, *pipelineText));
    return printParsableModule(*module);
  }

  /// The returned module is empty if `text` has only comments.
  FailureOr<TestCase> readTestCase(StringRef text, unsigned firstLine) {
    TestCase testCase{parseModule(text, firstLine)};
    if (!testCase.module || failed(checkNesting(*testCase.module)) ||
        failed(verify(*testCase.module)) || failed(readPipeline(testCase)) ||
        failed(checkTransformScripts(*testCase.module)))
      return failure();
    for (auto function : testCase.module->getOps<func::FuncOp>())
      if (failed(readInputs(function, testCase)))
        return failure();
    return testCase;
  }

  std::string describeError() const {
    FileLineColLoc location;
    if (error.location)
      location = (*error.location)->findInstanceOf<FileLineColLoc>();
    if (!location || location.getLine() == 0)
      return (name + ": " + error.message).str();
    return llvm::formatv("{0}:{1}:{2}: {3}", name, location.getLine(),
                         location.getColumn(), error.message);
  }

private:
  OwningOpRef<ModuleOp> wrapInModule(Block &block) {
    return mlir::detail::constructContainerOpForParserIfNecessary<ModuleOp>(
        &block, &context, FileLineColLoc::get(&context, name, 0, 0));
  }

  OwningOpRef<ModuleOp> parseModule(StringRef text, unsigned firstLine) {
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBufferCopy(
            std::string(firstLine - 1, '\n') + text.str(), name),
        SMLoc());
    Block block;
    AsmParserState parserState;
    if (failed(parseAsmSourceFile(sources, &block, config, &parserState)))
      return nullptr;
    // Debug locations may be shared, unknown or in another file.
    block.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (const auto *definition = parserState.getOpDef(op)) {
        auto [line, column] = sources.getLineAndColumn(definition->loc.Start);
        op->setLoc(FileLineColLoc::get(&context, name, line, column));
      } else if (Operation *parent = op->getParentOp()) {
        op->setLoc(parent->getLoc());
      }
    });
    return wrapInModule(block);
  }

  LogicalResult readPipeline(TestCase &testCase) {
    Operation *module = *testCase.module;
    if (Attribute attribute = module->removeAttr(kPipelineAttr)) {
      if (!isa<StringAttr>(attribute))
        return module->emitError() << kPipelineAttr << " must be a string";
      pipelineText = cast<StringAttr>(attribute).str();
    }
    if (!pipelineText)
      return success();
    if (llvm::Error parseError =
            parsePipeline(*pipelineText).moveInto(testCase.pipeline))
      return module->emitError(llvm::toString(std::move(parseError)));
    return success();
  }

  static bool isTooLarge(Attribute input) {
    auto elements = dyn_cast<ElementsAttr>(input);
    return elements && elements.getNumElements() > Limits().cells;
  }

  LogicalResult readInputs(func::FuncOp function, TestCase &testCase) {
    Attribute attribute = function->removeAttr(kInputsAttr);
    if (!attribute)
      return success();
    if (!isa<ArrayAttr>(attribute))
      return function.emitError() << kInputsAttr << " must be an array";
    for (Attribute input : cast<ArrayAttr>(attribute)) {
      auto arguments = dyn_cast<ArrayAttr>(input);
      if (!arguments || arguments.size() != function.getNumArguments())
        return function.emitError()
               << "each entry of " << kInputsAttr << " must be an array of "
               << function.getNumArguments() << " arguments";
      Invocation invocation{function.getName().str()};
      for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
        std::optional<Data> data = fromAttribute(arguments[index], types);
        if (!data && isTooLarge(arguments[index]))
          return function.emitError()
                 << kInputsAttr << ": argument #" << index
                 << " passes the limit of " << Limits().cells << " elements";
        if (!data || !matchesType(*data, types.get(type)))
          return function.emitError() << kInputsAttr << ": argument #" << index
                                      << " is not a value of type " << type;
        invocation.arguments.push_back(std::move(*data));
      }
      testCase.invocations.push_back(std::move(invocation));
    }
    return success();
  }

  StringRef name;
  MLIRContext &context;
  TypeCache &types;
  FirstErrorHandler error;
  FallbackAsmResourceMap otherResources;
  ParserConfig config;
  std::optional<std::string> pipelineText;
};

SourceFile makeUnreadableFile(StringRef name, std::string error) {
  SourceFile file{name.str()};
  file.chunks.push_back({.error = std::move(error)});
  return file;
}

/// Returns each part of `text` between split markers, with the number of its
/// first line.
SmallVector<std::pair<StringRef, unsigned>> splitAtMarkers(StringRef text) {
  SmallVector<std::pair<StringRef, unsigned>> parts{{text, 1}};
  unsigned lineNumber = 0;
  for (StringRef line : llvm::split(text, '\n')) {
    ++lineNumber;
    if (line.trim() != kDefaultSplitMarker)
      continue;
    StringRef &previous = parts.back().first;
    previous = previous.take_front(line.begin() - previous.begin());
    parts.emplace_back(text.drop_front(line.begin() - text.begin()),
                       lineNumber);
  }
  return parts;
}

/// Returns `contents` as UTF-8 without a byte order mark, or `std::nullopt` if
/// it is not text.
std::optional<std::string> decodeText(StringRef contents) {
  std::string text;
  ArrayRef<char> bytes(contents.data(), contents.size());
  if (!llvm::hasUTF16ByteOrderMark(bytes))
    text = contents.drop_front(contents.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  else if (!llvm::convertUTF16ToUTF8String(bytes, text))
    return std::nullopt;
  if (text.contains('\0'))
    return std::nullopt;
  // MLIR also ends a comment at a bare carriage return.
  if (!text.contains('\n'))
    std::ranges::replace(text, '\r', '\n');
  return text;
}

std::string describeReadFailure(const ProcessResult &processResult,
                                const ResourceLimits &limits) {
  if (processResult.overflowedStack)
    return "it nests too deeply for MLIR's parser or verifier";
  if (processResult.cause == ProcessResult::TimedOut)
    return llvm::formatv("reading it takes more than the limit of {0:f0} s",
                         limits.time.count());
  if (processResult.cause == ProcessResult::OutOfMemory)
    return llvm::formatv("reading it takes more than the limit of {0} GiB",
                         limits.bytes >> 30);
  return "MLIR's parser or verifier crashes on it";
}

} // namespace

std::string SourceFile::getChunkText(const Chunk &chunk) const {
  for (auto [part, line] : splitAtMarkers(text))
    if (line == chunk.line)
      return std::string(line - 1, '\n') + part.str();
  return "";
}

SourceFile readSource(StringRef name, StringRef contents, MLIRContext &context,
                      TypeCache &types, const ReadOptions &options) {
  SourceFile file{.name = name.str(),
                  .isBytecode = isBytecode({contents, name})};
  if (file.isBytecode) {
    ChunkReader reader(name, context, types);
    // The bytecode reader requires an aligned buffer.
    FailureOr<std::string> text = reader.printBytecode(
        llvm::MemoryBuffer::getMemBufferCopy(contents)->getBuffer());
    if (failed(text))
      return makeUnreadableFile(name, reader.describeError());
    file.text = std::move(*text);
  } else if (std::optional<std::string> text = decodeText(contents)) {
    file.text = std::move(*text);
  } else {
    return makeUnreadableFile(
        name, (name + ": the file is neither text nor MLIR bytecode").str());
  }

  std::vector<RunLine> runLines;
  std::string runLineError;
  if (options.needsPipeline)
    if (llvm::Error error = readRunLines(name, file.text).moveInto(runLines))
      runLineError = toString(std::move(error)) + "; --pipeline overrides it";
  for (auto [text, line] : splitAtMarkers(file.text)) {
    ChunkReader reader(name, context, types);
    FailureOr<TestCase> testCase = reader.readTestCase(text, line);
    if (failed(testCase) ||
        (options.verify && failed(options.verify(*testCase->module)))) {
      file.chunks.push_back({.line = line, .error = reader.describeError()});
    } else if (!testCase->module->getBody()->empty()) {
      Chunk chunk{.line = line};
      if (testCase->pipeline.empty()) {
        if (!runLineError.empty())
          return makeUnreadableFile(name, runLineError);
        for (const auto &[lineNumber, pipeline] : runLines) {
          chunk.runLineNumbers.push_back(lineNumber);
          if (testCase->pipeline.empty())
            testCase->pipeline = pipeline;
          else
            chunk.otherPipelines.push_back(pipeline);
        }
      }
      if (options.complete)
        options.complete(*testCase);
      chunk.program = std::move(testCase);
      file.chunks.push_back(std::move(chunk));
    }
  }
  if (file.chunks.empty())
    return makeUnreadableFile(name,
                              (name + ": the file holds no program").str());
  return file;
}

std::optional<TestCase> parseTestCase(StringRef text, MLIRContext &context,
                                      Semantics &semantics) {
  std::optional<TestCase> testCase =
      std::move(readSource("reduced.mlir", text, context, semantics.types)
                    .chunks.front()
                    .program);
  if (testCase)
    generateInputs(*testCase, semantics, 0);
  return testCase;
}

SourceFile readSourceFile(StringRef path, MLIRContext &context,
                          TypeCache &types, bool parsesInSandboxFirst,
                          const ReadOptions &options) {
  auto contents = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!contents)
    return makeUnreadableFile(
        path, (path + ": " + contents.getError().message()).str());
  auto parseContents = [&] {
    return readSource(path, (*contents)->getBuffer(), context, types, options);
  };
  if (!parsesInSandboxFirst)
    return parseContents();
  ResourceLimits limits{.time = Seconds(120), .bytes = kMaxNonCompilerBytes};
  ProcessResult trialResult = runIsolated(limits, [&] {
    CompilerScope scope("");
    parseContents();
  });
  if (trialResult.cause != ProcessResult::Finished)
    return makeUnreadableFile(
        path, (path + ": " + describeReadFailure(trialResult, limits)).str());
  return parseContents();
}

} // namespace bufsmith
