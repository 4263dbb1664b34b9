#include "ir/RunLine.h"

#include "ir/LitScript.h"
#include "ir/PassProperties.h"
#include "ir/ShellParser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace bufsmith {
namespace {

/// Returns true if `name` is an option of mlir-opt that is not a pass and
/// requires a value.
bool isDriverOptionWithValue(StringRef name) {
  static const Regex pattern(
      "^(o|load-(pass|dialect)-plugin|irdl-file|output-split-marker|debug-only|"
      "emit-bytecode-version|(log|profile)-actions-to|remarks?-.*|"
      "mlir-(print-ir-(before|after|tree-dir)|.*-if-larger|.*-display|"
      "output-format|.*-reproducer|debug-counter|diagnostic-verbosity-level))"
      "$");
  return pattern.match(name) && !name.ends_with("local-reproducer");
}

bool isDriverFlag(StringRef name) {
  static const Regex pattern(
      "^(mlir-.*|verify-(diagnostics|each|roundtrip)|split-input-file|debug|"
      "allow-unregistered-dialect|dump-pass-pipeline|emit-bytecode|stats|color|"
      "elide-resource-data-from-bytecode|no-implicit-module|run-reproducer)$");
  return pattern.match(name);
}

bool isOptTool(StringRef program) {
  static const Regex pattern("[-_%]opt($|[-_.0-9])", Regex::IgnoreCase);
  return pattern.match(sys::path::filename(program));
}

/// Returns true if `word` can precede the program name, as in `not env A=1
/// timeout 5 tool`.
bool isCommandPrefix(StringRef word) {
  static const Regex pattern("^(not|env|timeout|time|nice|valgrind|!|-.*|"
                             "[0-9.]+[smh]?|[A-Za-z_][A-Za-z_0-9]*=.*)$");
  return pattern.match(word);
}

bool isPassArgument(StringRef word) {
  StringRef name = word.split('=').first;
  return name.starts_with("-") &&
         (name.contains("bufferize") || name.ltrim('-') == "pass-pipeline");
}

bool isLowering(const PassCall &pass) {
  static const Regex pattern(
      "-to-(llvm|nvvm|rocdl|xevm|spirv|emitc)|^test-lower-to-");
  return pattern.match(pass.name);
}

bool isAnalysisOnly(const PassCall &pass) {
  return pass.isSet("test-analysis-only");
}

bool performsBufferization(const PassCall &pass) {
  return isBufferizer(pass) && !isAnalysisOnly(pass);
}

/// The contents of a pipe or file.
struct Stream {
  /// The passes that have been applied.
  Pipeline pipeline;
  /// Describes the input of `pipeline`. Empty if that is the test file.
  std::string foreignOrigin;
};

/// Tracks the test file through pipes and temporary files.
class ScriptReader {
public:
  explicit ScriptReader(StringRef path) : sourcePath(path) {
    std::ignore = sys::fs::make_absolute(sourcePath);
  }

  Error readLine(const ScriptLine &line) {
    lineNumber = line.lineNumber;
    Expected<std::vector<ShellCommand>> commands =
        parseShellCommands(line.text);
    if (!commands)
      return commands.takeError();
    Stream stream;
    for (const ShellCommand &command : *commands) {
      if (!command.inputPath.empty())
        stream = getFileStream(command.inputPath);
      else if (!command.readsPipe)
        stream = {};
      if (Error error = readCommand(command, stream))
        return error;
      if (!command.outputPath.empty())
        files[command.outputPath] = stream;
    }
    return Error::success();
  }

  std::vector<RunLine> runLines;
  /// The last line with passes whose input is not this file, or 0.
  unsigned skippedLineNumber = 0;

private:
  Stream getFileStream(StringRef path) const {
    if (auto file = files.find(path); file != files.end())
      return file->second;
    // A command that is copied from a bug report has a literal file name.
    if (path == "%s" || path == "%S/%{s:basename}" ||
        path == ("%S/" + sys::path::filename(sourcePath)).str() ||
        (!path.contains('%') && path.ends_with(".mlir")))
      return {};
    return {.foreignOrigin = ("'" + path + "'").str()};
  }

  /// Replaces the command's standard input in `stream` by its output.
  Error readCommand(const ShellCommand &command, Stream &stream) {
    ArrayRef<std::string> words =
        ArrayRef(command.words).drop_while(isCommandPrefix);
    if (words.empty())
      return Error::success();
    StringRef program = words.consume_front();
    if (isOptTool(program)) {
      if (command.hasExpansion)
        return createStringError("'" + program +
                                 "' has an argument that a shell must expand");
      return readOptArguments(words, stream);
    }
    if (program.starts_with("%") && !command.readsPipe &&
        (program.starts_with("%{") || (!words.empty() && words[0] == "%s")))
      return createStringError("'" + program + "' is not defined");
    if (const auto *word = find_if(words, isPassArgument); word != words.end())
      return createStringError("'" + program + "' is given '" + *word +
                               "', but is not an *-opt tool");
    if (program == "cat" && words.size() <= 1) {
      if (!words.empty() && words[0] != "-")
        stream = getFileStream(words[0]);
    } else if (program == "tee" && words.size() == 1) {
      files[words[0]] = stream;
    } else if ((program == "cp" || program == "mv") && words.size() == 2) {
      files[words[1]] = getFileStream(words[0]);
    } else {
      stream = {.foreignOrigin = ("the output of '" + program + "'").str()};
    }
    return Error::success();
  }

