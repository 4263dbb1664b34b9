#include "ir/ShellParser.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace bufsmith {

/// Removes one word from the front of `text`, and returns it unquoted.
static Expected<std::string> consumeWord(StringRef &text, bool &hasExpansion) {
  std::string word;
  char quote = 0;
  for (; !text.empty(); text = text.drop_front()) {
    char character = text.front();
    if (!quote &&
        (isSpace(character) || StringRef("|&;<>").contains(character)))
      break;
    if (quote ? character == quote : character == '\'' || character == '"') {
      quote = quote ? '\0' : character;
    } else if (character == '\\' && quote != '\'' && text.size() > 1 &&
               (!quote || StringRef("\"\\$`").contains(text[1]))) {
      text = text.drop_front();
      word += text.front();
    } else {
      hasExpansion |= quote != '\'' && (character == '$' || character == '`');
      word += character;
    }
  }
  if (quote)
    return createStringError("missing closing " + Twine(quote));
  return word;
}

/// Removes a redirection operator, such as `2>`, from the front of `text`.
/// Returns an empty string if there is none.
static StringRef consumeRedirection(StringRef &text) {
  StringRef rest = text.drop_while(isDigit);
  for (StringRef symbol : {"&>>", "&>", ">>", ">&", "<&", ">", "<"})
    if (rest.consume_front(symbol))
      return std::exchange(text, rest).drop_back(rest.size());
  return "";
}

Expected<std::vector<ShellCommand>> parseShellCommands(StringRef text) {
  std::vector<ShellCommand> commands(1);
  while (!(text = text.ltrim()).empty() && !text.starts_with("#")) {
    StringRef redirection = consumeRedirection(text);
    if (redirection.empty()) {
      if (text.consume_front("||") || text.consume_front("&&") ||
          text.consume_front(";") || text.consume_front("&")) {
        commands.emplace_back();
        continue;
      }
      if (text.consume_front("|&") || text.consume_front("|")) {
        commands.push_back({.readsPipe = true});
        continue;
      }
    }
    ShellCommand &command = commands.back();
    text = text.ltrim();
    Expected<std::string> word = consumeWord(text, command.hasExpansion);
    if (!word)
      return word.takeError();
    if (redirection.empty())
      command.words.push_back(std::move(*word));
    else if (is_contained({"<", "0<"}, redirection))
      command.inputPath = std::move(*word);
    else if (is_contained({">", "1>", ">>", "1>>", "&>", "&>>"}, redirection))
      command.outputPath = std::move(*word);
  }
  return commands;
}

} // namespace bufsmith
