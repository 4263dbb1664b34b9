#include "ir/Pipeline.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace bufsmith {

void PassCall::dropOptionsOf(const PassCall &defaults) {
  erase_if(options, [&](const std::string &option) {
    return is_contained(defaults.options, option);
  });
}

bool PassCall::isSet(StringRef key) const {
  for (StringRef text : llvm::reverse(options))
    if (auto [optionName, value] = text.split('='); optionName == key)
      return value != "0" && !value.equals_insensitive("false");
  return false;
}

std::string PassCall::str() const {
  std::string text = name;
  if (!options.empty())
    text += "{" + join(options, " ") + "}";
  for (const std::string &op : llvm::reverse(nesting))
    text = (Twine(op) + "(" + text + ")").str();
  return text;
}

/// Returns the index of the first of `delimiters` outside braces and quotes, or
/// else the size of `text`.
static size_t findUnnested(StringRef text, StringRef delimiters) {
  int depth = 0;
  char quote = 0;
  for (auto [index, character] : llvm::enumerate(text)) {
    if (quote)
      quote = character == quote ? '\0' : quote;
    else if (depth == 0 && delimiters.contains(character))
      return index;
    else if (character == '"' || character == '\'')
      quote = character;
    else if (character == '{' || character == '}')
      depth += character == '{' ? 1 : -1;
  }
  return text.size();
}

std::vector<std::string> splitOptions(StringRef text) {
  std::vector<std::string> options;
  while (!(text = text.ltrim()).empty()) {
    size_t end = findUnnested(text, " \t\r\n");
    options.push_back(text.take_front(end).str());
    text = text.drop_front(end);
  }
  return options;
}

Expected<Pipeline> parsePipeline(StringRef text) {
  auto createParseError = [fullText = text](const Twine &cause) {
    return createStringError("malformed pipeline '" + fullText + "': " + cause);
  };
  Pipeline pipeline;
  std::vector<std::string> nesting;
  bool isInOuterModule = text.ltrim().starts_with("builtin.module") ||
                         text.ltrim().starts_with("any(");
  while (!(text = text.ltrim(", \t\r\n")).empty()) {
    if (text.consume_front(")")) {
      if (nesting.empty())
        return createParseError("unbalanced ')'");
      nesting.pop_back();
      isInOuterModule &= !nesting.empty();
      continue;
    }
    StringRef name = text.take_front(text.find_first_of(",(){} \t\r\n"));
    if (name.starts_with("-"))
      return createParseError("write passes as 'a{option=1},b', not as flags");
    if (name.empty())
      return createParseError("expected a pass name before '" + text + "'");
    text = text.drop_front(name.size()).ltrim();
    if (text.consume_front("(")) {
      nesting.push_back(name.str());
      continue;
    }
    PassCall &pass = pipeline.emplace_back(PassCall{name.str()});
    pass.nesting =
        ArrayRef(nesting).drop_front(isInOuterModule && !nesting.empty());
    if (text.consume_front("{")) {
      size_t end = findUnnested(text, "}");
      if (end == text.size())
        return createParseError("missing '}'");
      pass.options = splitOptions(text.take_front(end));
      text = text.drop_front(end + 1);
    }
  }
  if (!nesting.empty())
    return createParseError("missing ')'");
  return pipeline;
}

std::string printPipeline(Passes passes) {
  return "builtin.module(" +
         join(map_range(passes, std::mem_fn(&PassCall::str)), ",") + ")";
}

const PassCall *findPass(Passes passes, StringRef name) {
  const PassCall *found =
      find_if(passes, [&](const PassCall &pass) { return pass.name == name; });
  return found == passes.end() ? nullptr : found;
}

} // namespace bufsmith