  Error readOptArguments(ArrayRef<std::string> words, Stream &stream) {
    Pipeline passes;
    StringRef inputPath;
    StringRef outputPath;
    while (!words.empty()) {
      StringRef word = words.consume_front();
      if (word == "-" || !word.starts_with("-")) {
        bool isPath = word == "-" || files.contains(word) ||
                      word.contains(".mlir") || word == "%s" ||
                      word.starts_with("%S/") || word.starts_with("%t");
        if (!isPath || !inputPath.empty())
          return createStringError("'" + word +
                                   "' is neither an option, the input file nor "
                                   "a defined substitution");
        inputPath = word;
        continue;
      }
      auto [name, value] = word.ltrim('-').split('=');
      bool isPipeline = name == "pass-pipeline" || name == "p";
      if (isPipeline || isDriverOptionWithValue(name)) {
        if (!word.contains('=') && words.empty())
          return createStringError("'" + word + "' requires a value");
        if (!word.contains('='))
          value = words.consume_front();
        if (name == "o")
          outputPath = value;
        if (!isPipeline)
          continue;
      } else if (name.empty() || isDriverFlag(name)) {
        continue;
      }
      if (Error error = appendPasses(isPipeline ? "" : name, value, passes))
        return error;
    }
    if (!inputPath.empty() && inputPath != "-")
      stream = getFileStream(inputPath);
    if (Error error = applyPasses(passes, stream))
      return error;
    if (!outputPath.empty())
      files[outputPath] = stream;
    return Error::success();
  }

  /// Appends to `passes` the pass `name` with the options `value`, or the
  /// pipeline `value` if `name` is empty.
  Error appendPasses(StringRef name, StringRef value, Pipeline &passes) const {
    Expected<std::string> text = expandPaths(value);
    if (!text)
      return text.takeError();
    Pipeline parsed{{name.str(), splitOptions(*text)}};
    if (name.empty())
      if (Error error = parsePipeline(*text).moveInto(parsed))
        return error;
    // A flag may contain any text, which must not parse as other passes when
    // the pipeline is recorded or passed to a tool.
    if (expectedToOptional(parsePipeline(printPipeline(parsed))) != parsed)
      return createStringError("malformed pass or options in '" +
                               printPipeline(parsed) + "'");
    append_range(passes, parsed);
    return Error::success();
  }

  Expected<std::string> expandPaths(StringRef text) const {
    std::string result;
    while (!text.empty()) {
      if (text.consume_front("%s"))
        result += sourcePath;
      else if (text.consume_front("%S"))
        result += sys::path::parent_path(sourcePath);
      else if (text.starts_with("%"))
        return createStringError("the value of '" + text.take_until(isSpace) +
                                 "' is not known");
      else {
        result += text.front() == kEscapedPercent ? '%' : text.front();
        text = text.drop_front();
      }
    }
    return result;
  }

  Error applyPasses(Passes passes, Stream &stream) {
    if (!stream.foreignOrigin.empty() && any_of(passes, performsBufferization))
      return createStringError("it bufferizes " + stream.foreignOrigin +
                               ", not this file");
    if (passes.empty())
      return Error::success();
    if (!stream.foreignOrigin.empty()) {
      skippedLineNumber = lineNumber;
      return Error::success();
    }
    // The longer pipeline replaces the one that it continues.
    erase_if(runLines, [&](const RunLine &line) {
      return line.pipeline == stream.pipeline;
    });
    append_range(stream.pipeline, passes);
    runLines.push_back({lineNumber, stream.pipeline});
    return Error::success();
  }

  SmallString<128> sourcePath;
  StringMap<Stream> files;
  unsigned lineNumber = 0;
};

} // namespace

Expected<std::vector<RunLine>> readRunLines(StringRef path, StringRef source) {
  std::vector<RunLine> runLines;
  for (bool hasFeatures : {true, false}) {
    Expected<std::vector<ScriptLine>> script =
        parseLitScript(path, source, hasFeatures);
    if (!script)
      return script.takeError();
    ScriptReader reader(path);
    for (const ScriptLine &line : *script)
      if (Error error = reader.readLine(line))
        return createRunLineError(path, line.lineNumber,
                                  toString(std::move(error)));
    for (const auto &[lineNumber, pipeline] : reader.runLines) {
      Pipeline prefix = Passes(pipeline).take_until(isLowering);
      if (any_of(pipeline, performsBufferization) &&
          none_of(prefix, performsBufferization))
        return createRunLineError(path, lineNumber,
                                  "'" + pipeline[prefix.size()].name +
                                      "' lowers the program before it is "
                                      "bufferized");
      if (!prefix.empty() &&
          !std::ranges::contains(runLines, prefix, &RunLine::pipeline))
        runLines.push_back({lineNumber, std::move(prefix)});
    }
    // The default pipeline must not stand in for passes that the file names.
    if (reader.runLines.empty() && reader.skippedLineNumber)
      return createRunLineError(path, reader.skippedLineNumber,
                                "its passes do not run on this file");
    if (runLines.empty() && !reader.runLines.empty())
      return createRunLineError(path, reader.runLines.front().lineNumber,
                                "it has no pass before the lowering");
    if (!source.contains("%if "))
      break;
  }
  auto hasBufferizer = [](const RunLine &line) {
    return any_of(line.pipeline, performsBufferization);
  };
  if (any_of(runLines, hasBufferizer))
    erase_if(runLines, [&](const RunLine &line) {
      return !hasBufferizer(line) && any_of(line.pipeline, isAnalysisOnly);
    });
  std::ranges::stable_partition(runLines, hasBufferizer);
  return runLines;
}

} // namespace bufsmith
