#include "ir/LitScript.h"

#include "support/Strings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace bufsmith {
namespace {

constexpr StringLiteral kRun = "RUN:";
constexpr StringLiteral kDefine = "DEFINE:";
constexpr StringLiteral kRedefine = "REDEFINE:";
constexpr StringLiteral kEnd = "END.";
/// Each `DEFINE` can multiply the size of a command.
constexpr size_t kMaxCommandBytes = 1 << 20;

struct Directive {
  StringRef keyword;
  unsigned lineNumber = 0;
  /// The text after the keyword, joined with its continuation lines.
  std::string body;
};

struct Substitution {
  std::string name;
  std::string value;
};

/// Returns `line` from its `//` on. A keyword in a string literal of the
/// program is not a directive.
StringRef getComment(StringRef line) {
  static const Regex codePattern(R"re(^([^"/]|/[^/]|"([^"\\]|\\.)*")*)re");
  SmallVector<StringRef, 3> groups;
  if (line.contains('"') && codePattern.match(line, &groups))
    return line.drop_front(groups.front().size());
  return line;
}

/// Returns the first directive keyword in `line`, or an empty string.
StringRef findKeyword(StringRef line) {
  StringRef keyword = std::ranges::min(
      {kRun, kDefine, kRedefine, kEnd}, {},
      [&](StringRef candidate) { return line.find(candidate); });
  return line.contains(keyword) ? keyword : "";
}

Expected<std::vector<Directive>> parseDirectives(StringRef path,
                                                 StringRef source) {
  std::vector<Directive> directives;
  bool expectsContinuation = false;
  unsigned lineNumber = 0;
  for (StringRef line : split(source, '\n')) {
    ++lineNumber;
    if (findKeyword(line).empty())
      continue;
    line = getComment(line);
    StringRef keyword = findKeyword(line);
    if (keyword.empty())
      continue;
    StringRef body = line.split(keyword).second.rtrim();
    if (keyword == kEnd) {
      if (body.empty())
        break;
      continue;
    }
    if (!expectsContinuation)
      directives.push_back({keyword, lineNumber});
    else if (directives.back().keyword != keyword)
      break;
    expectsContinuation = body.consume_back("\\");
    directives.back().body +=
        keyword == kRun ? body.str() : " " + body.trim().str();
  }
  if (expectsContinuation)
    return createRunLineError(path, directives.back().lineNumber,
                              "no '" + directives.back().keyword +
                                  "' line continues the trailing '\\'");
  for (Directive &directive : directives)
    directive.body =
        replaceAll(directive.body, "%%", StringRef(&kEscapedPercent, 1));
  return directives;
}

/// Keeps `substitutions` in the order in which lit applies them: newest first.
Error defineSubstitution(const Directive &directive,
                         std::vector<Substitution> &substitutions) {
  static const Regex definitionPattern(
      "^ *(%[{][_a-zA-Z][-_:0-9a-zA-Z]*[}])[ \t]*=(.*)$");
  SmallVector<StringRef, 3> groups;
  if (!definitionPattern.match(directive.body, &groups))
    return createStringError("expected '%{name} = value' after '" +
                             directive.keyword + "'");
  Substitution substitution{groups[1].str(), groups[2].trim().str()};
  auto existing =
      std::ranges::find(substitutions, substitution.name, &Substitution::name);
  // `REDEFINE` may also name a substitution of the lit configuration.
  if (existing == substitutions.end())
    substitutions.insert(directive.keyword == kDefine ? substitutions.begin()
                                                      : substitutions.end(),
                         std::move(substitution));
  else if (directive.keyword == kRedefine)
    *existing = std::move(substitution);
  else
    return createStringError("'" + substitution.name + "' is already defined");
  return Error::success();
}

/// Expands `%if condition %{ a %} %else %{ b %}`.
Expected<std::string> expandConditionals(StringRef text, bool hasFeatures) {
  std::string result;
  // For each enclosing branch, whether it is taken.
  SmallVector<bool> branches;
  while (!text.empty()) {
    if (text.consume_front("%if ")) {
      auto [condition, rest] = text.split("%{");
      branches.push_back(hasFeatures != condition.ltrim().starts_with("!"));
      text = rest;
    } else if (!branches.empty() && text.consume_front("%}")) {
      bool wasTaken = branches.pop_back_val();
      if (StringRef rest = text.ltrim(); rest.consume_front("%else")) {
        text = rest.ltrim();
        if (!text.consume_front("%{"))
          return createStringError(Twine("expected '%{' after '%else'"));
        branches.push_back(!wasTaken);
      }
    } else {
      if (!is_contained(branches, false))
        result += text.front();
      text = text.drop_front();
    }
  }
  if (!branches.empty())
    return createStringError(Twine("'%if' has no '%{ ... %}'"));
  return result;
}

Expected<std::string> expandCommand(std::string text,
                                    ArrayRef<Substitution> substitutions,
                                    bool hasFeatures) {
  for (const auto &[name, value] : substitutions) {
    if (text.size() + (StringRef(text).count(name) * value.size()) >
        kMaxCommandBytes)
      return createStringError("expanding '" + name + "' exceeds " +
                               Twine(kMaxCommandBytes) + " bytes");
    text = replaceAll(text, name, value);
  }
  for (std::string letter : {"s", "S", "p", "t"})
    for (const std::string &alias :
         {"%" + letter, "%/" + letter, "%{" + letter + ":real}",
          "%{/" + letter + ":real}"})
      text = replaceAll(text, alias,
                        letter == "p" ? "%S" : ("%" + Twine(letter)).str());
  return expandConditionals(replaceAll(text, "%{fs-sep}", "/"), hasFeatures);
}

} // namespace

Error createRunLineError(StringRef path, unsigned lineNumber,
                         const Twine &cause) {
  return createStringError(path + ":" + Twine(lineNumber) +
                           ": RUN line: " + cause);
}

Expected<std::vector<ScriptLine>>
parseLitScript(StringRef path, StringRef source, bool hasFeatures) {
  Expected<std::vector<Directive>> directives = parseDirectives(path, source);
  if (!directives)
    return directives.takeError();
  std::vector<ScriptLine> script;
  std::vector<Substitution> substitutions;
  for (const Directive &directive : *directives)
    if (Error error =
            directive.keyword == kRun
                ? expandCommand(directive.body, substitutions, hasFeatures)
                      .moveInto(script.emplace_back(directive.lineNumber).text)
                : defineSubstitution(directive, substitutions))
      return createRunLineError(path, directive.lineNumber,
                                toString(std::move(error)));
  return script;
}

} // namespace bufsmith
